"""The table of limits says what the code does."""

import re
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).parents[2]
ROW = re.compile(r"(?m)^\|.*\| ([\d,]+)\b[^|]*\|[^|]*\| `([\w.]+)\.([A-Z_]+)` \|$")


def test_each_stated_limit_is_the_value_of_its_constant():
    table = (ROOT / "docs/limits.md").read_text("utf-8")
    stated = {
        (module, name): int(figure.replace(",", "")) for figure, module, name in ROW.findall(table)
    }
    actual = {
        (module, name): getattr(import_module(f"reasoner.{module}"), name)
        for module, name in stated
    }
    assert len(stated) == table.count("` |\n")
    assert stated == actual
