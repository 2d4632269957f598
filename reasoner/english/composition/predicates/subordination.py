"""Conditions, and clauses of time, cause and concession."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from reasoner.english import meanings, vocabulary
from reasoner.english.composition import prepositions
from reasoner.english.composition.frame import Aspect, Frame, Property, Relation, merge
from reasoner.english.composition.nodes import is_a, is_negated, is_none, is_verb, lemma_of
from reasoner.english.composition.noun_phrases import nouns
from reasoner.english.composition.predicates import clauses, events
from reasoner.english.composition.readings import guessing
from reasoner.english.composition.time import ages, durations
from reasoner.english.composition.time.aspect import aspect_of
from reasoner.english.composition.time.tense import is_generic, is_past_perfect, tense_of
from reasoner.english.meanings import word_class
from reasoner.english.syntax import Node
from reasoner.logic.symbols import INTERVAL_RELATIONS
from reasoner.logic.terms import TRUE, Implies, Not, Or, Term

_CONDITIONALS = ("unless", "only if", "if and only if", "even if", "whether or not", "whether")
_IN_TURN = ("before", "after")
_BOUND = ("they", "them", "their", "he", "him", "his", "she", "her")


def _marker(node: Node) -> str:
    adverbs = [each.form for each in node.all("advmod") if each.form in ("only", "even")]
    mark = node.first("mark")
    if mark is None:
        return ""
    is_marked = bool(adverbs) and node.children[0].position < mark.position and mark.form == "if"
    return f"{adverbs[0]} if" if is_marked else mark.form


def condition_in(node: Node, frame: Frame, *, fronted: bool) -> Node | None:
    for each in node.all("advcl"):
        word = _marker(each)
        is_rule = word == "when" and is_generic(node, tense_of(node, frame.tense))
        is_condition = word in word_class("conditional") or word in _CONDITIONALS or is_rule
        if is_condition and (each.position < node.position or not fronted):
            return each
    return None


def conditional(condition: Node, frame: Frame, consequent: Callable[[Frame], Term]) -> Term:
    word, mark = _marker(condition), condition.all("mark")[0]
    condition = condition.without(
        *(n for n in condition.all("advmod") if n.position < mark.position)
    )
    inner = frame.but(is_downward=True)
    if clauses.is_a_clause(condition):
        antecedent = clauses.clause(condition, inner)
    else:
        antecedent = clauses.predicate(
            clauses.as_passive(condition.without("mark")), frame.subject, inner
        )
    then = consequent(inner if "only" in word else frame.but(is_consequent=True))
    match word:
        case "unless":
            return Implies(Not(antecedent), then)
        case "only if":
            return Implies(then, antecedent)
        case "if and only if":
            return merge(Implies(antecedent, then), Implies(then, antecedent))
        case "even if" | "whether or not" | "whether":
            return then
    return Implies(antecedent, then)


def remark_on_denial(node: Node, frame: Frame) -> Node | None:
    """In "nobody came, as the road was shut", the road was shut and nobody came at all."""
    if not any(map(is_none, node.all("nsubj"))):
        return None
    for each in node.all("advcl"):
        is_apart = each.position < node.position or frame.tree.is_set_off(each)
        is_bound = any(word.form in _BOUND for word in each.words)
        is_own = clauses.is_a_clause(each) and not is_bound
        if is_apart and is_own and _marker(each) in word_class("remarking"):
            return each
    return None


def _may_be_governed(adverbial: Node, main: Node) -> bool:
    """Who insists on leaving need not leave, unlike one who, on leaving, waves."""
    verbs = (adverbial, *adverbial.all("aux", "passive", "cop"))
    is_gerund = any(each.word.tag == "VBG" for each in verbs)
    is_after = adverbial.position > main.position and not adverbial.first("nsubj", "expl")
    # In "hesitated over signing", the parser may take the preposition for a particle.
    before = (n.form for n in main.all("prt") if n.word.last + 1 == adverbial.words[0].first)
    word = _marker(adverbial) or next(before, "")
    goes_on = f"{lemma_of(main.without('prt'))} {word}" in word_class("continuing")
    return is_gerund and is_after and word in word_class("governed") and not goes_on


def linked(
    adverbial: Node, main: Node, it: Term | None, frame: Frame, about: Property | None
) -> Term | None:
    """Join a clause to one that is said to be true, in time or otherwise."""
    word, mark = _marker(adverbial), adverbial.first("mark")
    temporal = meanings.table("temporal").get(word) or _when(word, main, frame)
    is_factual = word in word_class("factual") or (not mark and adverbial.role == "advcl")
    if adverbial.role == "comment":
        remark = frame.some(lambda fact: clauses.clause(adverbial, frame.but(gap=fact)))
        return merge(clauses.predicate(main, it, frame, about), remark)
    if not temporal and (not is_factual or _may_be_governed(adverbial, main)):
        return None
    if main.kind == "VERB" and adverbial.position > main.position:
        frame.notes.recall.predicate = (frame.tree, main)  # "Bo left before Ann did"
    before_mark = [n for n in adverbial.children if mark and n.position < mark.position]
    adverbial = adverbial.without("mark", *before_mark)
    if not mark and _is_done_first(adverbial, main, frame):
        return _in_time("after", INTERVAL_RELATIONS["after"], adverbial, main, it, frame, about)
    if not mark:  # a participle: "Bo left, singing"
        is_done = adverbial.word.tag == "VBN" and frame.tense != vocabulary.FUTURE
        aside = _subordinate(adverbial, it, frame.but(tense=vocabulary.PAST) if is_done else frame)
        return merge(clauses.predicate(main, it, frame, about), aside)
    if not temporal:
        return _related(word, before_mark, adverbial, main, it, frame, about)
    if word in ("while", "whilst") and frame.aspect is Aspect.TELIC and (who := _living(adverbial)):

        def in_life(one: Term, event: Term) -> Term:
            return merge(about(event) if about else TRUE, ages.in_lifetime(one, event))

        return nouns.argument(who, frame).each(
            frame, lambda one: clauses.predicate(main, it, frame, partial(in_life, one))
        )
    link = prepositions.refined(INTERVAL_RELATIONS[temporal], word, before_mark, frame)
    return _in_time(word, link, adverbial, main, it, frame, about)


def timed_for_all(node: Node, frame: Frame, about: Property | None) -> Term | None:
    """In "the lights failed before the van left", there is one leaving, and not one for each."""
    is_told = frame.is_affirmed and not frame.is_embedded and frame.tense == vocabulary.PAST
    if not is_told or not _is_of_a_group(node) or len(node.all("advcl")) != 1:
        return None
    node = durations.with_offsets_attached(node)
    [time] = node.all("advcl")
    rest, word = node.without(time), _marker(time)
    is_own = clauses.is_a_clause(time) and not any(each.form in _BOUND for each in time.words)
    if not is_own or _is_of_a_group(time) or meanings.table("temporal").get(word) not in _IN_TURN:
        return None
    are_single = all(events.has_one_event(each, frame) for each in (time, rest.without("nsubj")))
    is_plain = are_single and is_verb(node) and not _may_forestall(rest, time)
    return linked(time, rest, None, frame.but(aspect=aspect_of(node)), about) if is_plain else None


def _is_done_first(participle: Node, main: Node, frame: Frame) -> bool:
    """Whether it is like "having signed, Bo left", and tells of one past event after another."""
    is_perfect = participle.forms("aux")[:1] == ["having"] and frame.tense == vocabulary.PAST
    are_events = frame.aspect is Aspect.TELIC and aspect_of(participle) is Aspect.TELIC
    is_single = events.has_one_event(participle, frame) and events.has_one_event(main, frame)
    return is_perfect and are_events and is_single


def _related(
    word: str,
    modifiers: list[Node],
    adverbial: Node,
    main: Node,
    it: Term | None,
    frame: Frame,
    about: Property | None,
) -> Term:
    """Join two clauses by a word such as "because", which says nothing of their times."""
    # "Will pay when the form is signed" does not say that it is signed.
    is_awaited = frame.tense == vocabulary.FUTURE and word in ("when", "as soon as")
    link = prepositions.refined(vocabulary.preposition(word), word, modifiers, frame)
    first, second = (
        clauses.predicate(main, it, frame, about),
        _subordinate(adverbial, it, frame.but(is_embedded=frame.is_embedded or is_awaited)),
    )
    linked = frame.context(lambda p: frame.context(lambda q: link(p, q), second), first)
    return merge(first, TRUE if is_awaited else second, linked)


def _in_time(
    word: str,
    link: Relation,
    adverbial: Node,
    main: Node,
    it: Term | None,
    frame: Frame,
    about: Property | None,
) -> Term:
    """Join two clauses by a word such as "before". `link` is what it says of their events."""

    def onset(other: Term) -> Term:
        """A state is "before" another's start, but "after" any part of it (Anscombe 1964)."""
        are_states = not is_verb(main) and not is_verb(adverbial)
        return (
            vocabulary.adverb("from its start")(other) if word == "before" and are_states else TRUE
        )

    def inside(event: Term, other: Term) -> Term:
        """What came about while something went on most likely did so wholly within it."""
        is_told = frame.is_affirmed and frame.tense == vocabulary.PAST and not frame.is_embedded
        is_framed = frame.aspect is Aspect.TELIC and aspect_of(adverbial) is not Aspect.TELIC
        if word not in ("while", "whilst") or not is_told or not is_framed:
            return TRUE
        within = INTERVAL_RELATIONS["within"](event, other)
        return guessing(frame, {f'"{word}" means wholly within that time': within}, TRUE)

    def main_clause(other: Term) -> Term:
        def timed(event: Term) -> Term:
            times = link(event, other), onset(other), inside(event, other)
            return merge(about(event) if about else TRUE, *times)

        if clauses.is_a_clause(main):
            return clauses.clause(main, frame, timed)
        return clauses.predicate(main, it, frame, timed)

    is_past = frame.tense in (vocabulary.PAST, vocabulary.UNDER_WAY)
    if not is_past or (word == "before" and _may_forestall(main, adverbial)):
        # "Bo locks up before he leaves" does not say that he ever does.
        held = _subordinate(adverbial, it, frame.but(is_embedded=True))
        unfulfilled = frame.context(main_clause, held)
        if is_past and not frame.is_source and events.has_one_event(adverbial, frame):
            # A claim is as true if the other event did come, but later.
            return Or((unfulfilled, _subordinate(adverbial, it, frame, main_clause)))
        return unfulfilled
    is_change = is_a(adverbial, "changing") and not any(map(is_negated, adverbial.all("xcomp")))
    if events.has_one_event(adverbial.without("xcomp") if is_change else adverbial, frame):
        if _is_of_a_group(adverbial) and events.has_one_event(main, frame):
            # "It crashed after the lights failed" tells of one crash, not one for each light.
            def after_each(event: Term) -> Term:
                each = _subordinate(adverbial, it, frame, lambda other: link(event, other))
                return merge(about(event) if about else TRUE, each)

            return clauses.predicate(main, it, frame, after_each)
        return _subordinate(adverbial, it, frame, main_clause)
    happened = _subordinate(adverbial, it, frame)
    return merge(happened, frame.context(main_clause, happened))


