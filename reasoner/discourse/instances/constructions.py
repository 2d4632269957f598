"""Members and subsets that a construction states."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reasoner.discourse.instances.exclusions import connectives, count_of, is_candidate
from reasoner.discourse.instances.phrases import Phrase
from reasoner.discourse.instances.words import words
from reasoner.english.meanings import word_class
from reasoner.english.syntax import Node
from reasoner.english.words.morphology import lemma


class Instantiation(NamedTuple):
    whole: Phrase
    item: Phrase
    rule: str
    confidence: float | None = None
    """A classifier's probability."""


def stated(phrases: Sequence[Phrase]) -> Iterator[Instantiation]:
    """Find the links among the phrases of one sentence."""
    largest = {id(each.node): each for each in reversed(phrases)}

    def at(node: Node | None) -> Phrase | None:
        return largest.get(id(node))

    for phrase in phrases:
        found: list[tuple[Phrase | None, Phrase | None, str]] = []
        found += ((phrase, each, "coordination") for each in phrase.conjuncts)
        if at(phrase.node) is phrase and phrase.node.role not in ("conj", "partner"):
            host = at(phrase.governor)
            if host and (rule := _selection(host, phrase)):
                host = host.conjuncts[0] if host.conjuncts else host
                found.append((phrase, at(bearer) if (bearer := _bearer(host)) else host, rule))
            elif phrase.marker in ("among", "amongst"):
                found.append((phrase, at(_one_among(phrase)), "among"))
            elif whole := _exemplified(phrase, host, phrases):
                found.append((whole, phrase, "exemplification"))
        for whole, item, rule in found:
            if whole and item and whole.is_plural and is_candidate(whole):
                parts = item.conjuncts if rule != "coordination" else ()
                for each in (item, *parts):
                    is_listed = each.role == "appos" and rule == "exemplification"
                    if is_listed or is_candidate(each):
                        yield Instantiation(whole, each, rule)


def is_selective(phrase: Phrase) -> bool:
    """Whether it picks some out of several: "the taller man", "the first", "the most costly"."""
    return any(
        (each.word.tag in ("JJR", "JJS") and each.form not in ("most", "more", "fewer", "least"))
        or each.form in words("ordinals")
        or (each.word.tag == "JJ" and {"most", "more", "least"} & {*each.forms("advmod")})
        for each in (phrase.node, *phrase.own.all("amod"))
    )


def _selection(part: Phrase, whole: Phrase) -> str | None:
    """Name the construction of "two of the cranes" or "the oldest of the cranes"."""
    if whole.role not in ("nmod", "obl") or whole.marker not in ("of", "out of", "among"):
        return None
    if is_selective(part) and (part.is_headless or whole.marker == "among" or whole.is_headless):
        return "superlative"
    if part.tag != "CD" and part.node.form not in {"one", *words("portions")}:
        return None
    is_ratio = whole.marker == "out of" and not whole.is_definite and count_of(whole)
    is_all = count_of(part) and count_of(part) == count_of(whole)
    return None if is_ratio or is_all or part.modifiers & words("whole") else "partitive"


def _bearer(description: Phrase) -> Node | None:
    """What a predicate or appositive is said of, unless it is denied."""
    if words("negative") & {*description.node.forms("advmod")}:
        return None
    if description.role == "appos":
        return description.governor
    if description.role == "xcomp" and (verb := description.governor):
        is_linking = verb.first("passive") or lemma(verb.form, verb.word.tag) in word_class(
            "linking"
        )
        return verb.first("obj") or (verb.first("nsubj") if is_linking else None)
    return description.node.first("nsubj") if description.is_predicate else None


def _one_among(whole: Phrase) -> Node | None:
    clause = whole.node if whole.node.first("cop") else whole.governor
    if not clause or words("negative") & {*clause.forms("advmod")}:
        return None
    is_ranked = lemma(clause.form, clause.word.tag) in words("ranking")
    if clause is whole.node or is_ranked:
        return clause.first("nsubj") or clause.first("obj")
    subject = clause.first("nsubj")
    is_fronted = subject and whole.node.position < subject.position
    is_part = subject and (subject.word.tag == "CD" or subject.form in words("portions"))
    return subject if is_fronted and is_part else None


def _exemplified(item: Phrase, host: Phrase | None, phrases: Sequence[Phrase]) -> Phrase | None:
    """The set that an example is given of."""
    governor = item.governor
    if item.role == "obj" and governor and lemma(governor.form, governor.word.tag) == "include":
        is_denied = words("negative") & {*governor.forms("advmod")}
        subjects = (each for each in phrases if each.node is governor.first("nsubj"))
        return None if is_denied else next(subjects, None)
    if item.marker == "like" or (item.marker == "as" and host and "such" in host.modifiers):
        return host if item.role == "nmod" else None
    is_highlighted = item.role in ("appos", "nmod") and not item.marker
    if is_highlighted and connectives(item) & words("highlighting"):
        return host
    if item.marker not in words("exemplifying"):
        return None
    if host and host.is_plural:
        return host
    # The phrase is often attached to a verb, or to a nearer noun than the one that it is about.
    earlier = [each for each in phrases if each.is_plural and each.place < item.place]
    return max(earlier, key=lambda each: each.place, default=None)
