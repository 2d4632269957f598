"""Denials that a narrative goes on to overtake: "It did not start. Then it started."

A past denial is about some time that the writer has in mind. It is read as being
about all of the past, unless the same text tells of such an event and marks one of them as later.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from reasoner.discourse.formulas import conjunction, replaced
from reasoner.discourse.instances.assumptions import Sentence
from reasoner.english.composition.nodes import is_a, is_verb, lemma_of
from reasoner.english.meanings import word_class
from reasoner.english.syntax import Node, Tree
from reasoner.english.vocabulary import PAST, ROLES, adverb, lemma_as, noun
from reasoner.evidence import Statement
from reasoner.logic.substitution import constants, substitute
from reasoner.logic.symbols import MEMBER
from reasoner.logic.terms import (
    And,
    Apply,
    Constant,
    Exists,
    ForAll,
    Implies,
    Not,
    Term,
    Variable,
    conjuncts,
)

Meant = Callable[[Term], Term]

_AT_THE_TIME = adverb("at the time")
_LIMITS = {_AT_THE_TIME, adverb("at first"), adverb("initially"), adverb("originally")}
_ANYTHING = (noun("person"), noun("thing"))
_SENTENCES_SEARCHED, _STATEMENTS_SEARCHED = 30, 300


def limit_overtaken(
    statements: list[Statement[Term]], sentences: Sequence[Sentence], meant: Meant
) -> None:
    """Limit to its own time each denial that the last sentence moves on from, or moves on to."""
    last = sentences[-1]
    if last.tree is None or not (moved_on := dict(_marked_as_later(last.tree))):
        return
    trees = {each.source: each.tree for each in sentences[-_SENTENCES_SEARCHED:]}
    told = {
        index: (each, tree)
        for index in range(max(0, len(statements) - _STATEMENTS_SEARCHED), len(statements))
        if (each := statements[index]).source and (tree := trees.get(each.source))
        if not each.is_assumed
    }
    facts = {index: [*_affirmed(each.content, meant)] for index, (each, _) in told.items()}
    known = [atom for atoms in facts.values() for atom in atoms]
    latest = [atom for index in told if told[index][1] is last.tree for atom in facts[index]]
    for index, (statement, tree) in told.items():
        content, is_last = statement.content, tree is last.tree
        for denial, atoms in () if _is_for_all_time(tree) else _denials(content, meant):
            verb, event = _verb(atoms)
            # Two sentences that both say "after the audit" are about one time.
            is_apart = is_last or moved_on.get(verb) != dict(_marked_as_later(tree)).get(verb)
            cases = known if is_last else latest
            if verb in moved_on and is_apart and _has_a_case(atoms, event, cases, known):
                content = replaced(content, denial, _limited(denial, event))
        if content is not statement.content:
            statements[index] = replace(statement, content=content)


def limited_alike(
    claim: Term, tree: Tree, about: Term, stated: Sequence[Statement[Term]], meant: Meant
) -> Term:
    """Where a text denies a thing of one time only, "did it fail to start?" is about that time.

    `about` holds all the things that the claim mentions.
    """
    asked = [] if _is_for_all_time(tree) else [*_denials(claim, meant)]
    if not asked:
        return claim
    things = {*map(meant, constants(about))}
    limited = {
        _verb(atoms)[0]
        for statement in stated
        for _, atoms in _denials(statement.content, meant)
        if any(each.function in _LIMITS for each in atoms)
        if all(
            each.arguments[1] in things or isinstance(each.arguments[1], Variable)
            for each in atoms
            if each.function in ROLES
        )
    }
    for denial, atoms in asked:
        verb, event = _verb(atoms)
        if verb in limited and not any(each.function in _LIMITS for each in atoms):
            claim = replaced(claim, denial, _limited(denial, event))
    return claim


def _marked_as_later(tree: Tree) -> Iterator[tuple[str, str]]:
    """Each main verb that is said to come later, with the words that say so."""
    marker = None
    for clause in (tree.root, *tree.root.all("conj")):
        marker = next((n.spelling for n in clause.children if _is_later(n, clause)), marker)
        for verb in (clause, *clause.all("xcomp")):
            if marker and is_verb(verb):
                yield lemma_of(verb), marker


def _is_later(phrase: Node, verb: Node) -> bool:
    if phrase.role not in ("advmod", "obl", "unmarked", "advcl", "obj", "comment"):
        return False
    if phrase.form == "then":  # after its verb, it means "at that time"
        return phrase.position < verb.position
    words = [each.form for each in phrase.words]
    if is_a(phrase, "sequencing") or {phrase.form, " ".join(words)} & word_class("belated"):
        return True
    if {"after", "following", "once"} & {*phrase.forms("case", "mark")}:
        return True
    ranks = word_class("ordinal") - {"first"} | {"next", "following"}
    is_occasion = is_a(phrase, "tries") or phrase.role in ("obl", "unmarked")
    return is_occasion and phrase.kind == "NOUN" and not ranks.isdisjoint(phrase.forms("amod"))


def _is_for_all_time(tree: Tree) -> bool:
    words = " ".join(each.text.lower() for each in tree.tokens)
    return any(f" {each} " in f" {words} " for each in word_class("timeless"))


def _parts(formula: Term, meant: Meant) -> Iterator[tuple[Term, dict[Term, Term]]]:
    """What a formula asserts, with what its names mean. A group stands for its members."""
    match formula:
        case And(parts):
            for part in parts:
                yield from _parts(part, meant)
        case Exists(_, body):
            yield from _parts(body, meant)
        case ForAll((x,), Implies(Apply(test, (_, group)), body)) if test == MEMBER:
            yield from ((part, {**same, x: meant(group)}) for part, same in _parts(body, meant))
        case Apply() | Not(Exists()):
            yield formula, {each: meant(each) for each in constants(formula)}


def _affirmed(formula: Term, meant: Meant) -> Iterator[Apply]:
    for part, same in _parts(formula, meant):
        if isinstance(part, Apply):
            yield replace(part, arguments=tuple(same.get(each, each) for each in part.arguments))


def _denials(formula: Term, meant: Meant) -> Iterator[tuple[Not, list[Apply]]]:
    """Each denial of a past event, with what it says of that event and its participants."""
    for part, same in _parts(formula, meant):
        if isinstance(part, Not):
            atoms = [*_affirmed(substitute(part.body, same), meant)]
            if _verb(atoms)[0]:
                yield part, atoms


def _verb(atoms: Sequence[Apply]) -> tuple[str, Term]:
    for atom in atoms:
        if (lemma := lemma_as(atom.function, "v")) and PAST(event := atom.arguments[0]) in atoms:
            return lemma, event
    return "", Constant("")


def _has_a_case(
    denied: Sequence[Apply], event: Term, told: Sequence[Apply], known: Sequence[Apply]
) -> bool:
    """Whether one of the events that are told of is of the kind denied."""

    def holds(atoms: Sequence[Apply], bound: dict[Term, Term]) -> bool:
        if not atoms:
            return True
        first, *rest = atoms
        for fact in told if first.arguments[0] == event else known:
            if fact.function == first.function:
                more = dict(bound)
                fits = all(
                    (more.setdefault(mine, its) if isinstance(mine, Variable) else mine) == its
                    for mine, its in zip(first.arguments, fact.arguments, strict=True)
                )
                if fits and holds(rest, more):
                    return True
        return False

    wanted = (each for each in denied if each.function not in _ANYTHING)
    return holds(sorted(wanted, key=lambda each: each.arguments[0] != event), {})


def _limited(denial: Not, event: Term) -> Term:
    if _AT_THE_TIME in constants(denial):
        return denial
    limited = replaced(denial.body, PAST(event), And((PAST(event), _AT_THE_TIME(event))))
    assert isinstance(limited, Exists)
    return Not(Exists(limited.variables, conjunction(conjuncts(limited.body))))
