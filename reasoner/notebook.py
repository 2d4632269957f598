"""Answers, proofs and findings as HTML, for notebooks. It needs no script and no other file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from reasoner.citations import Places, grounds
from reasoner.evidence import Answer, Assumption, Finding, Proof, Source, Step, Unread
from reasoner.svg import escaped

_MOST_ROWS = 200

# A notebook's theme need not be the system's, so text inherits its colour and grey is sheer.
_STYLE = """
.reasoner{font:14px/1.45 system-ui,"Segoe UI",Helvetica,Arial,sans-serif;max-width:64em}
.reasoner.reasoner p{margin:.4em 0;text-align:left}
.reasoner.reasoner table{border-collapse:collapse;margin:.4em 0;table-layout:auto;font:inherit}
.reasoner.reasoner table tr{background:none}
.reasoner.reasoner td{padding:.3em .7em;text-align:left;vertical-align:baseline;
border-top:1px solid #8884;overflow-wrap:break-word}
.reasoner .aside,.reasoner q{opacity:.72} .reasoner q{display:block;font-size:.9em}
.reasoner code{font:.88em ui-monospace,Menlo,Consolas,monospace;background:none;color:inherit}
.reasoner .badge{padding:.15em .7em;border-radius:1em;color:#fff;background:#9a6700}
.reasoner .badge.yes{background:#1a7f37}
.reasoner .badge.no,.reasoner .badge.error{background:#cf222e}
.reasoner .badge.inconsistent{background:#8250df} .reasoner .badge.info{background:#59636e}
"""


def answer_html(answer: Answer) -> str:
    unread = [each for each in answer.unread if each.relevant]
    place = _places(*answer.proof, *answer.assumptions, *unread)
    unread_rows = [
        [_quoted(each.reason, each.source), _cited(each.source, place)] for each in unread
    ]
    return _block(
        f"<p>{_badge(answer.verdict)} <b>{escaped(', '.join(answer.values))}</b></p>",
        f"<p>{escaped(answer.reason)}</p>" if answer.reason else "",
        *_steps(answer.proof, place),
        *_table([[escaped(each)] for each in answer.countermodel], "It could be that"),
        *_assumptions(answer.assumptions, place),
        *_table(unread_rows, "Not read"),
    )


def proof_html(proof: Proof) -> str:
    place = _places(*proof.steps, *proof.assumptions)
    return _block(*_steps(proof.steps, place), *_assumptions(proof.assumptions, place))


def finding_html(finding: Finding) -> str:
    at = Source(finding.file, finding.line)
    place = Places([at, *finding.related])
    return _block(
        f"<p>{_badge(finding.severity)} {escaped(finding.message)} {_cited(at, place)}"
        f' <code class="aside">{escaped(finding.code)}</code></p>',
        *_table([[escaped(each.text or ""), _cited(each, place)] for each in finding.related]),
    )


def _block(*parts: str) -> str:
    # The last two classes keep MathJax from taking "$5 or $6" for a formula.
    opening = '<div class="reasoner tex2jax_ignore mathjax_ignore">'
    return "\n".join([opening, f"<style>{_STYLE}</style>", *filter(None, parts), "</div>"])


def _steps(steps: Sequence[Step], place: Places) -> Iterator[str]:
    rows = [
        [
            _aside(str(number)),
            _quoted(step.claim, step.source),
            _aside(grounds(step)),
            _cited(step.source, place),
        ]
        for number, step in enumerate(steps, 1)
    ]
    return _table(rows)


def _assumptions(assumptions: Iterable[Assumption], place: Places) -> Iterator[str]:
    rows = [
        [escaped(each.claim), _aside(each.id), _cited(each.source, place)] for each in assumptions
    ]
    return _table(rows, "Assuming")


def _table(rows: Sequence[Sequence[str]], heading: str | None = None) -> Iterator[str]:
    """Lay out cells that are HTML already."""
    if not rows:
        return
    if heading:
        yield f"<p><b>{heading}</b></p>"
    yield "<table>"
    for row in rows[:_MOST_ROWS]:
        yield f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>"
    yield "</table>"
    if len(rows) > _MOST_ROWS:
        yield f"<p>{_aside(f'and {len(rows) - _MOST_ROWS:,} more')}</p>"


def _places(*cited: Step | Assumption | Unread) -> Places:
    return Places(each.source for each in cited if each.source)


def _quoted(words: str, source: Source | None) -> str:
    """Put the source's own words under others, unless they are the same."""
    text = source.text if source else None
    is_new = text and text.split() != words.split()
    return escaped(words) + (f" <q>{escaped(text)}</q>" if text and is_new else "")


def _cited(source: Source | None, place: Places) -> str:
    if source is None:
        return ""
    return f'<code title="{escaped(str(source))}">{escaped(place(source))}</code>'


def _badge(word: str) -> str:
    return f'<b class="badge {escaped(word)}">{escaped(word)}</b>'


def _aside(words: str) -> str:
    return f'<span class="aside">{escaped(words)}</span>'
