"""What is due to open has not opened, though it may have opened on some earlier occasion.

So only a bare present perfect is denied: "Has it opened yet?", and not "Did it open in 2019?".
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from reasoner.discourse.axioms import assumption
from reasoner.english.composition import Reading
from reasoner.english.composition.nodes import is_a, lemma_of
from reasoner.english.meanings import word_class
from reasoner.english.syntax import Node
from reasoner.english.vocabulary import CONTENT, OBJECT, PAST, PRESENT, SUBJECT, verb
from reasoner.evidence import Statement
from reasoner.logic.substitution import constants
from reasoner.logic.symbols import contextual
from reasoner.logic.terms import And, Apply, Constant, Exists, Implies, Not, Term, conjuncts


def not_yet_done(reading: Reading, claim: Term, text: Sequence[Term]) -> Iterator[Statement[Term]]:
    root = reading.tree.root
    if reading.asked or not _is_bare_perfect(root) or not is_a(root, "decisive"):
        return
    lemma = lemma_of(root)
    if verb(lemma) not in constants(claim):
        return
    for formula in (each for each in text if contextual(verb(lemma)) in constants(each)):
        parts = conjuncts(formula)
        for context in _awaited(parts):
            for done in filter(None, (_as_done(each, verb(lemma), context) for each in parts)):
                wording = f'what is due to "{lemma}" has not done so yet'
                yield assumption(Implies(formula, Not(done)), wording, "tense", 0.7)


def _is_bare_perfect(root: Node) -> bool:
    adverbs = (each for each in root.all("advmod") if each.form in ("yet", "already", "not"))
    rest = root.without("aux", "passive", "nsubj", "obj", "prt", *adverbs)
    return root.forms("aux")[:1] in (["has"], ["have"]) and not rest.children


def _awaited(parts: Sequence[Term]) -> Iterator[Term]:
    """The contexts of what is now due, set or scheduled."""
    verbs = {*map(verb, word_class("awaited"))}
    for each in parts:
        match each:
            case Apply(link, (state, context)) if link == CONTENT and PRESENT(state) in parts:
                if any(word(state) in parts for word in verbs):
                    yield context


def _as_done(planned: Term, word: Constant, context: Term) -> Term | None:
    """That the event took place with the same participants, at whatever time."""
    if not isinstance(planned, Exists) or len(planned.variables) != 1:
        return None
    [event], atoms = planned.variables, conjuncts(planned.body)
    if contextual(word)(context, event) not in atoms:
        return None
    roles = [
        role(event, atom.arguments[2])
        for atom in atoms
        for role in (SUBJECT, OBJECT)
        if isinstance(atom, Apply) and atom.function == contextual(role)
    ]
    return Exists((event,), And((word(event), *roles, PAST(event)))) if roles else None
