"""Answers, proofs, findings and tables, laid out for people."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from reasoner.citations import Places, grounds
from reasoner.evidence import Answer, Assumption, Finding, Severity, Step, Verdict
from reasoner.styles import Style, Styled, Text, lines

_CLAIM_WIDTHS = range(39, 73)
"""Reasons line up after the longest claim, within these bounds."""
_VERDICT_STYLES = {
    Verdict.YES: Style.GOOD,
    Verdict.NO: Style.BAD,
    Verdict.INCONSISTENT: Style.CONFLICTING,
}
_SEVERITY_STYLES = {Severity.ERROR: Style.BAD, Severity.WARNING: Style.DOUBTFUL}


def answer_text(answer: Answer) -> Text:
    return lines(_answer_lines(answer))


def verdict_line(name: str | int, answer: Answer) -> Text:
    """A row of a batch, with tabs between its id, its verdict and any reason."""
    unread = next((f"not read: {each.reason}" for each in answer.unread if each.relevant), "")
    reason = one_line(answer.reason or unread)
    return [one_line(str(name)), "\t", _verdict(answer), f"\t{reason}" if reason else ""]


def _verdict(answer: Answer) -> Styled:
    return Styled(answer.verdict, _VERDICT_STYLES.get(answer.verdict, Style.DOUBTFUL))


def _answer_lines(answer: Answer) -> Iterator[Text]:
    cited = [step.source for step in answer.proof if step.source]
    place = Places([*cited, *(each.source for each in answer.unread)])
    values = Styled(one_line(", ".join(answer.values)), Style.STRONG)
    yield [_verdict(answer), ": ", values] if answer.values else _verdict(answer)
    if answer.reason:
        yield f"  {one_line(answer.reason)}"
    yield from _proof_lines(answer.proof, place)
    if answer.countermodel:
        yield Styled("it could be that", Style.STRONG)
        yield from (f"  {one_line(each)}" for each in answer.countermodel)
    if answer.assumptions:
        yield Styled("assuming", Style.DOUBTFUL)
        yield from dict.fromkeys(f"  {assumption_text(each)}" for each in answer.assumptions)
    if relevant := [each for each in answer.unread if each.relevant]:
        yield Styled("not read", Style.DOUBTFUL)
        for each in relevant:
            words = f'"{one_line(each.source.text)}": ' if each.source.text else ""
            yield ["  ", _place(place(each.source)), f": {words}{each.reason}"]


def assumption_text(assumption: Assumption) -> str:
    return f"{one_line(assumption.claim)} [{assumption.id}]"


def _proof_lines(steps: Sequence[Step], place: Places) -> Iterator[Text]:
    claims = [one_line(step.claim) for step in steps]
    width = max(
        [_CLAIM_WIDTHS.start, *(len(each) for each in claims if len(each) in _CLAIM_WIDTHS)]
    )
    digits = len(str(len(steps)))
    for number, (step, claim) in enumerate(zip(steps, claims, strict=True), 1):
        rule, cited = grounds(step), place(step.source) if step.source else ""
        why = Styled(f"{rule}, " if rule and cited else rule, Style.FAINT)
        yield [f"  {number:>{digits}}. {claim:<{width}}  ", why, _place(cited)]


def _place(words: str) -> Styled:
    # A file's name can hold a line end, and must not start a line of its own.
    return Styled(words.replace("\n", "\\n"), Style.PLACE)


def finding_text(finding: Finding, hint: str | None = None) -> Text:
    """In the form that compilers use, so that editors can jump to the place."""
    place = ":".join(str(part) for part in (finding.file, finding.line, finding.column) if part)
    severity = Styled(finding.severity, _SEVERITY_STYLES.get(finding.severity, Style.STRONG))
    code = Styled(f"[{finding.code}]", Style.FAINT)
    rows: list[Text] = [[_place(place), ": ", severity, f": {finding.message} ", code]]
    for each in finding.related:
        rows.append(["  ", _place(str(each)), f": {one_line(each.text or '')}".rstrip(": ")])
    if hint:
        rows.append(Styled(f"  hint: {hint}", Style.FAINT))
    return lines(rows)


def tally(severities: Mapping[Severity, int]) -> str:
    """
    >>> tally({Severity.WARNING: 1, Severity.ERROR: 2})
    '2 errors, 1 warning'
    """
    counts = (counted(severities[kind], kind) for kind in Severity if severities.get(kind))
    return ", ".join(counts) or "nothing found"


def verdict_tally(verdicts: Sequence[Verdict]) -> str:
    """
    >>> verdict_tally([Verdict.UNKNOWN, Verdict.YES, Verdict.YES])
    '3 sentences: 2 yes, 1 unknown'
    """
    counts = (f"{verdicts.count(each):,} {each}" for each in Verdict if each in verdicts)
    return f"{counted(len(verdicts), 'sentence')}: {', '.join(counts)}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def table_text(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """
    >>> print(table_text(["x", "label"], [["ex:atlas", "Atlas"]]))
    x         label
    --------  -----
    ex:atlas  Atlas
    """
    body = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(header, *body, strict=True)]
    table = [header, ["-" * width for width in widths], *body]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in table)


def one_line(text: str) -> str:
    return " ".join(text.split())
