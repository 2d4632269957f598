"""Comparing counts: "Ann won more prizes than Bo", "as many prizes as Bo lost"."""

from __future__ import annotations

from typing import NamedTuple

from reasoner.english import vocabulary
from reasoner.english.composition import clauses, descriptions, nouns
from reasoner.english.composition.fillers import placeholder
from reasoner.english.composition.frame import Frame, lemma_of, merge
from reasoner.english.composition.numerals import numeral
from reasoner.english.syntax import Node
from reasoner.logic.symbols import AT_MOST, LESS, PLUS
from reasoner.logic.terms import Count, Equals, Term
from reasoner.logic.types import NUMBER

_COMPARING = {"more": "than", "fewer": "than", "less": "than", "many": "as"}


class _Parts(NamedTuple):
    verb: Node
    counted: Node
    word: Node
    standard: Node


def of_counts(node: Node, it: Term | None, frame: Frame) -> Term | None:
    """Compose a predicate whose object is compared in number, or give None if it is not."""
    if (parts := _parts(node)) is None:
        return None
    verb, counted, word, standard = parts
    twice = [n for host in (verb, counted) for n in host.all("advmod") if n.form == "twice"]
    verb, noun = verb.without(*twice), counted.without("nummod", *twice)

    def count(predicate: Node, subject: Term | None, kind: Node = noun) -> Term:
        each = frame.variable("x")
        inner = frame.but(gap=each, is_downward=True)
        gapped = predicate.adding(placeholder(counted))
        said = clauses.predicate(gapped, subject, inner)
        return Count(each, merge(descriptions.description(kind, each, inner), said))

    def compare(theirs: Term) -> Term:
        mine = count(verb, it)
        if word.form == "many":
            return AT_MOST(PLUS(theirs, theirs) if twice else theirs, mine)
        smaller, larger = (theirs, mine) if word.form == "more" else (mine, theirs)
        if size := counted.first("nummod"):
            gap = frame.variable("n", NUMBER)
            fits = numeral(size, frame).fits(gap)
            return merge(frame.box(gap), fits, Equals(larger, PLUS(smaller, gap)))
        return LESS(smaller, larger)

    if rival := standard.first("nsubj"):  # "than Bo did", "than Bo lost"
        other = verb if lemma_of(standard) in ("do", "have") else standard.without(rival, "mark")
        return nouns.argument(rival, frame).each(frame, lambda x: compare(count(other, x)))
    if descriptions.is_bare(standard):  # "more cats than dogs"
        return compare(count(verb, it, standard.without("case")))
    return nouns.argument(standard, frame).each(frame, lambda x: compare(count(verb, x)))


def of_amounts(node: Node, it: Term | None, frame: Frame) -> Term | None:
    """Compose "earns more than Bo", or give None if the predicate is not like that."""
    word = next((n for n in node.all("obj", "advmod") if n.form in ("more", "less")), None)
    if word is None or it is None:
        return None
    standards = [n for host in (node, word) for n in host.children if n.forms("case") == ["than"]]
    others = [*node.without(word, "aux", *standards).children, *word.without(*standards).children]
    if (
        len(standards) != 1
        or others
        or standards[0].kind not in ("NAME", "PRONOUN", "NOUN", "NOUNS")
    ):
        return None
    amount = vocabulary.degree(f"{lemma_of(node)} ({frame.tense})")

    def compare(other: Term) -> Term:
        smaller, larger = (other, it) if word.form == "more" else (it, other)
        return LESS(amount(smaller), amount(larger))

    return nouns.argument(standards[0], frame).each(frame, compare)


def _parts(node: Node) -> _Parts | None:
    counted = node.first("obj")
    if counted is None or counted.kind != "NOUNS":
        return None
    word = next((n for n in counted.all("amod", "det", "advmod") if n.form in _COMPARING), None)
    if word is None:
        return None
    for host in (counted, node):
        for standard in host.all("nmod", "obl", "acl", "advcl"):
            if standard.forms("case", "mark") == [_COMPARING[word.form]]:
                softeners = [each for each in counted.all("advmod") if each.form == "as"]
                if word.form == "many" and not softeners and "as" not in word.forms("advmod"):
                    return None
                rest = counted.without(word, standard, *softeners)
                return _Parts(node.without(counted, standard), rest, word, standard)
    return None
