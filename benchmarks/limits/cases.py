"""A command and its input, which together go past one limit."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
FERRY = str(ROOT / "examples/ferry.ttl")
PREFIX = """\
@prefix : <urn:x:> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix time: <http://www.w3.org/2006/time#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""


class Case(NamedTuple):
    name: str
    refusal: str
    """Words that the output must have."""
    command: tuple[str, ...]
    file: str = "unused"
    content: Callable[[], str | bytes | int] = str
    """The file's content, or the size of a sparse file."""
    beside: tuple[tuple[str, str], ...] = ()
    """The names and texts of further files."""


def validating(
    name: str, refusal: str, file: str, content: Callable[[], str | bytes | int]
) -> Case:
    return Case(name, refusal, ("-m", "reasoner", "validate", file), file, content)


def lines(pattern: str, count: int) -> str:
    return "".join(pattern.format(at, at + 1) for at in range(count))
