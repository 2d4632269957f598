"""Adjectives: plain, graded, compared and measured."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction

from reasoner.english import meanings, vocabulary
from reasoner.english.composition.coordination import conjuncts, connective, join
from reasoner.english.composition.frame import Frame, merge
from reasoner.english.composition.nodes import is_a, is_verb, lemma_of
from reasoner.english.composition.noun_phrases import descriptions, nouns
from reasoner.english.composition.noun_phrases.numerals import numeral
from reasoner.english.composition.predicates import clauses, complements
from reasoner.english.meanings import Unit
from reasoner.english.syntax import Node
from reasoner.english.words import animacy, wordnet
from reasoner.english.words.morphology import lemma
from reasoner.english.words.roles import qualifies_role
from reasoner.english.words.time_nouns import can_be_time_or_quantity
from reasoner.logic.symbols import AT_MOST, LESS, MINUS, PLUS
from reasoner.logic.terms import TRUE, Constant, Equals, Implies, Not, Number, Term
from reasoner.logic.types import NUMBER

_Comparison = Callable[[Term, Term], Term]


def attributive(node: Node, it: Term, noun: str | None, frame: Frame) -> Term:
    if node.first("conj"):
        return join(node, [attributive(each, it, noun, frame) for each in conjuncts(node)], frame)
    if is_verb(node) and not node.first("compound"):
        return clauses.noun_clause(node, it, frame)
    is_relative = node.kind == "ADJECTIVE" and (
        is_a(node, "relative") or qualifies_role(node.form, noun or "thing")
    )
    if noun and (is_relative or any(_marker(each) == "than" for each in node.children)):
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
    if compared := _comparison(node, it, frame, among):
        return compared
    adverbs = [each for each in node.all("advmod") if not is_a(each, "empty")]
    base = " ".join([*(w.form for n in node.all("compound") for w in n.words), node.form])
    graded = " ".join([*(word.form for each in adverbs for word in each.words), base])
    is_weakened = any(is_a(n, kind) for n in adverbs for kind in ("hedging", "seldom", "comparing"))
    names = [graded] if is_weakened else dict.fromkeys([base, graded])
    said = [vocabulary.adjective(f"{name} for {among}" if among else name)(it) for name in names]
    rest = node.without("advmod", "compound", "case", "mark", "cc")
    if not rest.children:
        return merge(*said)
    # "Eligible for a sabbatical" is a state with participants, and does not say "eligible".
    return complements.state(rest, vocabulary.verb(f"be {graded}"), it, frame)


def superlative(node: Node, it: Term, noun: Node, frame: Frame) -> Term:
    degree, rival = frame.degree(_positive(node)), frame.variable("x")
    kind = descriptions.description(noun.without("appos"), rival, frame)
    others = merge(frame.box(rival), kind, Not(Equals(rival, it)))
    return Implies(others, LESS(degree(rival), degree(it)))


def _positive(node: Node) -> str:
    return lemma(node.form, node.word.tag) if node.kind != "ADJECTIVE" else node.form


def _comparison(node: Node, it: Term, frame: Frame, among: str | None) -> Term | None:
    adverbs, measure = node.forms("advmod"), node.first("unmarked")
    standard = next((n for n in node.all("obl", "advcl") if _marker(n) in ("than", "as")), None)
    if standard is None:
        if measure and is_a(measure, "vague_amounts"):
            return vocabulary.adjective(f"a {measure.form} {node.form}")(it)
        return _measured(measure, node, frame, lambda by, n: Equals(by(it), n)) if measure else None
    if _marker(standard) == "as" and not {"as", "so"} & {*adverbs}:
        return None
    for extra in node.without(standard, measure, "case").children:
        if extra.role != "advmod" or is_a(extra, "hedging") or extra.form in ("twice", "half"):
            raise frame.refusal(extra)

    def compare(mine: Term, theirs: Term) -> Term:
        if _marker(standard) == "as":
            return AT_MOST(theirs, mine)
        return LESS(mine, theirs) if "less" in adverbs else LESS(theirs, mine)

    rival = standard
    if standard.role == "advcl":  # "than Bo is"
        if lemma_of(standard) not in ("be", "do") or not standard.first("nsubj"):
            raise frame.refusal(standard)
        rival = standard.all("nsubj")[0]
    quality = _positive(node)
    degree = frame.degree(quality)
    if rival.kind == "NUMBER" or (rival.first("nummod") and _unit(rival)):
        by_number = _measured(rival, node, frame, lambda scale, n: compare(scale(it), n))
        if not frame.is_affirmed or quality in meanings.table("measured") or rival.kind == "NUMBER":
            return by_number
        # No table says how knots measure speed, but "20 knots" has its place on the scale.
        mark = Constant(frame.tree.phrase(rival.without("case")))
        return merge(by_number, compare(degree(it), degree(mark)))
    if among and quality in meanings.word_class("evaluative"):  # a better singer need not be better
        degree = frame.degree(f"{quality} for {among}")

    def exceeds(other: Term) -> Term:
        if measure and not is_a(measure, "vague_amounts"):
            return _measured(measure, node, frame, lambda by, n: Equals(by(it), PLUS(by(other), n)))
        is_alike = vocabulary.noun(among)(other) if among and frame.is_affirmed else TRUE
        return merge(compare(degree(it), degree(other)), is_alike)

    # Who is taller than Bo or Ann is taller than each.
    is_any = rival.first("conj") and connective(rival) == "or" and not rival.first("preconj")
    rivals = (each.as_role("nsubj") for each in (conjuncts(rival) if is_any else [rival]))
    return merge(*(nouns.argument(n, frame.but(clause=-1)).each(frame, exceeds) for n in rivals))


def _unit(node: Node) -> Unit | None:
    """A noun that the table lacks is a dimension of its own, if it can be a unit at all."""
    word = lemma_of(node)
    is_unit = not wordnet.senses(word, "n") or can_be_time_or_quantity(word)
    is_unit &= not animacy.is_animate(word)
    return meanings.unit(word) or (Unit(word, Fraction(1)) if is_unit else None)


def _marker(node: Node) -> str:
    return " ".join(node.forms("case", "mark"))


def _measured(measure: Node, adjective: Node, frame: Frame, say: _Comparison) -> Term:
    """Say something of an adjective's scale, and of the number on it that a measure gives."""
    quality, unit = _positive(adjective), _unit(measure)
    if measure.kind == "NUMBER":  # "older than 80"
        unit = (
            meanings.unit("year") if quality in ("old", "young") else Unit("numbers", Fraction(1))
        )
    size = measure if measure.kind == "NUMBER" else measure.first("nummod")
    if not unit or not size:
        raise frame.refusal(measure, f'does not measure "{adjective.form}"')
    number = frame.variable("n", NUMBER)
    opposite = meanings.table("reversed_scales").get(quality)
    quality = opposite or quality
    is_own = meanings.table("measured").get(quality) == unit.dimension
    scale = frame.degree(quality if is_own else f"{quality} in {unit.dimension}")
    fits = numeral(size, frame, unit.size).fits(number)
    if opposite:
        zero = Number(Fraction(0))
        said = say(frame.abstract(lambda x: MINUS(zero, scale(x))), MINUS(zero, number))
    else:
        said = say(scale, number)
    return merge(frame.box(number), fits, said)
