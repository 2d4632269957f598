"""Verbs as events, with their participants and modifiers (after Parsons 1990).

Quantifiers take scope over the event, which is always introduced innermost (Champollion 2015).
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from reasoner.english import meanings, vocabulary
from reasoner.english.composition import prepositions
from reasoner.english.composition.coordination import conjuncts, join
from reasoner.english.composition.fillers import placeholder
from reasoner.english.composition.frame import Frame, Property, Relation, UngrammaticalError, merge
from reasoner.english.composition.nodes import (
    can_have_two_objects,
    is_a,
    is_measure,
    is_verb,
    lemma_of,
    preposition_of,
)
from reasoner.english.composition.noun_phrases import descriptions, identities, nouns
from reasoner.english.composition.noun_phrases.arguments import Argument
from reasoner.english.composition.omissions import optional
from reasoner.english.composition.predicates import clauses, complements, ellipsis, prices
from reasoner.english.composition.predicates.withheld import is_lacking, is_sought, is_withheld
from reasoner.english.composition.time import aspect, durations
from reasoner.english.mentions import Kind, Mention
from reasoner.english.parsing.preferences import frame_cost
from reasoner.english.syntax import Node
from reasoner.english.vocabulary import OBJECT, RECIPIENT, SUBJECT
from reasoner.english.words.wordnet import senses
from reasoner.logic.symbols import INTERVAL_RELATIONS
from reasoner.logic.terms import TRUE, Constant, Not, Or, Term
from reasoner.logic.types import EVENT

_PARTICIPANTS = ("iobj", "obj", "obl", "unmarked", "wh")
_GRAMMATICAL = ("aux", "passive", "cop", "prt", "expl", "mark", "preconj")
_COMPLEMENTS = ("xcomp", "ccomp", "csubj")


class _Filled(NamedTuple):
    relation: Relation
    filler: Term
    role: str


def event(
    node: Node,
    subject: Term | None,
    frame: Frame,
    about: Property | None = None,
    owner: int = -1,
    kind: Constant | None = None,
) -> Term:
    """Compose a verb with all but its operators. `kind` replaces the verb's own predicate."""
    if ellipsis.is_elliptical(node):
        return ellipsis.verb_phrase(node, subject, frame, about)
    for phrase in node.all("obl"):
        if phrases := prepositions.split(phrase):
            alternatives = [node.without(phrase).adding(each) for each in phrases]
            return join(
                phrase, [event(n, subject, frame, about, owner, kind) for n in alternatives], frame
            )
    if whole := complements.transparent(node, subject, frame, about):
        return whole
    if subject and is_a(node, "naming") and node.first("passive") and not node.first("obl"):
        names = (descriptions.constant_for(each, frame) for each in node.all("obj", "xcomp"))
        if any(names):  # "a cat named Garfield"
            return identities.identity(node.all("obj", "xcomp")[0], subject, frame)
    _check_complements(node, frame)
    participants = [n for n in node.all(*_PARTICIPANTS) if not is_withheld(n, node)]
    # "Gives a key only to members" is about every key.
    participants.sort(key=lambda each: not prepositions.is_exclusive(each))
    price = prices.total_in(node, frame)

    def bind(rest: Sequence[Node], filled: list[_Filled], inner: Frame) -> Term:
        if not rest:
            return _introduce(node, subject, filled, inner, about, kind)
        phrase = rest[0]
        whole, relation = _participant(phrase, node, inner, owner)
        below = inner.but(is_downward=inner.is_downward or whole.is_negative)

        def scope(it: Term) -> Term:
            return bind(rest[1:], [*filled, _Filled(relation, it, phrase.role)], below)

        if preposition_of(phrase) in ("among", "between"):
            return whole.bind(scope)
        if price and (
            lot := _for_one_price(node, subject, price, phrase, whole, scope, frame, inner)
        ):
            return lot
        if (
            whole.is_group
            and frame.is_asked
            and prices.may_ask_total(node)
            and prices.is_lot(phrase)
        ):
            return whole.bind(lambda group: Or((scope(group), inner.each(group, scope))))
        return whole.each(inner, scope) if whole.is_counted else whole.any(inner, scope)

    return bind(participants, [], frame)


