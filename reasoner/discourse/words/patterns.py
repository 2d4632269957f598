"""The rules of ontologies/paraphrases/, where classes.toml describes their notation."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Any, NamedTuple

from reasoner.discourse.formulas import conjunction
from reasoner.discourse.words.predicates import FIXED, predicate
from reasoner.discourse.words.tables import data
from reasoner.english.vocabulary import Word
from reasoner.logic.terms import Exists, ForAll, Implies, Term, Variable
from reasoner.logic.types import ENTITY, EVENT

Filling = Mapping[str, str]
"""The lemma in each slot."""

_ATOM = re.compile(r"\s*(?P<slot>[^.(]+)(?:\.(?P<pos>\w))?\((?P<arguments>.*)\)\s*", re.DOTALL)
_FILES = ("things", "events", "places")
_EVENTS = ("e", "f")
_DEFAULT_CONFIDENCE = 0.5
_MOST_CARRIED = 2


class Atom(NamedTuple):
    slot: str
    """A name in capitals, or the lemmas that may stand here."""
    pos: str
    arguments: tuple[str, ...]

    def word(self, filling: Filling) -> Word:
        return Word(filling[self.slot], self.pos)


class Tie(NamedTuple):
    """A slot is filled by following a link from other slots."""

    slot: str
    link: str
    sources: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Pattern:
    conditions: tuple[Atom, ...]
    conclusions: tuple[Atom, ...]
    cases: tuple[tuple[Atom, ...], ...]
    exceptions: tuple[tuple[Atom, ...], ...]
    sought: tuple[Atom, ...]
    ties: tuple[Tie, ...]
    claim: str
    confidence: float

    def formula(self, filling: Filling) -> Term:
        given = _variables(self.conditions)
        new = tuple(each for each in _variables(self.conclusions) if each not in given)
        condition, conclusion = (
            _conjunction(atoms, filling) for atoms in (self.conditions, self.conclusions)
        )
        return ForAll(given, Implies(condition, Exists(new, conclusion) if new else conclusion))


@cache
def patterns() -> tuple[Pattern, ...]:
    entries = (entry for name in _FILES for entry in data(f"paraphrases/{name}")["rule"])
    return tuple(pattern for entry in entries for pattern in _read(entry))


@cache
def choices(slot: str) -> tuple[str, ...] | None:
    """The lemmas that a slot spells out, if it does."""
    return None if slot.isupper() else tuple(" ".join(each.split()) for each in slot.split("|"))


def _read(entry: dict[str, Any]) -> Iterator[Pattern]:
    left, arrow, right = re.split("([→↔])", entry["rule"])
    links = ((slot, re.findall(r"\w+", link)) for slot, link in entry.get("where", {}).items())
    ties = tuple(Tie(slot, link, tuple(sources)) for slot, (link, *sources) in links)
    cases, exceptions = _cases(entry.get("only_if", [])), _cases(entry.get("unless", []))
    confidence = entry.get("confidence", _DEFAULT_CONFIDENCE)
    sought = _atoms(entry["sought"]) if "sought" in entry else ()
    carried = entry.get("carries", {}).items()
    extras = (each for size in range(_MOST_CARRIED + 1) for each in combinations(carried, size))
    for extra in extras:
        sides = [_atoms("∧".join(side)) for side in zip((left, right), *extra, strict=True)]
        for first, second in [sides, sides[::-1]][: 1 + (arrow == "↔")]:
            yield Pattern(
                first, second, cases, exceptions, sought, ties, entry["claim"], confidence
            )


def _cases(entry: str | list[str]) -> tuple[tuple[Atom, ...], ...]:
    listed = data("paraphrases/classes")["cases"][entry] if isinstance(entry, str) else entry
    return tuple(map(_atoms, listed))


def _atoms(text: str) -> tuple[Atom, ...]:
    atoms = []
    for part in text.split("∧"):
        found = _ATOM.fullmatch(part)
        assert found, part
        pos, arguments = found["pos"] or FIXED, tuple(found["arguments"].split(", "))
        if pos == "v":
            event, *participants = arguments
            atoms.append(Atom(found["slot"], pos, (event,)))
            roles = zip(("subject", "object"), participants, strict=False)
            atoms += [Atom(role, FIXED, (event, each)) for role, each in roles if each != "_"]
        else:
            atoms.append(Atom(found["slot"], pos, arguments))
    return tuple(atoms)


def _variable(name: str) -> Variable:
    return Variable(name, EVENT if name in _EVENTS else ENTITY)


def _variables(atoms: tuple[Atom, ...]) -> tuple[Variable, ...]:
    return tuple(map(_variable, dict.fromkeys(name for each in atoms for name in each.arguments)))


def _conjunction(atoms: tuple[Atom, ...], filling: Filling) -> Term:
    return conjunction(predicate(a.word(filling))(*map(_variable, a.arguments)) for a in atoms)
