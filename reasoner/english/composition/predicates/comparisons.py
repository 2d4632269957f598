"""Comparing what two subjects do: "won more prizes than Bo", "runs faster than Bo"."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from reasoner.english import vocabulary
from reasoner.english.composition.fillers import placeholder
from reasoner.english.composition.frame import Frame, merge
from reasoner.english.composition.nodes import is_a, lemma_of
from reasoner.english.composition.noun_phrases import descriptions, nouns
from reasoner.english.composition.noun_phrases.numerals import numeral
from reasoner.english.composition.predicates import clauses
from reasoner.english.composition.readings import guessing
from reasoner.english.syntax import Node
from reasoner.english.words.morphology import lemma
from reasoner.logic.symbols import AT_MOST, LESS, PLUS
from reasoner.logic.terms import Constant, Count, Equals, Implies, Term
from reasoner.logic.types import NUMBER

_COMPARING = {"more": "than", "fewer": "than", "less": "than", "many": "as"}


class _Parts(NamedTuple):
    verb: Node
    counted: Node
    word: Node
    standard: Node


def compared(node: Node, it: Term | None, frame: Frame) -> Term | None:
    """Compose a predicate that holds a comparison, or give None if it has none."""
    ways = (_of_counts, _of_amounts, _of_manners, _of_objects)
    return next(filter(None, (way(node, it, frame) for way in ways)), None)


def _of_counts(node: Node, it: Term | None, frame: Frame) -> Term | None:
    """Compose a predicate whose object is compared in number, or give None if it is not."""
    if (parts := _parts(node)) is None:
        return None
    verb, counted, word, standard = parts
    twice = [n for host in (verb, counted, word) for n in host.all("advmod") if n.form == "twice"]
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


def _of_amounts(node: Node, it: Term | None, frame: Frame) -> Term | None:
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


def _of_manners(node: Node, it: Term | None, frame: Frame) -> Term | None:
    """Compose "runs faster than Bo" and "runs as fast as Bo does"."""
    if it is None:
        return None
    for adverb in node.all("advmod"):
        words = adverb.forms("advmod")
        marker = "as" if words == ["as"] else "than"
        is_compared = adverb.word.tag == "RBR" or words in (["as"], ["more"])
        found = _standard((adverb, node), marker) if is_compared else None
        if found is None or is_a(adverb, "not_of_manner"):
            continue
        standard, rival = found
        plain = node.without(adverb, standard)
        quality = lemma(adverb.form, "JJR") if adverb.word.tag == "RBR" else adverb.form
        rest = " ".join(w.form for each in plain.without("aux").children for w in each.words)
        degree = vocabulary.degree(
            " ".join(f"{lemma_of(node)} {rest} {quality} ({frame.tense})".split())
        )
        sign = AT_MOST if marker == "as" else LESS
        exceeds = nouns.argument(rival, frame).each(frame, partial(_ranked, sign, degree, it))
        return merge(clauses.predicate(plain, it, frame), exceeds)
    return None


def _ranked(sign: Term, degree: Term, higher: Term, lower: Term) -> Term:
    return sign(degree(lower), degree(higher))


def _of_objects(node: Node, it: Term | None, frame: Frame) -> Term | None:
    """Compose "has a richer client than Bo has", which "than Bo" alone may also mean."""
    direct = node.first("obj")
    if not direct or not it or direct.forms("det") not in (["a"], ["an"]):
        return None
    graded = (
        n for n in direct.all("amod") if n.kind == "COMPARATIVE" or "more" in n.forms("advmod")
    )
    if not (adjective := next(graded, None)) or not (
        found := _standard((adjective, direct, node), "than")
    ):
        return None
    standard, rival = found
    kind, verb = direct.without(adjective, standard), node.without(direct, standard)
    is_bare_name = rival.kind == "NAME" and not rival.first("det") and isinstance(it, Constant)
    if not standard.first("nsubj") and not is_bare_name:
        return None
    degree = vocabulary.degree(lemma(adjective.form, adjective.word.tag))

    def has(subject: Term, thing: Term) -> Term:
        said = clauses.predicate(verb.adding(placeholder(direct)), subject, frame.but(gap=thing))
        return merge(descriptions.description(kind, thing, frame), said)

    def outdoes(mine: Term, other: Term) -> Term:
        theirs = frame.variable("x")
        each = Implies(
            merge(frame.box(theirs), has(other, theirs)), _ranked(LESS, degree, mine, theirs)
        )
        return merge(frame.some(partial(has, other)), each)

    def beside(compare: Callable[[Term, Term], Term]) -> Term:
        rivals = nouns.argument(rival, frame)
        return frame.some(lambda x: merge(has(it, x), rivals.each(frame, partial(compare, x))))

    if standard.first("nsubj"):
        return beside(outdoes)
    words = frame.tree.phrase(standard)
    readings = {
        f'"{words}" compares two subjects': beside(outdoes),
        f'"{words}" compares two objects': beside(partial(_ranked, LESS, degree)),
    }
    return guessing(frame, readings, frame.some(partial(has, it)) if frame.is_affirmed else None)


def _standard(hosts: Sequence[Node], marker: str) -> tuple[Node, Node] | None:
    """Find "than Bo" or "than Bo does", and Bo in it."""
    for standard in (each for host in hosts for each in host.children):
        is_phrase = standard.forms("case") == [marker] and not standard.first("nummod", "nmod")
        if is_phrase and standard.word.tag.startswith(("NN", "PRP")):
            return standard, standard.without("case")
        is_clause = standard.forms("mark") == [marker] and lemma_of(standard) in ("do", "have")
        if is_clause and [each.role for each in standard.children] == ["mark", "nsubj"]:
            return standard, standard.children[1]
    return None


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
