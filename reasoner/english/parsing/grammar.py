"""english.lark, compiled by Lark: as a table for the ranked search, and as an Earley parser."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from lark import Lark, UnexpectedEOF, UnexpectedInput

from reasoner.english.parsing.lexicon import lexicon
from reasoner.resources import GRAMMARS

_PASSED_OVER = "_PASSED_OVER"


class Combination(NamedTuple):
    """A way in which two adjacent phrases make a larger one."""

    parent: str
    head_is_left: bool
    role: str | None
    """The other phrase's role, or None if it is punctuation."""
    cost: int


def _source(terminals: str) -> str:
    return (GRAMMARS / "english.lark").read_text(encoding="utf-8") + terminals


class Grammar:
    """The rules in binary form, built outwards from each head, with unary rules folded in."""

    def __init__(self) -> None:
        declared = "%declare " + " ".join(sorted(lexicon().terminals))
        self._parents: defaultdict[str, list[tuple[str, int]]] = defaultdict(list)
        self._rules: defaultdict[str, list[tuple[str, Combination]]] = defaultdict(list)
        for rule in Lark(_source(declared), parser=None, lexer="basic").rules:
            symbols = [str(symbol.name) for symbol in rule.expansion]
            self._add(str(rule.origin.name), symbols, rule.alias, -(rule.options.priority or 0))
        self.ancestors = cache(self._ancestors)
        self.combinations = cache(self._combinations)

    def _add(self, parent: str, symbols: list[str], alias: str | None, cost: int) -> None:
        if " ".join(symbols) in lexicon().tags:  # a verb and its form are one word
            symbols = [" ".join(symbols)]
        if len(symbols) == 1:
            self._parents[symbols[0]].append((parent, cost))
            return
        names = iter((alias or "head").split("_"))
        roles = [None if symbol.startswith("_") else next(names) for symbol in symbols]
        head = roles.index("head")
        built = symbols[head]
        order = [*range(head + 1, len(symbols)), *reversed(range(head))]
        for index in order:
            left, right = (built, symbols[index]) if index > head else (symbols[index], built)
            built = parent if index == order[-1] else f"({left} {right} {roles[index]})"
            way = Combination(built, index > head, roles[index], cost * (built == parent))
            self._rules[left].append((right, way))

    def _ancestors(self, symbol: str) -> dict[str, int]:
        """The symbol and all that it is by unary rules, with what each costs."""
        costs = {symbol: 0}
        for parent, step in self._parents[symbol]:
            for ancestor, rest in self.ancestors(parent).items():
                costs[ancestor] = min(step + rest, costs.get(ancestor, step + rest))
        return costs

    def _combinations(self, left: str, right: str) -> tuple[Combination, ...]:
        rights = self.ancestors(right)
        found = [
            way._replace(cost=way.cost + cost + rights[expected])
            for symbol, cost in self.ancestors(left).items()
            for expected, way in self._rules[symbol]
            if expected in rights
        ]
        cheapest = {way[:3]: way for way in sorted(found, key=lambda way: -way.cost)}
        return tuple(sorted(cheapest.values(), key=str))


@cache
def grammar() -> Grammar:
    return Grammar()


@cache
def _earley() -> Lark:
    # A word is spelt "<its categories/its verb forms>", so that it can match several terminals.
    def pattern(terminal: str) -> str:
        if f"{terminal} FINITE" in lexicon().tags:
            return rf"<[^\/]*\b{terminal}\b[^\/]*\/"
        if f"VERB {terminal}" in lexicon().tags:
            return rf"(?<=\/)[^>]*\b{terminal}\b[^>]*>"
        return rf"<[^\/]*\b{terminal}\b[^>]*>"

    names = [*sorted(lexicon().terminals), _PASSED_OVER]
    terminals = "".join(f"{name}: /{pattern(name)}/\n" for name in names)
    return Lark(_source(f"{terminals}%ignore {_PASSED_OVER}\n"), ambiguity="forest")


def first_impossible_word(words: Sequence[tuple[set[str], bool]]) -> int | None:
    """Find where a sentence stops being the start of any sentence of the grammar.

    Each word is its possible categories, and whether it may be passed over. The result is
    `len(words)` if the sentence ends too soon, and None if it is grammatical. Earley's algorithm
    can tell this because it works from left to right, which the ranked search does not.
    """
    spelt = []
    for categories, is_optional in words:
        parts = [category.partition(" ") for category in sorted(categories)]
        kinds = " ".join([*(kind for kind, _, _ in parts), *[_PASSED_OVER] * is_optional])
        spelt.append(f"<{kinds}/{' '.join(form for _, _, form in parts)}>")
    text = "".join(spelt)
    try:
        _earley().parse(text)
    except UnexpectedEOF:
        return len(words)
    except UnexpectedInput as error:
        return text.count(">", 0, error.pos_in_stream)
    return None
