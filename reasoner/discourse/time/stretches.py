"""What goes on between two events that a text reports: from opening to closing, it is open."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

from reasoner.discourse.axioms import assumption
from reasoner.discourse.formulas import conjunction
from reasoner.discourse.time.atoms import is_date, is_temporal
from reasoner.english import meanings
from reasoner.english.composition.time.aspect import is_happening
from reasoner.english.vocabulary import (
    CONTENT,
    OBJECT,
    PAST,
    POSSESSES,
    SUBJECT,
    TENSES,
    UNDER_WAY,
    adjective,
    lemma_as,
    preposition,
    verb,
)
from reasoner.evidence import Statement
from reasoner.logic.substitution import constants, substitute
from reasoner.logic.symbols import END, INTERVAL_RELATIONS, START, contextual
from reasoner.logic.terms import Apply, Constant, Exists, Term, Variable, conjuncts
from reasoner.logic.types import EVENT, Function

_STARTS, _FINISHES, _EQUALS = (INTERVAL_RELATIONS[n] for n in ("starts", "finishes", "equals"))


class _Report:
    """The facts of one sentence, and its events in the order told."""

    def __init__(self, statement: Statement[Term]) -> None:
        self.parts = conjuncts(statement.content)
        self.facts = [each for each in self.parts if isinstance(each, Apply)]
        verbs = ((each.arguments[0], lemma_as(each.function, "v")) for each in self.facts)
        self.verbs = {it: lemma for it, lemma in verbs if lemma}

    def values(self, relation: Term, it: Term) -> list[Term]:
        links = (each.arguments for each in self.facts if each.function == relation)
        return [each[1] for each in links if each[0] == it]

    def tenses(self, event: Term) -> list[Constant]:
        return [each for each in TENSES if each(event) in self.facts]

    def roles(self, event: Term) -> list[Term]:
        return [*self.values(SUBJECT, event), *self.values(OBJECT, event)]

    def says_only_when(self, event: Term) -> bool:
        """Whether it is plain "closed at six", and not "closed to lorries" or "stopped singing"."""
        links = (a for a in self.facts if a.arguments[0] == event and len(a.arguments) == 2)
        return all(each.function in (SUBJECT, OBJECT) or is_temporal(each) for each in links)


def stretches(
    stated: Sequence[Statement[Term]], claim: Term, tense: Constant | None
) -> Iterator[Statement[Term]]:
    asked = constants(claim)
    if asked.isdisjoint((START, END, *INTERVAL_RELATIONS.values())):
        return
    for statement in stated:
        report = _Report(statement)
        found = [*_begun(report, asked)]
        if START in asked and END in asked:
            found += [*_between(report, asked, tense), *_had(report, asked)]
        for formula, words in found:
            yield assumption(formula, words, "date", 0.6, statement.source)


def _begun(report: _Report, asked: frozenset[Constant]) -> Iterator[tuple[Term, str]]:
    """Who began teaching in 1990 and stopped in 1995 was teaching from the one to the other."""
    for place, (start, lemma) in enumerate(report.verbs.items()):
        contexts = (
            report.values(CONTENT, start) if lemma in meanings.word_class("beginning") else []
        )
        scopes = (each for each in report.parts if contexts and isinstance(each, Exists))
        for scope in scopes:
            atoms = [_in_fact(each, contexts[0]) for each in conjuncts(scope.body)]
            said = [each for each in atoms if each]
            doings = [each for each in said if lemma_as(each.function, "v")]
            if len(said) < len(atoms) or len(doings) != 1 or doings[0].function not in asked:
                continue
            it, doing = doings[0].arguments[0], lemma_as(doings[0].function, "v")
            stops = [
                event
                for event, word in [*report.verbs.items()][place + 1 :]
                if word in meanings.word_class("stopping")
                and report.roles(event) == report.roles(start)
                if report.says_only_when(event)
            ]
            actual = [e for e, word in report.verbs.items() if word == doing]
            known = [e for e in actual if all(substitute(a, {it: e}) in report.facts for a in said)]
            it = known[0] if len(known) == 1 else it
            ties = [_STARTS(start, it), *(_FINISHES(each, it) for each in stops[:1])]
            words = f'"{lemma}" gives the time of "{doing}"'
            if len(known) == 1:
                yield conjunction(ties), words
            elif PAST(start) in report.facts:
                yield Exists(scope.variables, conjunction([*said, UNDER_WAY(it), *ties])), words


def _in_fact(atom: Term, context: Term) -> Apply | None:
    """Say of the world what an atom says of a context."""
    if not isinstance(atom, Apply) or atom.arguments[0] != context:
        return None
    symbol = atom.function
    if not (isinstance(symbol, Constant) and isinstance(symbol.type, Function)):
        return None
    return Apply(Constant(symbol.name.removesuffix("@"), symbol.type.result), atom.arguments[1:])


def _between(
    report: _Report, asked: frozenset[Constant], tense: Constant | None
) -> Iterator[tuple[Term, str]]:
    for (first, one), (second, other) in combinations(report.verbs.items(), 2):
        name = meanings.table("stretches").get(f"{one} then {other}")
        roles, later = (report.roles(first), report.roles(second)) if name else ([], [])
        if not name or not later or later != roles[: len(later)]:
            continue
        if not (report.says_only_when(first) and report.says_only_when(second)):
            continue
        lemma, _, pos = name.partition(".")
        it = Variable("e", EVENT) if pos == "v" else Variable("p")
        said = [_STARTS(first, it), _FINISHES(second, it)]
        if pos == "v" and verb(lemma) in asked:
            said += [verb(lemma)(it), *(each(it) for each in report.tenses(second))]
            said += [role(it, each) for role, each in zip((SUBJECT, OBJECT), roles, strict=False)]
            said += [UNDER_WAY(it)] if PAST(second) in report.facts else []
        elif (
            pos == "a"
            and tense in report.tenses(second)
            and (holds := contextual(adjective(lemma))) in asked
        ):
            said += [adjective(lemma)(roles[-1]), holds(it, roles[-1])]
        else:
            continue
        yield Exists((it,), conjunction(said)), f'"{lemma}" holds from "{one}" to "{other}"'


def _had(report: _Report, asked: frozenset[Constant]) -> Iterator[tuple[Term, str]]:
    """A town has a drought for as long as the drought in the town lasts."""
    ties = (a.arguments for a in report.facts if a.function in (_STARTS, _EQUALS))
    for event, thing in ties if verb("have") in asked else ():
        kinds = (lemma_as(a.function, "n") for a in report.facts if a.arguments == (thing,))
        kind = next((each for each in kinds if each and is_happening(each)), None)
        owners = [a.arguments[0] for a in report.facts if a == POSSESSES(a.arguments[0], thing)]
        places = [each for each in report.values(preposition("in"), thing) if not is_date(each)]
        for holder in (*owners, *places) if kind else ():
            it = Variable("e", EVENT)
            said = [verb("have")(it), SUBJECT(it, holder), OBJECT(it, thing), _EQUALS(it, thing)]
            said += [tense(it) for tense in report.tenses(event)]
            yield Exists((it,), conjunction(said)), f'the "{kind}" is had for as long as it lasts'
