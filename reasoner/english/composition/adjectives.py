"""Adjectives: plain, graded, compared and measured."""

from __future__ import annotations

from collections.abc import Callable

from reasoner.english import meanings, vocabulary
from reasoner.english.composition import clauses, complements, descriptions, nouns
from reasoner.english.composition.coordination import conjuncts, join
from reasoner.english.composition.frame import Frame, is_a, is_verb, lemma_of, merge
from reasoner.english.composition.numerals import numeral
from reasoner.english.morphology import lemma
from reasoner.english.syntax import Node
from reasoner.logic.symbols import AT_MOST, LESS, PLUS
from reasoner.logic.terms import Equals, Implies, Not, Term
from reasoner.logic.types import NUMBER

_Comparison = Callable[[Term, Term], Term]


def attributive(node: Node, it: Term, noun: str | None, frame: Frame) -> Term:
    if node.first("conj"):
        return join(node, [attributive(each, it, noun, frame) for each in conjuncts(node)], frame)
    if is_verb(node) and not node.first("compound"):
        return clauses.noun_clause(node, it, frame)
    if noun and node.kind == "ADJECTIVE" and is_a(node, "relative"):
        return predicative(node, it, frame, among=noun)
    return predicative(node, it, frame)


def predicative(node: Node, it: Term | None, frame: Frame, among: str | None = None) -> Term:
    """Say an adjective phrase of a thing, or of nothing: "it is likely that ..."."""
    if node.first("conj"):
        return join(node, [predicative(each, it, frame, among) for each in conjuncts(node)], frame)
    if negation := next((each for each in node.all("advmod") if is_a(each, "negating")), None):
        return Not(predicative(node.without(negation), it, frame, among))
    if node.first("xcomp", "ccomp", "csubj") or it is None:
        return complements.of_adjective(node, it, frame)
    if compared := _comparison(node, it, frame):
        return compared
    adverbs = [each for each in node.all("advmod") if not is_a(each, "empty")]
    base = " ".join([*(w.form for n in node.all("compound") for w in n.words), node.form])
    graded = " ".join([*(word.form for each in adverbs for word in each.words), base])
    is_weakened = any(is_a(n, "hedging") or is_a(n, "seldom") or n.form == "less" for n in adverbs)
    names = [graded] if is_weakened else dict.fromkeys([base, graded])
    said = [vocabulary.adjective(f"{name} for {among}" if among else name)(it) for name in names]
    rest = node.without("advmod", "compound", "case", "mark", "cc")
    if not rest.children:
        return merge(*said)
    # "Eligible for a sabbatical" is a state with participants, and does not say "eligible".
    return complements.state(rest, vocabulary.verb(f"be {graded}"), it, frame)


def superlative(node: Node, it: Term, noun: Node, frame: Frame) -> Term:
    degree, rival = vocabulary.degree(_positive(node)), frame.variable("x")
    kind = descriptions.description(noun.without("appos"), rival, frame)
    others = merge(frame.box(rival), kind, Not(Equals(rival, it)))
    return Implies(others, LESS(degree(rival), degree(it)))


def _positive(node: Node) -> str:
    return lemma(node.form, node.word.tag) if node.kind != "ADJECTIVE" else node.form


def _comparison(node: Node, it: Term, frame: Frame) -> Term | None:
    adverbs, degree = node.forms("advmod"), vocabulary.degree(_positive(node))
    standard = next(
        (n for n in node.all("obl", "advcl") if n.forms("case", "mark") in (["than"], ["as"])), None
    )
    measure = node.first("unmarked")
    if measure and not standard:
        return _measures(measure, node, frame, lambda fits: fits(degree(it)))
    if standard is None:
        return None
    if "as" in standard.forms("case", "mark"):
        if not {"as", "so"} & {*adverbs}:
            return None
        compare: _Comparison = lambda mine, theirs: AT_MOST(theirs, mine)  # noqa: E731
    elif "less" in adverbs:
        compare = LESS
    else:
        compare = lambda mine, theirs: LESS(theirs, mine)  # noqa: E731
    extras = [n for n in node.children if n is not standard and n is not measure]
    for extra in extras:
        if extra.role != "advmod" or is_a(extra, "hedging") or extra.form in ("twice", "half"):
            raise frame.refusal(extra)
    if standard.role == "advcl":  # "than Bo is"
        if standard.kind not in ("BE", "DO") or not (subject := standard.first("nsubj")):
            raise frame.refusal(standard)
        standard = subject
    if standard.first("nummod") and meanings.unit(lemma_of(standard)):
        number = frame.variable("n", NUMBER)
        return _measures(
            standard,
            node,
            frame,
            lambda fits: merge(frame.box(number), fits(number), compare(degree(it), number)),
        )

    def exceeds(other: Term) -> Term:
        if not measure:
            return compare(degree(it), degree(other))
        gap = frame.variable("n", NUMBER)
        sums = Equals(degree(it), PLUS(degree(other), gap))
        return _measures(measure, node, frame, lambda fits: merge(frame.box(gap), fits(gap), sums))

    rival = nouns.argument(standard.as_role("nsubj"), frame.but(clause=-1))
    return rival.each(frame, exceeds)


def _measures(measure: Node, adjective: Node, frame: Frame, say: Callable[[Term], Term]) -> Term:
    unit, size = meanings.unit(lemma_of(measure)), measure.first("nummod")
    if (
        not unit
        or not size
        or meanings.table("measured").get(_positive(adjective)) != unit.dimension
    ):
        raise frame.refusal(measure, f'does not measure "{adjective.form}"')
    return say(numeral(size, frame, unit.size).fits)