def _check_complements(node: Node, frame: Frame) -> None:
    """Refuse a verb that has objects or complements which it cannot take."""
    if len(node.all("obj")) > 1 or len(node.all(*_COMPLEMENTS)) > 1:
        raise frame.refusal([*node.all("obj"), *node.all(*_COMPLEMENTS)][-1])
    takes_two = can_have_two_objects(node) or not frame_cost("iobj", lemma_of(node))
    if node.first("passive") and node.first("obj") and not takes_two:
        raise frame.refusal(node, "does not take an object when it is passive", UngrammaticalError)
    for complement in node.all("xcomp"):
        is_bare = complement.word.tag in ("VB", "VBN") and not complement.first("mark")
        has_subject = node.first("obj", "iobj", "passive") and not frame_cost(
            "xcomp", lemma_of(node)
        )
        if is_bare and not has_subject and not is_a(node, "linking"):
            raise frame.refusal(complement, f'cannot follow "{node.form}"', UngrammaticalError)


def _for_one_price(
    node: Node,
    subject: Term | None,
    price: Node,
    phrase: Node,
    whole: Argument,
    scope: Property,
    frame: Frame,
    inner: Frame,
) -> Term | None:
    """Bind a phrase whose things may have one price between them. `inner` is its own frame."""
    if whole.is_witnessed and prices.is_mixed_lot(phrase):
        unpriced = node.without(price)
        each = event(unpriced, subject, frame) if frame.is_affirmed else TRUE
        return merge(each, prices.as_one_lot(whole, scope, inner))
    if whole.is_group and prices.is_lot(phrase):

        def as_one(group: Term) -> Term:
            if not frame.is_affirmed:
                return scope(group)
            # Each was paid for, though not with that sum.
            unpriced = node.without(price, phrase).adding(placeholder(phrase))
            each = inner.each(group, lambda it: event(unpriced, subject, frame.but(gap=it)))
            return merge(each, scope(group))

        return whole.bind(as_one)
    is_some = whole.is_witnessed and not whole.is_group
    if is_some and not frame.is_affirmed and prices.may_be_lot(phrase):
        return whole.bind(lambda it: Or((scope(it), prices.in_lot(it, phrase, scope, inner))))
    return None


def _participant(phrase: Node, verb: Node, frame: Frame, owner: int) -> tuple[Argument, Relation]:
    if _is_levied(verb) and phrase.role in ("obj", "iobj"):
        role = vocabulary.preposition("with") if phrase.role == "obj" else OBJECT
        return nouns.argument(phrase, frame), role
    if phrase.role == "obj":
        possessor = owner if is_a(verb, "possessing") else None
        return nouns.argument(phrase, frame, owner=possessor), _object_role(verb)
    if phrase.role == "iobj":
        return nouns.argument(phrase, frame), RECIPIENT if verb.first("obj") else _object_role(verb)
    if phrase.kind == "WH_ADVERB":
        return asking_adverb(phrase, frame)
    word = preposition_of(phrase)
    is_sum = word == "for" and phrase.first("apart", "conj") and not frame.is_source
    if is_sum and (length := durations.length_of(phrase, frame)):  # "for 2 years and 6 months"
        return Argument(lambda scope: scope(TRUE)), lambda e, _: durations.lasting(e, length, frame)
    if word == "between" and (span := prepositions.between(phrase, frame)):
        return nouns.argument(phrase.without("conj"), frame), span
    if word == "between" and phrase.first("conj"):
        return nouns.as_group(phrase, frame), vocabulary.preposition(word)
    whole = prepositions.object_of(phrase, frame)
    name = descriptions.constant_for(phrase, frame)
    is_extent = is_measure(phrase) and not phrase.first("nmod") and is_a(verb, "shifting")
    is_agent = not is_extent and not (name and name.name[0].isdigit())
    if word == "by" and verb.first("passive") and is_agent:
        return whole, SUBJECT
    if word == "to" and is_a(verb, "transferring"):
        return whole, RECIPIENT
    return whole, prepositions.relation(phrase, frame)


