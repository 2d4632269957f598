from pathlib import Path

import pytest

from reasoner.knowledge import entail

TABLES = sorted(Path(__file__).with_name("inferences").glob("*.txt"))
LINES = [line for table in TABLES for line in table.read_text(encoding="utf-8").splitlines()]
CASES = [line.split(" | ") for line in LINES if line and not line.startswith("#")]


@pytest.mark.parametrize(("verdict", "text", "claim"), CASES)
def test_inference(verdict, text, claim):
    assert entail(text, claim).verdict == verdict
