"""The readings of one sentence, best first."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from reasoner.discourse.formulas import formula_of, simplified
from reasoner.discourse.interpretation.guesses import separated
from reasoner.discourse.reference.presuppositions import resolve
from reasoner.english import composition
from reasoner.english.composition import Recall, UngrammaticalError
from reasoner.english.parsing.parser import parse
from reasoner.english.parsing.priming import Prime
from reasoner.english.parsing.rewording import reworded
from reasoner.english.syntax import Tree
from reasoner.errors import InputError, LimitError
from reasoner.logic.terms import Box, Exists, Term

# Where the best tree has no meaning, one that is nearly as good may be what was meant.
_MOST_TREES, _MOST_EXTRA_COST = 10, 3.0
_MOST_RIVAL_COST = 3.0


@dataclass(frozen=True)
class Reading:
    tree: Tree
    term: Term
    pdrs: Box
    formula: Term


@lru_cache(maxsize=4096)
def best_tree(text: str, primed: frozenset[Prime] = frozenset()) -> Tree:
    return next(parse(text, primed))


def _trees(text: str, primed: frozenset[Prime]) -> Iterator[Tree]:
    yield best_tree(text, primed)
    yield from islice(parse(text, primed), 1, _MOST_TREES)


def interpret(
    text: str, recall: Recall, *, is_claim: bool, primed: frozenset[Prime] = frozenset()
) -> composition.Reading:
    """Compose the best tree that has a meaning, or say why the best of all has none."""
    if (plain := reworded(text)) != text:
        with suppress(InputError):  # an error must point into the user's own words
            return _interpreted(plain, recall, is_claim, primed)
    return _interpreted(text, recall, is_claim, primed)


def _interpreted(
    text: str, recall: Recall, is_claim: bool, primed: frozenset[Prime]
) -> composition.Reading:
    refusals, most = [], math.inf
    for tree in _trees(text, primed):
        if tree.cost > most:
            break
        try:
            return _composed(tree, recall, is_claim)
        except InputError as refusal:
            refusals.append(refusal)
            is_rival = not isinstance(refusal, UngrammaticalError)
            most = min(most, tree.cost + _MOST_EXTRA_COST * (1 if is_rival else 4))
    raise refusals[0]


def rivals(
    best: composition.Reading, recall: Recall, primed: frozenset[Prime]
) -> Iterator[composition.Reading]:
    """The other readings of a claim that are nearly as likely as the best."""
    for tree in _trees(best.tree.text, primed):
        if tree.cost > best.tree.cost + _MOST_RIVAL_COST:
            return
        if tree.cost >= best.tree.cost and tree.root != best.tree.root:
            with suppress(InputError):
                yield _composed(tree, recall, is_claim=True)


def _composed(
    tree: Tree, recall: Recall, is_claim: bool, inverts: bool = False
) -> composition.Reading:
    try:
        reading = composition.compose(tree, recall, is_claim=is_claim, inverts_scope=inverts)
        _ = reading.pdrs
    except RecursionError:
        raise LimitError("its phrases are nested too deeply", text=tree.text) from None
    return reading


def readings(sentence: str, limit: int) -> list[Reading]:
    """List the distinct meanings of a sentence taken alone: its trees, and their scopes."""
    best = interpret(sentence, Recall(), is_claim=False)
    found: dict[Term, Reading] = {}
    for reading in _alternatives(best):
        resolution = resolve(reading, [], is_claim=True)
        parts = (*resolution.presupposed, *resolution.implicated, *resolution.asserted)
        body = formula_of(parts, {})
        for link in resolution.links:
            body = formula_of(
                [body], {link.variable: link.antecedent.term} if link.variable else {}
            )
        bound = {link.variable for link in resolution.links}
        referents = tuple(each for each in resolution.referents if each not in bound)
        formula = simplified(Exists(referents, separated(body, None)[0]))
        found.setdefault(formula, Reading(reading.tree, reading.term, reading.pdrs, formula))
        if len(found) == limit:
            break
    return [*found.values()]


def _alternatives(best: composition.Reading) -> Iterator[composition.Reading]:
    yield best
    for tree in parse(best.tree.text):
        if tree.cost > best.tree.cost + 2 * _MOST_EXTRA_COST:
            return
        quantifiers = {word for n in tree.root.all("nsubj", "obj") for word in n.forms("det")}
        for inverts in (False, True)[: 1 + bool(quantifiers & {"every", "each", "all", "most"})]:
            try:
                yield _composed(tree, Recall(), False, inverts)
            except InputError:
                break
