"""Prepositional phrases, on things and on events."""

from __future__ import annotations

from reasoner.english import dates, meanings, vocabulary
from reasoner.english.composition.coordination import conjuncts, join
from reasoner.english.composition.frame import Aspect, Frame, Relation, UngrammaticalError, merge
from reasoner.english.composition.nodes import is_a, lemma_of, preposition_of
from reasoner.english.composition.noun_phrases import descriptions, nouns, partitives
from reasoner.english.composition.noun_phrases.arguments import Argument
from reasoner.english.composition.time import aspect, durations
from reasoner.english.meanings import word_class
from reasoner.english.syntax import Node
from reasoner.english.words.time_nouns import can_be_time_or_quantity
from reasoner.logic.symbols import AT_MOST, END, MEMBER, START
from reasoner.logic.terms import TRUE, Constant, Not, Term


def _modifiers_of(node: Node) -> list[Node]:
    """What modifies the preposition, not its object: "two days" in "two days after it"."""
    case = node.first("case")
    before = [n for n in node.all("advmod", "apart") if case and n.position < case.position]
    return [] if is_exclusive(node) else before


def is_exclusive(node: Node) -> bool:
    """Whether a phrase is like "only to members", which says "to only members"."""
    is_bare = node.kind == "NOUNS" and not node.first("det", "poss", "nummod", "conj", "apart")
    is_party = preposition_of(node) in ("to", "for", "from", "by") and node.role == "obl"
    adverbs = node.all("advmod")
    is_only = len(adverbs) == 1 and is_a(adverbs[0], "exclusive")
    return is_bare and is_party and is_only and not meanings.unit(lemma_of(node))


def object_of(node: Node, frame: Frame) -> Argument:
    if preposition_of(node) in word_class("excepting"):
        raise frame.refusal(node.all("case")[0], "makes an exception, which is not understood here")
    if node.role == "unmarked" and not _can_be_adverbial(node):
        raise frame.refusal(node, "needs a preposition here", UngrammaticalError)
    if node.kind in ("ADVERB", "ADJECTIVE", "COMPARATIVE", "SUPERLATIVE") and not node.first("det"):
        words = node.without("case").spelling
        return Argument(lambda scope: scope(Constant(words)))  # "until now"
    return nouns.argument(_anchor_of(node) or node.without(*_modifiers_of(node)), frame)


def _anchor_of(node: Node) -> Node | None:
    """Find "the restart" in "within two hours of the restart"."""
    unit, anchors = meanings.unit(lemma_of(node)), node.all("nmod")
    if not unit or not unit.is_of_time or len(anchors) != 1:
        return None
    is_measured = preposition_of(node) == "within" or _is_same_unit(node, anchors[0])
    return anchors[0] if is_measured and anchors[0].forms("case") in (["of"], ["as"]) else None


def _is_same_unit(node: Node, anchor: Node) -> bool:
    """Find "on the day of the restart" and "in the same year as the restart"."""
    words = [each.form for each in node.without(anchor).children]
    is_unit = node.form in ("day", "month", "year") and anchor.kind in ("NOUN", "NOUNS")
    is_placed = node.role in ("obl", "unmarked") and preposition_of(node) in ("on", "in", "")
    return is_unit and is_placed and words[bool(node.first("case")) :] in (["the"], ["the", "same"])


def _can_be_adverbial(node: Node) -> bool:
    """Whether a noun phrase can do without a preposition, as "last year" and "that way" can."""
    is_listed = is_a(node, "adverbial_nouns") or any(char.isdigit() for char in node.form)
    return is_listed or can_be_time_or_quantity(lemma_of(node))


