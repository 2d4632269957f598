"""Members and subsets that a reader infers, in another clause or the next sentence."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from reasoner.discourse.instances import kinds
from reasoner.discourse.instances.constructions import Instantiation, is_selective
from reasoner.discourse.instances.exclusions import (
    connectives,
    count_of,
    is_excluded,
    restrictions,
)
from reasoner.discourse.instances.phrases import Phrase
from reasoner.discourse.instances.words import words
from reasoner.english.meanings import unit
from reasoner.english.words.morphology import lemma

_CORE = ("nsubj", "obj")


def inferred(item: Phrase, near: Sequence[Phrase]) -> Iterator[Instantiation]:
    """Find an item's sets among the candidates of its own and the adjacent sentences."""
    sets = [
        each
        for each in near
        if each.is_plural and each.clause is not item.clause and not _is_measure(each)
        if not is_excluded(each, item)
    ]
    if _is_measure(item):
        return
    if rivals := antecedents(item, sets):
        rule = "ellipsis" if item.is_headless else "comparison"
        yield Instantiation(max(rivals, key=_salience), item, rule)
        return
    for whole in sets:
        if found := _rule(whole, item, near):
            yield Instantiation(whole, item, found)


def _is_measure(phrase: Phrase) -> bool:
    return phrase.tag == "$" or (phrase.tag in ("NN", "NNS") and bool(unit(phrase.lemma)))


def antecedents(item: Phrase, sets: Sequence[Phrase]) -> list[Phrase]:
    """The earlier sets that "two", "the largest" or "the taller man" may be picked from."""
    source = next((each for each in item.own.all("nmod") if "of" in each.forms("case")), None)
    if source and source.form not in ("them", "these", "those"):
        return []
    earlier = [each for each in sets if each.place < item.place and each.tag != "PRP"]
    if item.is_headless:
        is_figure = item.tag == "CD" and (item.role != "nsubj" and not item.node.form.isalpha())
        is_part = item.tag == "CD" or is_selective(item) or item.is_definite
        is_part = is_part or item.node.form in {"one", "ones", "those", *words("portions")}
        return earlier if is_part and not is_figure and item.role in _CORE else []
    if (is_selective(item) or "other" in item.modifiers) and "the" in item.modifiers:
        return [each for each in earlier if _can_be_called(each, item)]
    return []


def _can_be_called(whole: Phrase, item: Phrase) -> bool:
    is_broader = kinds.is_kind_of(whole.lemma, item.lemma)
    return is_broader or fits(item.lemma, whole) or _are_people(whole, item)


def _salience(whole: Phrase) -> tuple[bool, bool, bool, int, int]:
    is_sized = whole.is_counted or bool(count_of(whole))
    is_core = whole.role in _CORE
    return is_core, is_sized, bool(whole.conjuncts), whole.sentence, -whole.node.position


def _are_people(*phrases: Phrase) -> bool:
    return all("person" in kinds.categories(each) for each in phrases)


def fits(noun: str, whole: Phrase) -> bool:
    compounds = (f"{each} {whole.lemma}" for each in whole.own.forms("amod", "compound"))
    return noun == whole.lemma or any(kinds.is_kind_of(noun, e) for e in (whole.lemma, *compounds))


