"""Conditions that OWL makes true without a triple, restated so that a user's rule can meet them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from reasoner.owl.engine.literals import KIND
from reasoner.owl.rules import Rule, variables
from reasoner.rdf import OWL, RDF, Term, Triple

MAX_MIXED_DIFFERENCES = 3
"""In a rule with more differences than this, all must be known in the same way."""

_LISTED_IN = "_:different"


class _Way(NamedTuple):
    patterns: tuple[Triple, ...]
    distinct: tuple[tuple[Term, Term], ...] = ()


def spelt_out(rule: Rule) -> Iterator[Rule]:
    """The rule once for each way to know its differences, and with no test for owl:Thing.

    A condition stays as it is unless the others bind its variables, since it would else hold of
    every term or every pair.
    """
    implicit = [each for each in rule.body if _is_thing(each) or each[1] == OWL.differentFrom]
    bound = variables(*(each for each in rule.body if each not in implicit))
    tests = [each for each in implicit if bound and variables(each) <= bound]
    rest = tuple(each for each in rule.body if each not in tests)
    ways = [_ways_to_differ(t, index) for index, t in enumerate(tests) if not _is_thing(t)]
    is_mixed = len(ways) <= MAX_MIXED_DIFFERENCES
    for chosen in product(*ways) if is_mixed else zip(*ways, strict=True):
        body = sum((way.patterns for way in chosen), rest)
        yield replace(rule, body=body, distinct=sum((w.distinct for w in chosen), rule.distinct))


def _is_thing(pattern: Triple) -> bool:
    return pattern[1:] == (RDF.type, OWL.Thing)


def _ways_to_differ(difference: Triple, index: int) -> list[_Way]:
    """It is stated, or the two have different places in one owl:AllDifferent, or are values."""
    x, _, y = difference
    # No rule that is written has a hyphen in a variable.
    one, other, list_ = (f"?{name}-{index}" for name in ("one", "other", "list"))
    places = ((one, RDF.first, x), (one, _LISTED_IN, list_))
    other_places = ((other, RDF.first, y), (other, _LISTED_IN, list_))
    return [
        _Way((difference,)),
        _Way((*places, *other_places), ((one, other),)),
        _Way(((x, KIND, one), (y, KIND, other)), ((x, y),)),
    ]
