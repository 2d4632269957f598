"""Write docs/findings.md from the catalogue of codes."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from reasoner.knowledge.reporting import catalogue

PAGE = Path(__file__).parents[1] / "docs" / "findings.md"

_HEAD = """\
# Findings

Every code that a finding can have, by family. [validate.md](validate.md) says how to select and \
hide them. Codes are stable. The severity is the gravest that the code can have, and only an \
error fails `validate`.

`python -m scripts.build_findings` writes this page from `ontologies/findings.toml` and UCCA's \
rules."""


def page() -> str:
    return "\n".join(_lines()) + "\n"


def _lines() -> Iterator[str]:
    yield _HEAD
    codes = sorted(catalogue().values(), key=lambda code: code.family)
    for family, members in groupby(codes, lambda code: code.family):
        yield f"\n## {family}\n\n| Code | Severity | Meaning | Hint |\n|---|---|---|---|"
        for code in members:
            cells = f"`{code.name}`", code.severity, code.meaning, code.hint or ""
            yield "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