def _rule(whole: Phrase, item: Phrase, near: Sequence[Phrase]) -> str | None:
    if whole.conjuncts:
        names = {kinds.name_of(each) for each in whole.conjuncts if each.is_name}
        is_repeated = item.is_name and any(_shortens(kinds.name_of(item), n) for n in names)
        return "conjunct" if is_repeated and not item.conjuncts else None
    if whole.tag == "PRP" or whole.is_headless:
        return None
    if item.conjuncts:
        rules = [_rule(whole, each, near) for each in item.conjuncts]
        return rules[0] if all(rules) else None
    if described := kinds.descriptions(item):
        is_fit = any(fits(e, whole) or kinds.are_synonyms(e, whole.lemma) for e in described)
        if is_fit or item.is_name:
            return "apposition" if is_fit else None
    if item.is_name or item.tag == "PRP":
        return _rule_for_a_name(whole, item, near)
    is_cataphoric = item.role == "nsubj" and _is_identified(whole)
    if item.role not in _CORE or (item.place < whole.place and not is_cataphoric):
        return None
    if item.lemma == whole.lemma:
        is_narrowed = restrictions(item) and not (item.is_definite and whole.is_definite)
        is_part = item.is_counted or item.modifiers & words("portions") or is_narrowed
        is_single = not item.is_plural and (restrictions(item) or not item.is_definite)
        return "same noun" if is_part or is_single else None
    if kinds.is_kind_of(item.lemma, whole.lemma):
        return "hyponym"
    is_akin = kinds.is_kind_of(whole.lemma, item.lemma) or kinds.are_synonyms(
        whole.lemma, item.lemma
    )
    is_akin = is_akin or {whole.lemma, item.lemma} <= words("securities")
    is_owned = any(each.word.tag.startswith("NNP") for each in item.own.all("nmod", "poss"))
    if is_akin and is_owned and not item.is_plural and item.role == whole.role == "nsubj":
        return "synonym"
    return "example" if is_example(item) and _agree(whole, item) else None


def _shortens(short: str, name: str) -> bool:
    return short in (name, name.split()[0], name.split()[-1])


def _rule_for_a_name(whole: Phrase, item: Phrase, near: Sequence[Phrase]) -> str | None:
    name = kinds.name_of(item).lower()
    is_subject, theirs = item.role == "nsubj", kinds.categories(item)
    if item.place < whole.place and not (is_subject and _is_identified(whole)):
        return None
    if whole.lemma in words("states"):
        if kinds.is_kind_of(name, "country") and (is_subject or whole.lemma != "government"):
            return "known instance"
        if is_subject and kinds.is_capital(item):
            return "metonymy"
    if theirs == ("location",) and is_subject and kinds.is_human_act(item.clause):
        return None  # it stands for the people there
    last = lemma(name.rpartition(" ")[2], "NNS")
    if fits(name, whole) or (" " in name and last == whole.lemma):
        return "known instance"
    if whole.lemma in words("securities") and is_subject and whole.role == "nsubj":
        return "metonymy" if "group" in theirs and not kinds.is_human_act(item.clause) else None
    if not is_subject or not _agree(whole, item):
        return None
    if is_example(item):
        return "example"
    # A name that stands beside the set in its own clause is someone else.
    beside = (each for each in near if each.clause is whole.clause and each.is_name)
    if item.tag == "PRP":
        if item.node.form != "i" and any(map(_are_people, beside)):
            return None
    elif any(_shortens(kinds.name_of(item), kinds.name_of(each)) for each in beside):
        return None
    is_classified = item.clause.first("cop") and item.clause.word.tag.startswith("NN")
    if any(each.role in ("ccomp", "relcl", "acl") for each in whole.above):
        return None  # the set is not what its sentence is about
    is_topic = whole.role == "nsubj" or (whole.role == "obj" and whole.is_counted)
    is_in_order = whole.place < item.place or item.is_name
    return "parallel" if is_topic and is_in_order and not is_classified else None


def _is_identified(whole: Phrase) -> bool:
    """Whether it can take in something that was mentioned before it."""
    if {"its", "his", "her"} & {*whole.own.forms("poss")}:
        return False  # a firm is not one of its rivals
    return whole.is_definite or bool(whole.own.first("relcl", "acl"))


def is_example(item: Phrase) -> bool:
    return item.role == "nsubj" and bool(connectives(item) & words("example"))


def _agree(whole: Phrase, item: Phrase) -> bool:
    ours, theirs = {*kinds.categories(whole)}, {*kinds.categories(item)}
    if kinds.categories(whole)[:1] == ("location",):
        ours = {"location"}
    if "person" in ours and kinds.can_be_firm(whole.lemma):
        ours.add("group")
    if is_example(item):
        return bool(ours & theirs) or (item.is_name and len(theirs) > 1)
    return bool(ours & theirs & {"person", "group"})
