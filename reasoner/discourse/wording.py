"""Ground facts in words, for the steps of a proof."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from reasoner.discourse.referents import Individual
from reasoner.english import vocabulary
from reasoner.english.meanings import word_class
from reasoner.english.realisation import Tense, indefinite, verb_group
from reasoner.english.vocabulary import OBJECT, RECIPIENT, ROLES, SUBJECT, word_of
from reasoner.logic.symbols import INTERVAL_RELATIONS, MEMBER
from reasoner.logic.terms import Apply, Constant, Equals, Exists, Not, Term, conjuncts
from reasoner.logic.types import ENTITY

_INTERVAL_WORDS = {
    "meets": "just before",
    "overlaps": "from before and into",
    "starts": "at the start of",
    "finishes": "at the end of",
    "equals": "at the same time as",
    "met_by": "just after",
    "overlapped_by": "from within and past",
    "started_by": "from the start of and past",
    "contains": "throughout",
    "finished_by": "from before and until the end of",
    "within": "during",
    "contemporary": "at some time in",
    "older": "from before",
    "younger": "since",
    "survives": "until after",
}
_TENSES: dict[Term | None, Tense] = {
    vocabulary.PAST: Tense.PAST,
    vocabulary.UNDER_WAY: Tense.PAST,
    vocabulary.FUTURE: Tense.FUTURE,
}


class _UnknownError(Exception):
    """There are no words for something."""


class Wording:
    """Words the ground literals about one event, predication or relation, or gives None."""

    def __init__(self, individuals: Iterable[Individual] | dict[Constant, Individual]) -> None:
        self._individuals = (
            individuals if isinstance(individuals, dict) else {i.constant: i for i in individuals}
        )

    def __call__(self, literals: Sequence[Term]) -> str | None:
        try:
            if any(isinstance(each, Apply) and _part_of_speech(each) == "v" for each in literals):
                words = self._event(literals)
            else:
                words = " and ".join(map(self._literal, literals))
        except _UnknownError:
            return None
        return words[:1].upper() + words[1:] or None

    def _label(self, term: Term) -> str:
        if not isinstance(term, Constant) or not (individual := self._individuals.get(term)):
            raise _UnknownError
        label = individual.label
        if individual.is_name or term.type is not ENTITY:
            return label if individual.is_name else f'"{label}"'
        article, _, rest = label.partition(" ")
        if article in ("a", "an", "some", "one") and rest and not rest.startswith("of "):
            return f"the {rest}"
        is_bare = article not in ("the", "these", "those", "they", "them") and "'" not in label
        return f"the {label}" if individual.is_group and is_bare else label

    def _literal(self, literal: Term, copula: str = "is") -> str:
        match literal:
            case Not(body) if copula == "is":
                return self._literal(body, "is not")
            case Exists((_,), body):
                return self._event(conjuncts(body), is_denied=copula != "is")
            case Equals(left, right):
                return f"{self._label(left)} {copula} {self._label(right)}"
            case Apply(function, (thing, group)) if function == MEMBER:
                return f"{self._label(thing)} {copula} one of {self._label(group)}"
            case Apply(function, (owner, thing)) if function == vocabulary.POSSESSES:
                return f"{self._label(thing)} {copula} {self._label(owner)}'s"
            case Apply(_, (thing, *_)):
                return f"{self._label(thing)} {copula} {self._predicate(literal)}"
        raise _UnknownError

    def _predicate(self, atom: Apply) -> str:
        """What an atom says of its first argument."""
        if atom.function in INTERVAL_RELATIONS.values():
            assert isinstance(atom.function, Constant)
            name = atom.function.name
            return f"{_INTERVAL_WORDS.get(name, name)} {self._label(atom.arguments[1])}"
        word = word_of(atom.function)
        if word is None or word.pos not in "narp":
            raise _UnknownError
        if word.pos == "p":
            return f"{word.lemma} {self._label(atom.arguments[1])}"
        quality, _, kind = word.lemma.partition(" for ")
        if word.pos == "a" and kind:
            return f"{quality} for {indefinite(kind)}"
        return indefinite(word.lemma) if word.pos == "n" else word.lemma

    def _event(self, literals: Sequence[Term], *, is_denied: bool = False) -> str:
        atoms = [each for each in literals if isinstance(each, Apply)]
        verb = next((atom for atom in atoms if _part_of_speech(atom) == "v"), None)
        if verb is None or len(atoms) < len(literals):
            raise _UnknownError
        (event,) = verb.arguments
        assert isinstance(verb.function, Constant)
        roles, tense, modifiers = {}, None, []
        for atom in atoms:
            if atom.arguments[0] != event:
                raise _UnknownError
            if atom.function in ROLES:
                roles[atom.function] = self._label(atom.arguments[1])
            elif atom.function in vocabulary.TENSES:
                tense = atom.function
            elif _part_of_speech(atom) == "n":
                raise _UnknownError
            elif atom is not verb:
                modifiers.append(self._predicate(atom))
        lemma, *particles = verb.function.name.removesuffix(".v").split()
        has_doer = SUBJECT in roles
        subject = roles.pop(SUBJECT if has_doer else OBJECT, None)
        if subject is None:
            raise _UnknownError
        chain = verb_group(
            lemma,
            _TENSES.get(tense, Tense.PRESENT),
            is_passive=not has_doer and lemma not in word_class("alternating"),
            is_progressive=tense == vocabulary.UNDER_WAY,
            is_negated=is_denied,
        )
        objects = [("to " * (role == RECIPIENT)) + label for role, label in roles.items()]
        return " ".join([subject, *chain, *particles, *objects, *modifiers])


def _part_of_speech(atom: Apply) -> str | None:
    word = word_of(atom.function)
    return word.pos if word else None