def _is_levied(verb: Node) -> bool:
    """Whether it is like "fined Bo $500", where Bo is the object just as in "fined Bo"."""
    return is_a(verb, "levying") and bool(verb.first("obj") and verb.first("iobj", "passive"))


def _object_role(verb: Node) -> Constant:
    """Who wants Bo to leave does not want Bo."""
    is_addressee = any(each.forms("mark") in (["to"], ["from"]) for each in verb.all("xcomp"))
    is_addressee = is_addressee and not is_a(verb, "subject_control")
    return RECIPIENT if is_addressee or _is_characterising(verb) else OBJECT


def _is_characterising(verb: Node) -> bool:
    """Who finds a report misleading has not found it, unlike who finds a man dead."""
    said = verb.first("xcomp")
    if not said or not is_a(verb, "characterising") or said.kind == "NAME":
        return False
    is_quality = not is_verb(said) or bool(senses(said.form, "a") and not said.children)
    return is_quality and not (
        lemma_of(verb) == "find" and said.form in meanings.word_class("found")
    )


def asking_adverb(phrase: Node, frame: Frame) -> tuple[Argument, Relation]:
    relation = vocabulary.preposition({"where": "in", "when": "at"}.get(phrase.form, phrase.form))
    if frame.is_embedded:
        return Argument(frame.some), relation
    if phrase.form not in ("where", "when") or phrase.children:
        raise frame.refusal(phrase, "asks a kind of question that cannot be answered yet")
    asked = frame.notes.asked = frame.notes.asked or frame.variable("w")
    if phrase.form == "when":
        return Argument(lambda scope: scope(asked)), INTERVAL_RELATIONS["within"]
    places = [vocabulary.preposition(word) for word in sorted(meanings.word_class("places"))]
    return Argument(lambda scope: scope(asked)), lambda a, b: Or((*(at(a, b) for at in places),))


def _introduce(
    node: Node,
    subject: Term | None,
    filled: list[_Filled],
    frame: Frame,
    about: Property | None,
    kind: Constant | None,
) -> Term:
    lemma = lemma_of(node)
    words = " ".join([node.word.text, *node.forms("prt")])
    anchor = frame.mention(Mention(Kind.EVENT, lemma, words, node.position, role=node.role))
    it = frame.variable("e", EVENT, anchor)
    said: list[Term] = [(kind or vocabulary.verb(lemma))(it)]
    if subject is not None:
        passive = RECIPIENT if node.first("obj") and not _is_levied(node) else _object_role(node)
        alternates = lemma in meanings.word_class("alternating")  # "grow", but not "grow up"
        active = OBJECT if alternates and not node.first("obj", "iobj") else SUBJECT
        said.append((passive if node.first("passive") else active)(it, subject))
    said += [each.relation(it, each.filler) for each in filled]
    if frame.tense and (kind is None or is_a(node, "arranged")):  # what was due may be done
        said.append(frame.tense(it))
    direct = next((each.filler for each in filled if each.role in ("obj", "iobj")), None)
    said.append(aspect.phase(node, it, subject, direct, frame))
    for child in node.children:
        if is_sought(child, node):
            sought, relation = _participant(child, node, frame, -1)
            content = sought.each(frame.but(is_embedded=True), partial(relation, it))
            said.append(frame.context(lambda place: vocabulary.CONTENT(it, place), content))
        elif is_lacking(child) or child.role not in (*_PARTICIPANTS, *_GRAMMATICAL, *_COMPLEMENTS):
            doer = direct if direct and _is_a_charge(child, node) else subject
            said.append(optional(child, frame, partial(modifier, child, it, doer, frame)))
    whole = merge(frame.box(it), *said)
    if complement := node.first(*_COMPLEMENTS):
        controller = subject if direct is None or is_a(node, "subject_control") else direct
        whole = complements.attached(node, complement, whole, it, controller, frame)
    return merge(whole, about(it) if about else TRUE)


