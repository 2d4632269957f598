"""Parts of a set that no numeral gives: "a third of", "all but two of", "the rest of"."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from reasoner.english import meanings, vocabulary
from reasoner.english.composition.frame import Frame, Property, merge
from reasoner.english.composition.nodes import is_a, lemma_of
from reasoner.english.composition.noun_phrases import descriptions, group_mentions, nouns
from reasoner.english.composition.noun_phrases.arguments import Argument
from reasoner.english.composition.noun_phrases.numerals import numeral
from reasoner.english.mentions import Kind
from reasoner.english.syntax import Node
from reasoner.english.words import animacy, wordnet
from reasoner.english.words.morphology import lemma
from reasoner.logic.symbols import AT_MOST, LESS, MEMBER, PLUS, TIMES
from reasoner.logic.terms import TRUE, Count, Equals, Implies, Not, Number, Or, Term

if TYPE_CHECKING:
    from reasoner.english.composition.noun_phrases.determiners import Phrase

_DENOMINATORS = {"third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7}
_DENOMINATORS |= {"eighth": 8, "ninth": 9, "tenth": 10, "percent": 100, "per cent": 100, "%": 100}


def part(phrase: Phrase) -> Argument | None:
    """Compose a phrase that is one of these parts, or give None."""
    node, frame = phrase.node, phrase.frame
    if (whole := group_mentions.whole_of(node)) is None or descriptions.partitive_whole(node):
        return None
    outer, rest = nouns.argument(whole, frame), node.without(whole)
    if not outer.is_group:
        return None
    if is_a(node, "fractions"):
        return _fraction(rest, outer, frame)
    is_group = is_plural_complement(node)
    if node.forms("det") != ["the"] or node.first("nummod"):
        return None
    anchor = phrase.anchor(Kind.DEFINITE, is_plural=is_group, is_group=is_group)
    entry = meanings.entry("groups" if is_group else "determiners", "the", anchor)

    def within(group: Term, scope: Property) -> Term:
        def described(it: Term) -> Term:
            if group_mentions.is_complement(node):
                return merge(MEMBER(it, group), left_over(rest, it, frame))
            return _foremost(rest, it, group, frame)

        return phrase.binder(entry, described)(scope)

    return Argument(lambda scope: outer.bind(lambda group: within(group, scope)), is_group)


def ranked_among(node: Node, it: Term, frame: Frame) -> Term | None:
    """Compose the predicate of "Acme is the largest of the five firms"."""
    is_ranked = node.kind == "SUPERLATIVE" or "most" in node.forms("advmod")
    whole = group_mentions.whole_of(node) if is_ranked and not node.first("case") else None
    if whole is None or not (outer := nouns.argument(whole, frame)).is_group:
        return None
    return outer.bind(lambda group: _foremost(node.without(whole), it, group, frame))


def _foremost(rank: Node, it: Term, group: Term, frame: Frame) -> Term:
    """Say that a thing is "the oldest" of a group: it is a member, and older than the others."""
    extras = [each for each in rank.children if each.role not in ("det", "case", "cc")]
    if extras and [each.form for each in extras] != ["most"]:
        raise frame.refusal(extras[0])
    quality = lemma(rank.form, rank.word.tag) if rank.kind == "SUPERLATIVE" else rank.form
    degree, rival = frame.degree(quality), frame.variable("x")
    others = merge(frame.box(rival), MEMBER(rival, group), Not(Equals(rival, it)))
    return merge(MEMBER(it, group), Implies(others, LESS(degree(rival), degree(it))))


def is_plural_complement(node: Node) -> bool:
    if not group_mentions.is_complement(node):
        return False
    is_several = (group_mentions.size_of(node) or 0) > 1 or node.form in ("rest", "remainder")
    return is_several or descriptions.is_plural(node)


def left_over(node: Node, it: Term, frame: Frame) -> Term:
    """Describe a member of a complement. "Other", "remaining" and "rest" say the same."""
    plain = group_mentions.without_remainder(node)
    kind = TRUE if plain.form == "other" else descriptions.description(plain, it, frame)
    return merge(vocabulary.adjective("other")(it), kind)


def _fraction(node: Node, outer: Argument, frame: Frame) -> Argument | None:
    """A plain fraction is a least share, to within a member: a third of 100 may be 33."""
    size = node.first("nummod")
    if size is None and node.forms("det") not in (["a"], ["one"]):
        return None
    size = size or Node(replace(node.word, text="1", category="NUMBER"))
    bounds = [replace(n, word=replace(n.word, category="BOUND")) for n in node.all("advmod")]
    for extra in node.without("nummod", "det", "case", "cc", "advmod").children:
        raise frame.refusal(extra)
    number = numeral(size.adding(*bounds), frame)
    share = Number(number.value / _DENOMINATORS[lemma_of(node)])
    if number.bound is not None and number.bound not in meanings.table("bounds"):
        return None

    def holds(group: Term, scope: Property) -> Term:
        x, y = frame.variable("x"), frame.variable("x")
        some = Count(x, merge(MEMBER(x, group), scope(x)))
        mark = TIMES(share, Count(y, MEMBER(y, group)))
        if number.bound is None:
            return LESS(mark, PLUS(some, Number(Fraction(1))))
        if number.bound in ("only", "just"):
            one = Number(Fraction(1))
            return merge(LESS(mark, PLUS(some, one)), AT_MOST(some, PLUS(mark, one)))
        return meanings.entry("bounds", number.bound)(mark)(some)

    return Argument(
        lambda scope: outer.bind(lambda group: holds(group, scope)),
        is_witnessed=False,
        is_negative=not number.introduces_a_group,
    )


def all_but(exception: Node, node: Node, role: str, frame: Frame) -> Argument | None:
    """Compose "all but two of the pumps": two of them did not, and the others did."""
    if node.form != "all" or group_mentions.size_of(exception) is None or exception.first("det"):
        return None
    whole = descriptions.partitive_whole(exception) or descriptions.partitive_whole(node)
    few = exception.without("case")
    if whole is None:
        if exception.kind == "NUMBER":
            whole = Node(replace(node.word, text="them", category="PRONOUN", tag="PRP"), "nmod")
        else:  # "all but two pumps"
            the = Node(replace(node.word, text="the", category="DETERMINER"), "det")
            plural = replace(few.word, category="NOUNS", tag="NNS")
            whole = Node(plural, "nmod", few.without("nummod").children).adding(the)
            few = few.all("nummod")[0]
    outer = nouns.argument(whole, frame)
    if not outer.is_group:
        return None
    few = few.without(whole).as_role(role)
    # The exceptions are not what the clause is said of.
    left_out = nouns.argument(few, frame.but(clause=-1))

    def said(group: Term, them: Term, scope: Property) -> Term:
        def is_excepted(x: Term) -> Term:
            return MEMBER(x, them) if left_out.is_group else Equals(x, them)

        def fails(x: Term) -> Term:
            return merge(MEMBER(x, group), Not(scope(x)))

        others = frame.each(group, lambda x: Or((is_excepted(x), scope(x))))
        return merge(frame.each(them, fails) if left_out.is_group else fails(them), others)

    def as_count(group: Term, scope: Property) -> Term:
        x = frame.variable("x")
        size = Number(Fraction(group_mentions.size_of(exception) or 0))
        return Equals(Count(x, merge(MEMBER(x, group), Not(scope(x)))), size)

    def bind(scope: Property) -> Term:
        if not frame.is_affirmed:
            return outer.bind(lambda group: as_count(group, scope))
        return outer.bind(lambda group: left_out.bind(lambda them: said(group, them, scope)))

    return Argument(bind, is_witnessed=False, is_negative=True)


def like_the_others(conjuncts: Sequence[Node], frame: Frame) -> list[Term]:
    """In "Norvik and three other yards", Norvik is a yard, though not one of the three."""
    *firsts, last = conjuncts
    if not frame.is_affirmed or "other" not in last.forms("amod") or last.kind != "NOUNS":
        return []
    names = filter(None, (descriptions.constant_for(each, frame) for each in firsts))
    return [vocabulary.noun(lemma_of(last))(name) for name in names]


def is_a_class(node: Node) -> bool:
    """Whether to be "among" these is to be one of them. A house among the trees is no tree."""
    is_picked_out = node.first("nummod", "relcl", "acl") or node.kind in ("NUMBER", "PRONOUN")
    is_ranked = any(
        n.kind in ("SUPERLATIVE", "VERB") or n.form.endswith("ed") for n in node.all("amod")
    )
    is_said = node.first("cop") is not None or node.role != "nmod"
    usual = wordnet.senses(lemma_of(node), "n")[:1]
    are_people = animacy.must_be_person(lemma_of(node)) or (
        bool(node.first("poss", "nmod")) and any(n.category == "noun.person" for n in usual)
    )
    return is_said and bool(is_picked_out or is_ranked or are_people)
