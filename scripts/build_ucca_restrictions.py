"""Rewrite the table at the end of docs/ucca-restrictions.md from the rules."""

from pathlib import Path

from reasoner.ucca import RESTRICTIONS

PAGE = Path(__file__).parents[1] / "docs" / "ucca-restrictions.md"
HEADER = "| Code | Severity | Profiles | Reason | Hint |\n|---|---|---|---|---|\n"


def page(current: str) -> str:
    rows = (
        f"| `{rule.code}` | {rule.severity} | {', '.join(sorted(rule.profiles))}"
        f" | {rule.reason}. | {rule.hint}. |\n"
        for rule in RESTRICTIONS.values()
    )
    return current.partition(HEADER)[0] + HEADER + "".join(rows)


if __name__ == "__main__":
    PAGE.write_text(page(PAGE.read_text("utf-8")), "utf-8")