def _is_a_charge(clause: Node, verb: Node) -> bool:
    """Whether it is like "accused Bo of lying", where it is Bo who is said to lie."""
    has_person = verb.first("iobj") or not verb.first("passive")
    is_marked = clause.forms("mark") in (["of"], ["for"], ["with"])
    return is_marked and bool(has_person) and is_a(verb, "blaming")


def modifier(node: Node, it: Term, subject: Term | None, frame: Frame) -> Term:
    """What an adverb, or a clause that is not said to be true, says of an event."""
    if node.role == "advmod":
        if node.first("conj"):
            return join(
                node, [modifier(each, it, subject, frame) for each in conjuncts(node)], frame
            )
        if node.kind == "WH_ADVERB" and frame.gap:  # "the town where Bo lives"
            return vocabulary.preposition("in")(it, frame.gap)
        if node.kind == "SO" or (is_a(node, "empty") and not node.children):
            return TRUE
        phrases = [prepositions.of_thing(each, it, frame) for each in node.all("obl")]
        spelling = node.without("obl").spelling
        is_weakened = any(is_a(n, "hedging") or is_a(n, "negating") for n in node.all("advmod"))
        names = [spelling] if is_weakened or phrases else dict.fromkeys([node.form, spelling])
        return merge(*(vocabulary.adverb(name)(it) for name in names), *phrases)
    if node.role == "obl":  # "without a key"
        return prepositions.of_thing(node, it, frame)
    if node.role != "advcl":
        raise frame.refusal(node)
    word = " ".join(node.forms("mark")).removeprefix("in order ").removeprefix("so as ")
    inner = frame.but(tense=None, is_embedded=True)
    if node.first("nsubj", "expl"):
        content = clauses.clause(node, inner)
    else:
        content = clauses.predicate(node.without("mark"), subject, inner)
    link = partial(vocabulary.preposition(word), it)
    if not is_lacking(node) or node.first("nsubj"):
        return frame.context(link, Not(content) if is_lacking(node) else content)
    undone = clauses.predicate(node.without("mark"), subject, frame.but(is_downward=True))
    return merge(frame.context(link, Not(content)), Not(undone))


def has_one_event(node: Node, frame: Frame) -> bool:
    """Whether a clause says outright that an event of its verb takes place."""
    if not is_verb(node) or node.first("conj", "advcl", "expl", *_COMPLEMENTS):
        return False
    for child in node.children:
        if child.kind == "MODAL" or (child.role == "advmod" and child.kind == "NOT"):
            return False
        if any(is_a(child, name) for name in ("negating", "hedging", "seldom", "exclusive")):
            return False
        if child.role in ("nsubj", "obj", "iobj", "obl") and not is_lacking(child):
            whole = prepositions.object_of(child, frame.but(gap=frame.gap or TRUE))
            if not whole.is_witnessed:
                return False
    return True


def implied_by_denial(node: Node, frame: Frame) -> Term:
    """Who did not remember to lock up did not lock up."""
    complement = node.first("xcomp")
    if (
        complement is None
        or node.first("obj", "conj")
        or any(n.kind == "MODAL" for n in node.children)
    ):
        return TRUE
    sign = meanings.implications("to").get(lemma_of(node), "oo")[1]
    if sign == "o" or not complement.first("mark"):
        return TRUE
    content = clauses.predicate(complement.without("mark"), frame.subject, frame)
    return content if sign == "+" else Not(content)