def relation(node: Node, frame: Frame) -> Relation:
    """What a phrase's preposition says of what it modifies and its object."""
    word = preposition_of(node)
    name = descriptions.constant_for(node.without(*_modifiers_of(node)), frame)
    is_date = bool(name and dates.period(name.name))
    if node.role not in ("obl", "unmarked"):
        frame = frame.but(aspect=Aspect.TELIC)
    if _anchor_of(node) and word != "within":
        return lambda event, anchor: durations.same(node.form, event, anchor, frame)
    if _anchor_of(node):
        if not (limit := durations.length_of(node, frame, "within")):
            raise frame.refusal(node)
        return lambda event, anchor: durations.near(event, anchor, limit)
    temporal = meanings.table("temporal").get(word)
    if is_date and (word in word_class("locating_in_time") or node.role == "unmarked"):
        temporal = "within"
    elif word == "by" and is_date and frame.aspect is Aspect.TELIC:
        return lambda event, deadline: AT_MOST(END(event), END(deadline))
    elif word == "since" and frame.aspect is Aspect.TELIC:
        temporal = "younger"
    if temporal:
        return refined(aspect.interval_relation(temporal, frame), word, _modifiers_of(node), frame)
    plain = refined(vocabulary.preposition(word or "at"), word, _modifiers_of(node), frame)
    if word == "for" and frame.aspect is not Aspect.TELIC and frame.is_affirmed:
        length = durations.length_of(node, frame)
        return lambda a, b: merge(
            plain(a, b), durations.lasting(a, length, frame) if length else TRUE
        )
    return lambda a, b: merge(plain(a, b), aspect.extent(word, a, b, is_date, frame))


def between(node: Node, frame: Frame) -> Relation | None:
    """Read "between 1990 and 1995" as a relation to its first date."""
    names = [descriptions.constant_for(n, frame) for n in (node.without("conj"), *node.all("conj"))]
    if len(names) != 2 or not all(each and dates.period(each.name) for each in names):
        return None
    last = nouns.argument(node.all("conj")[0].without("cc"), frame)
    early, late = (END, START) if aspect.is_partial(frame) else (START, END)
    return lambda event, first: merge(
        AT_MOST(START(first), early(event)), last.bind(lambda end: AT_MOST(late(event), END(end)))
    )


def refined(plain: Constant, word: str, modifiers: list[Node], frame: Frame) -> Relation:
    """Add "shortly" or "two days" to a relation, which still holds unless they weaken it."""
    modifiers = [each for each in modifiers if not is_a(each, "empty")]
    if not modifiers:
        return plain
    is_offset = word in ("after", "before") and len(modifiers) == 1
    if is_offset and (length := durations.length_of(modifiers[0], frame)):
        return lambda a, b: merge(plain(a, b), durations.offset(a, word, b, length, frame))
    words = " ".join([*(w.form for each in modifiers for w in each.words), word])
    narrower = vocabulary.preposition(words)
    if any(is_a(each, name) for each in modifiers for name in ("hedging", "negating", "seldom")):
        return narrower
    return lambda a, b: merge(plain(a, b), narrower(a, b))


def split(node: Node) -> list[Node] | None:
    """The phrases of "in Leeds and in York", which is not "in Leeds and York"."""
    if not any(each.first("case") for each in node.all("conj")):
        return None
    return conjuncts(node, lambda child, other: child.role == "case" and not other.first("case"))


def of_thing(node: Node, it: Term, frame: Frame) -> Term:
    if phrases := split(node):
        return join(node, [of_thing(each, it, frame) for each in phrases], frame)
    if negation := next((each for each in _modifiers_of(node) if is_a(each, "negating")), None):
        return Not(of_thing(node.without(negation), it, frame))
    if preposition_of(node) == "without":
        inner, has = frame.but(is_downward=True), vocabulary.preposition("with")
        return Not(object_of(node, inner).any(inner, lambda other: has(it, other)))
    if preposition_of(node) == "between" and node.first("conj"):
        whole = nouns.as_group(node, frame)
    else:
        whole = object_of(node, frame)
    related = relation(node, frame)
    if preposition_of(node) == "among" and whole.is_group and partitives.is_a_class(node):
        return whole.bind(lambda group: MEMBER(it, group))
    if preposition_of(node) in ("among", "between"):
        return whole.bind(lambda other: related(it, other))
    if whole.is_group and not whole.is_counted:  # "a resident of the islands" is of one of them
        return whole.bind(lambda group: frame.one_of(group, lambda other: related(it, other)))
    return whole.each(frame, lambda other: related(it, other))