def _may_forestall(main: Node, later: Node) -> bool:
    """A death may cut short one's own doings, but hardly what others do among themselves."""
    parts = later.all("nsubj", "obj", "obl")
    if any(word.startswith("any") for each in parts for word in (each.form, *each.forms("det"))):
        return True  # "before it did any harm"
    is_named = any(each.kind == "NAME" for each in later.all("nsubj"))
    is_apart = is_named and not any(each.form in _BOUND for each in later.words)
    is_apart &= not any(each.kind == "MODAL" for each in later.all("aux"))
    return is_a(main, "forestalling") and not (is_apart and is_a(main, "final"))


def _living(clause: Node) -> Node | None:
    """Who "was still alive", if the clause says no more."""
    is_plain = not clause.without("nsubj", "cop", "advmod").children
    is_plain &= clause.forms("cop") == ["was"] and clause.forms("advmod") in ([], ["still"])
    return clause.first("nsubj") if clause.form == "alive" and is_plain else None


def _is_of_a_group(clause: Node) -> bool:
    subject = clause.first("nsubj")
    is_definite = subject and subject.kind == "NOUNS" and subject.forms("det") == ["the"]
    return bool(is_definite) or clause.forms("nsubj") == ["they"]


def _when(word: str, main: Node, frame: Frame) -> str | None:
    """What had happened "when" is before it; what was going on is at the same time."""
    if word != "when" or frame.tense not in (vocabulary.PAST, vocabulary.UNDER_WAY):
        return None
    if frame.aspect is not Aspect.TELIC:
        return "contemporary"
    return "before" if is_past_perfect(main) else None


def _subordinate(node: Node, it: Term | None, frame: Frame, about: Property | None = None) -> Term:
    if clauses.is_a_clause(node):
        return clauses.clause(node, frame, about)
    return clauses.predicate(clauses.as_passive(node), it, frame, about)
