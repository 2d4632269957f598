"""Who is paid something is paid, though "what was paid?" does not ask about them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from reasoner.discourse.axioms import assumption, rule
from reasoner.discourse.formulas import constants_in
from reasoner.discourse.words.predicates import WORD_SENSE
from reasoner.english.composition import Reading
from reasoner.english.meanings import word_class
from reasoner.english.syntax import Node
from reasoner.english.vocabulary import OBJECT, RECIPIENT, verb
from reasoner.evidence import Statement
from reasoner.logic.symbols import contextual
from reasoner.logic.terms import Term

_PLAIN = "∀e:v x. V(e) ∧ R(e, x) → O(e, x)"
_HELD = "∀p e:v x. V(p, e) ∧ R(p, e, x) → O(p, e, x)"


def addressees(reading: Reading, claim: Term, text: Sequence[Term]) -> Iterator[Statement[Term]]:
    if reading.asked and any(map(_may_ask_for_a_thing, reading.tree.root.walk())):
        return
    used = constants_in([claim, *text])
    for lemma in sorted(word_class("addressing")):
        plain = {"V": verb(lemma), "R": RECIPIENT, "O": OBJECT}
        held = {letter: contextual(each) for letter, each in plain.items()}
        for schema, names in ((_PLAIN, plain), (_HELD, held)):
            if used.issuperset(names.values()):
                wording = f"to {lemma} someone something is to {lemma} them"
                yield assumption(rule(schema, **names), wording, WORD_SENSE, 0.8)


def _may_ask_for_a_thing(node: Node) -> bool:
    is_bare = node.form in ("what", "which") and node.role != "det"
    return is_bare or (node.form in word_class("empty_nouns") and bool(node.first("det")))
