"""Times that are spoken of, and so do not say when the speaking was."""

from __future__ import annotations

from dataclasses import replace

from reasoner.english import dates
from reasoner.english.composition.nodes import is_a, is_indefinite, lemma_of, preposition_of
from reasoner.english.syntax import Node
from reasoner.english.words.wordnet import senses

_DATABLE = ("noun.time", "noun.event", "noun.act", "noun.state")


def with_topic_whole(node: Node) -> Node:
    return _with_date_on_its_topic(_with_year_as_topic(_with_about_as_preposition(node)))


def _has_topic(node: Node) -> bool:
    return is_a(node, "about_something")


def _with_about_as_preposition(node: Node) -> Node:
    """A talk that "was about a day in 1944" did not last about a day."""
    about = next((each for each in node.all("advmod") if each.form == "about"), None)
    if not about or not node.first("cop") or node.first("case", "nummod"):
        return node
    is_year = node.kind == "NUMBER" and dates.period(node.form)
    is_known_time = is_year or any(map(_is_date, node.all("nmod")))
    if not is_known_time or not any(map(_has_topic, node.all("nsubj"))):
        return node
    word = replace(about.word, category="PREPOSITION", tag="IN")
    return node.without(about).adding(Node(word, "case"))


def _with_year_as_topic(node: Node) -> Node:
    """Nothing happens "on" a year, so "a book on 1944" is about it."""
    for phrase in node.all("obl", "nmod"):
        is_year = phrase.form.isdigit() and dates.period(phrase.form)
        if preposition_of(phrase) != "on" or not is_year:
            continue
        before = [each for each in node.all("obj") if each.position < phrase.position]
        if _has_topic(host := before[0] if before else node):
            on = phrase.all("case")[0]
            about = phrase.without(on).adding(replace(on, word=replace(on.word, text="about")))
            if host is node:
                return node.without(phrase).adding(about)
            return node.without(phrase, host).adding(host.adding(about.as_role("nmod")))
    return node


def _with_date_on_its_topic(verb: Node) -> Node:
    """In "wrote about a battle in 1944", it is the battle that the year picks out."""
    for date in filter(_is_date, verb.all("obl")):
        earlier = [each for each in verb.children if verb.position < each.position < date.position]
        if earlier and (dated := _dated(earlier[-1], verb, date)):
            return verb.without(date, earlier[-1]).adding(dated)
    return verb


def _dated(phrase: Node, head: Node, date: Node) -> Node | None:
    """Give the date to the topic in which a phrase ends, if that is some time or happening."""
    if phrase.words[-1].last + 1 != date.words[0].first:
        return None
    usual = [each.category for each in senses(lemma_of(phrase), "n")[:1]]
    is_topic = preposition_of(phrase) == "about" and not phrase.first("nummod")
    if is_a(head, "recalling") and phrase.role in ("obj", "unmarked") and usual == ["noun.time"]:
        phrase, is_topic = phrase.as_role("obj"), True
    if is_topic and is_indefinite(phrase) and any(each in _DATABLE for each in usual):
        is_spoken_of = (
            _has_topic(head) or is_a(head, "recalling") or any(map(_has_topic, head.all("obj")))
        )
        return phrase.adding(date.as_role("nmod")) if is_spoken_of else None
    for inner in phrase.all("nmod") if _has_topic(phrase) else ():
        if preposition_of(inner) == "about":
            whole = inner.adding(*(n for n in phrase.all("nmod") if n.position > inner.position))
            if dated := _dated(whole, phrase, date):
                return phrase.without(*whole.children, inner).adding(dated)
    return None


def _is_date(phrase: Node) -> bool:
    return preposition_of(phrase) in ("in", "on", "of") and bool(dates.period(phrase.word.text))
