"""Answers, proofs, findings and tables, laid out for people."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import PurePath

from reasoner.evidence import Answer, Assumption, Finding, Severity, Source, Step, Verdict

_CLAIM_WIDTHS = range(39, 73)
"""Reasons line up after the longest claim, within these bounds."""


def answer_text(answer: Answer) -> str:
    return "\n".join(_answer_lines(answer))


def verdict_line(name: str | int, answer: Answer) -> str:
    """A row of a batch, with tabs between its id, its verdict and any reason."""
    unread = next((f"not read: {each.reason}" for each in answer.unread if each.relevant), "")
    fields = str(name), answer.verdict, answer.reason or unread
    return "\t".join(map(one_line, fields)).rstrip()


def _answer_lines(answer: Answer) -> Iterator[str]:
    cited = [step.source for step in answer.proof if step.source]
    place = Places([*cited, *(each.source for each in answer.unread)])
    yield f"{answer.verdict}: {', '.join(answer.values)}" if answer.values else answer.verdict
    if answer.reason:
        yield f"  {answer.reason}"
    yield from _proof_lines(answer.proof, place)
    if answer.countermodel:
        yield "it could be that"
        yield from (f"  {one_line(each)}" for each in answer.countermodel)
    if answer.assumptions:
        yield "assuming"
        yield from dict.fromkeys(f"  {assumption_text(each)}" for each in answer.assumptions)
    if relevant := [each for each in answer.unread if each.relevant]:
        yield "not read"
        for each in relevant:
            words = f'"{one_line(each.source.text)}": ' if each.source.text else ""
            yield f"  {place(each.source)}: {words}{each.reason}"


def assumption_text(assumption: Assumption) -> str:
    return f"{one_line(assumption.claim)} [{assumption.id}]"


def _proof_lines(steps: Sequence[Step], place: Places) -> Iterator[str]:
    claims = [one_line(step.claim) for step in steps]
    width = max(
        [_CLAIM_WIDTHS.start, *(len(each) for each in claims if len(each) in _CLAIM_WIDTHS)]
    )
    digits = len(str(len(steps)))
    for number, (step, claim) in enumerate(zip(steps, claims, strict=True), 1):
        yield f"  {number:>{digits}}. {claim:<{width}}  {_grounds(step, place)}"


def _grounds(step: Step, place: Places) -> str:
    rule = "" if step.rule == "stated" and step.source else step.rule
    if step.premises:
        rule = f"from {', '.join(str(index + 1) for index in step.premises)}: {step.rule}"
    return ", ".join(filter(None, [rule, place(step.source) if step.source else ""]))


class Places:
    """Cites a file by its name alone, unless another cited file has that name too."""

    def __init__(self, sources: Iterable[Source]) -> None:
        self._names = Counter(PurePath(file).name for file in {each.file for each in sources})

    def __call__(self, source: Source) -> str:
        if source.file.startswith(("http://", "https://")):
            return str(source)
        name = PurePath(source.file).name
        return str(Source(name, source.line) if self._names[name] == 1 else source)


def finding_text(finding: Finding, hint: str | None = None) -> str:
    """In the form that compilers use, so that editors can jump to the place."""
    place = ":".join(str(part) for part in (finding.file, finding.line, finding.column) if part)
    heading = f"{place}: {finding.severity}: {finding.message} [{finding.code}]"
    related = (f"  {each}: {one_line(each.text or '')}".rstrip(": ") for each in finding.related)
    advice = [f"  hint: {hint}"] if hint else []
    return "\n".join([heading, *related, *advice])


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
    lines = [header, ["-" * width for width in widths], *body]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def one_line(text: str) -> str:
    return " ".join(text.split())
