"""What can be no set or instance, and which pairs cannot be linked."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from reasoner.discourse.instances import kinds
from reasoner.discourse.instances.phrases import Phrase
from reasoner.discourse.instances.words import words
from reasoner.english.parsing.lexicon import lexicon
from reasoner.english.syntax import Node
from reasoner.english.words import animacy, wordnet
from reasoner.english.words.morphology import lemma

_LONGEST_CONNECTIVE = 4
_RANKS = ("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_MOST_DIGITS = 30


def is_candidate(phrase: Phrase) -> bool:
    """Whether it refers to something in particular, and is not just said of another phrase."""
    node, own = phrase.node, phrase.own
    marks = {node.form, *own.forms("det", "predet", "preconj", "advmod")}
    if node.role in ("conj", "partner") or node.first("partner"):
        marks |= {*node.forms("cc", "preconj")}
    is_amount = node.form in words("amounts") and "of" in _prepositions(own)
    if node.form == "most" and "the" in marks:
        return False
    return not (
        phrase.is_predicate
        or phrase.role == "appos"
        or node.form in words("impersonal")
        or marks & (words("negative") | words("unspecific"))
        or (is_amount and not phrase.conjuncts)
        or _is_generic_singular(phrase)
        or _is_idiom(phrase)
    )


def _prepositions(node: Node) -> set[str]:
    return {form for each in node.all("nmod") for form in each.forms("case")}


def _is_generic_singular(phrase: Phrase) -> bool:
    """Tell "the typical saver" and "a saver should", which are about nobody in particular."""
    if phrase.text.lower() == "one" and phrase.role == "nsubj":
        return bool({"can", "cannot", "might", "must", "should"} & {*phrase.clause.forms("aux")})
    if phrase.is_plural or phrase.tag != "NN":
        return False
    if phrase.modifiers & words("typical"):
        return True
    return bool(phrase.modifiers & {"a", "an"}) and _is_timeless_subject(phrase)


def _is_timeless_subject(phrase: Phrase) -> bool:
    verb = phrase.clause.first("aux", "passive", "cop") or phrase.clause
    is_timeless = verb.word.tag in ("VBZ", "MD") and verb.form not in ("has", "will", "says")
    is_under_way = phrase.clause.word.tag == "VBG"
    return phrase.role == "nsubj" and is_timeless and not is_under_way and not phrase.is_headless


def _stands_for_the_kind(whole: Phrase, item: Phrase) -> bool:
    """Tell "the cautious investor keeps cash" after "investors"."""
    is_bare = not whole.own.first("det", "nummod", "poss")
    is_plain = "the" in item.modifiers and not item.own.first("nmod", "appos", "compound")
    is_ranked = any(each.word.tag in ("JJR", "JJS") for each in item.own.all("amod"))
    is_same = item.lemma == whole.lemma and not item.is_plural
    return is_bare and is_plain and is_same and not is_ranked and _is_timeless_subject(item)


def _is_idiom(phrase: Phrase) -> bool:
    """Whether WordNet lists it with its verb, as in "spill the beans"."""
    verb = phrase.governor
    if not verb or phrase.role not in ("obj", "obl") or not verb.word.tag.startswith("V"):
        return False
    parts = (lemma(verb.form, verb.word.tag), phrase.marker, *phrase.own.forms("det"))
    return bool(wordnet.senses(" ".join(filter(None, (*parts, phrase.node.form))), "v"))


def is_excluded(whole: Phrase, item: Phrase) -> bool:
    """Whether a link that no construction states is ruled out."""
    is_later = item.place > whole.place
    return (
        whole.contains(item)
        or item.contains(whole)
        or whole.node.form in ("we", "us")
        or item.node.form in ("we", "us", "they", "them", *words("whole"))
        or _is_complement(item if is_later else whole, whole)
        or _is_counted_after(whole, item)
        or _may_corefer(whole, item)
        or _are_disjoint(whole, item)
        or _are_contrasted(whole, item)
        or _stands_for_the_kind(whole, item)
    )


def _is_complement(later: Phrase, whole: Phrase) -> bool:
    """What came before is left out of "other yards", but "the other" of two is one of them."""
    is_one_of_two = not later.is_plural and later.is_definite and count_of(whole) == 2
    return bool({later.node.form, *later.modifiers} & words("other")) and not is_one_of_two


def _is_counted_after(whole: Phrase, item: Phrase) -> bool:
    """Tell "a third" after two, and "the fourth pump" after three."""
    marks = {item.node.form, *item.own.forms("amod")}
    return any(
        not item.is_definite or rank > (count_of(whole) or rank)
        for rank, word in enumerate(_RANKS, start=2)
        if word in marks
    )


def count_of(phrase: Phrase) -> int | None:
    if phrase.conjuncts:
        is_listed = not any(each.is_plural for each in phrase.conjuncts)
        return len(phrase.conjuncts) if is_listed else None
    numeral = phrase.node if phrase.tag == "CD" else phrase.own.first("nummod")
    if not numeral or numeral.first("compound", "advmod", "conj"):
        return None
    digits = numeral.form.replace(",", "")
    return int(digits[:_MOST_DIGITS]) if digits.isdecimal() else lexicon().numbers.get(digits)


def _may_corefer(whole: Phrase, item: Phrase) -> bool:
    if not item.is_plural:
        return False
    size, part = count_of(whole), count_of(item)
    if size and part:
        return part >= size
    is_narrower = kinds.is_kind_of(item.lemma, whole.lemma) or item.is_headless or item.conjuncts
    if item.modifiers & {"these", "those", "both", "all"}:
        return not item.own.first("relcl", "acl", "nmod")
    is_quantified = item.is_counted or item.modifiers & words("portions")
    return not (is_narrower or is_quantified or restrictions(item) - restrictions(whole))


def restrictions(phrase: Phrase) -> set[str]:
    """The heads of what narrows its noun down."""
    own = phrase.own.all("amod", "compound", "nmod", "relcl", "acl")
    return {each.form for each in own} - words("portions")


def _are_disjoint(whole: Phrase, item: Phrase) -> bool:
    """Tell "rural hospitals" from "urban hospitals", and "banks in Oslo" from "a bank in Rome"."""
    if {animacy.gender_of_noun(each.lemma) for each in (whole, item)} == {"he", "she"}:
        return True
    ours, theirs = ({*each.own.forms("amod", "compound")} for each in (whole, item))
    if any(kinds.are_alternatives(a, b) for a in ours - theirs for b in theirs - ours):
        return True
    first, second = (dict(_named_modifiers(each)) for each in (whole, item))
    differ = any(first[slot] != second[slot] for slot in first.keys() & second.keys())
    return differ and whole.lemma == item.lemma


def _named_modifiers(phrase: Phrase) -> Iterator[tuple[str, str]]:
    for each in phrase.own.all("compound", "nmod", "poss"):
        if each.word.tag.startswith("NNP"):
            yield " ".join(each.forms("case")), each.form


def _are_contrasted(whole: Phrase, item: Phrase) -> bool:
    """Whether the item is set against the set, by a connective or by a denial of the same verb."""
    first, second = sorted((whole, item), key=lambda each: each.place)
    if first.clause is second.clause:
        return bool({first.marker, second.marker} & words("contrast"))
    signs = connectives(second) | (connectives(first) if first.tree is second.tree else set())
    verbs = {lemma(each.clause.form, each.clause.word.tag) for each in (first, second)}
    if len(verbs) == 2 and kinds.are_opposites(*sorted(verbs)):
        return True
    if item.is_headless:  # "Five boats sailed, but two sank" still speaks of two of the five
        return False
    is_qualified = bool(whole.modifiers & {"most", "many", "some"})
    if signs & words("contrast") or ("while" in signs and is_qualified):
        return not (whole.is_definite and whole.is_counted)
    is_elided = second.clause.form in ("did", "does", "do", "was", "were", "has", "have", "had")
    return (len(verbs) == 1 or is_elided) and _is_denied(first) != _is_denied(second)


def _is_denied(phrase: Phrase) -> bool:
    return not {"not", "n't", "never"}.isdisjoint(phrase.clause.forms("advmod"))


@lru_cache(maxsize=1 << 10)
def connectives(phrase: Phrase) -> frozenset[str]:
    """The short adjuncts and conjunctions of a phrase and of all that it is in."""
    return frozenset[str]().union(*map(connectives_of, (*phrase.above, phrase.node)))


def connectives_of(node: Node) -> frozenset[str]:
    return frozenset(
        child.spelling
        for child in node.all("advmod", "cc", "mark", "obl", "nmod", "discourse", "gap", "case")
        if len(child.words) <= _LONGEST_CONNECTIVE
    )
