"""Complement clauses: what is said, believed or planned, and when it is also true."""

from __future__ import annotations

from dataclasses import replace

from reasoner.english import meanings, vocabulary
from reasoner.english.composition.frame import Frame, Property, merge, presupposing
from reasoner.english.composition.nodes import is_a, is_verb, lemma_of
from reasoner.english.composition.predicates import clauses, events
from reasoner.english.composition.time.tense import is_finite, may_fall_short, tense_of
from reasoner.english.syntax import Node
from reasoner.english.words.wordnet import senses
from reasoner.logic.terms import Constant, Not, Term

_PERCEIVING = ("hear", "see", "notice", "watch", "smell")
_STATES = ("verb.stative", "verb.cognition", "verb.emotion")


def attached(
    head: Node, complement: Node, said: Term, it: Term, controller: Term | None, frame: Frame
) -> Term:
    """Add a complement to `said`, which introduces the event `it`."""
    is_denied = is_a(head, "rejecting") or _sign(head, complement) == "-"
    frame = frame.but(is_downward=frame.is_downward or is_denied)
    inner = frame.but(tense=None, is_embedded=True)
    content = _content(complement, controller, inner)
    is_whether = complement.forms("mark") in (["whether"], ["if"], ["whether or not"])
    is_hindered = complement.forms("mark") == ["from"]
    held = Not(content) if is_a(head, "rejecting") or is_hindered else content
    asked = ["whether"] if is_whether else _question_determiners(complement)
    link = vocabulary.preposition(asked[0]) if asked else vocabulary.CONTENT
    whole = merge(said, frame.context(lambda place: link(it, place), held))
    sign = "o" if is_whether else _sign(head, complement)
    if sign == "+" and complement.role != "xcomp" and frame.tense == vocabulary.FUTURE:
        sign = "o"  # what an audit will ensure is not so yet
    if controller and is_a(head, "convinced"):
        sign = "o"
    if sign == "!" and _is_supposed(head, complement, frame):
        sign = "+"
    if sign == "o":
        return whole
    # What one remembers or stops doing was done before.
    tense = vocabulary.PAST if sign == "!" and complement.role == "xcomp" else frame.tense
    actual = _content(complement, controller, frame.but(is_embedded=_asks(complement), tense=tense))
    if sign == "!":
        return presupposing(actual, whole)
    return merge(whole, actual if sign == "+" else Not(actual))


def _is_supposed(head: Node, complement: Node, frame: Frame) -> bool:
    """Whether it is like "if you notice that it leaks", or "staff who know that it does"."""
    is_open = frame.is_downward and tense_of(head, None) == vocabulary.PRESENT
    if not is_open or complement.role == "xcomp" or _asks(complement):
        return False
    return head.role == "relcl" or (head.role == "advcl" and is_a(head, "finding_out"))


def _sign(head: Node, complement: Node) -> str:
    word = lemma_of(head)
    if complement.role != "xcomp":
        return "!" if _asks(complement) else meanings.implications("that").get(word, "o")[0]
    if complement.forms("mark") == ["from"]:  # who is barred from driving may still drive
        return "-" if word in ("prevent", "stop", "keep") else "o"
    marked = "to" in complement.forms("mark")
    if not marked and word in _PERCEIVING and not head.first("obj", "iobj", "passive"):
        return "o"  # who "heard breaking glass" broke none
    is_unfinished = word in ("begin", "start") and bool(
        complement.first("obj") or may_fall_short(complement)
    )
    if (word == "have" and marked) or is_unfinished or (word in ("see", "find", "feel") and marked):
        return "o"  # "has to leave", "began building a house", "is seen to be rich"
    if marked and is_a(head, "intent_on") and not _is_acquired(head, complement):
        return "o"
    if is_a(head, "looking_back") and complement.word.tag == "VBG":
        return "!"
    return meanings.implications("to").get(word, "o")[0]


def _is_acquired(head: Node, complement: Node) -> bool:
    """Who "came to own" a farm did, unlike who "came to buy" one."""
    usual = senses(lemma_of(complement), "v")[:1] if is_verb(complement) else ()
    is_state = all(each.category in _STATES for each in usual) or complement.first("passive")
    return lemma_of(head) == "come" and bool(is_state or is_a(complement, "possessing"))


def _asks(clause: Node) -> bool:
    """Whether a complement is like "why Bo left", which takes for granted that he did."""
    has_question_word = any(each.kind.startswith("WH_") for each in clause.children)
    is_real = not any(each.kind == "MODAL" for each in clause.children)
    has_question_word |= bool(_question_determiners(clause))
    return has_question_word and is_finite(clause) and is_real


def _question_determiners(clause: Node) -> list[str]:
    determiners = (each for child in clause.children for each in child.all("det"))
    return [each.form for each in determiners if each.kind == "WH_DETERMINER"]


def with_question_attached(node: Node) -> Node:
    """Read "knows when Bo left" as knowing the time, not as knowing at that time."""
    if not is_a(node, "answering") or node.first("obj", "ccomp", "xcomp"):
        return node
    for clause in node.all("advcl"):
        mark = clause.first("mark")
        if mark and mark.form in ("when", "where") and mark.position == node.position + 1:
            asking = Node(replace(mark.word, category="WH_ADVERB"), "wh")
            return node.without(clause).adding(clause.without(mark).adding(asking).as_role("ccomp"))
    return node


def _content(node: Node, controller: Term | None, frame: Frame) -> Term:
    if node.first("nsubj", "expl", "csubj", "filler"):
        return clauses.clause(node, frame.but(subject=None))
    return clauses.predicate(clauses.as_passive(node.without("mark")), controller, frame)


def transparent(node: Node, it: Term | None, frame: Frame, about: Property | None) -> Term | None:
    """Compose "managed to leave" as "left", and "it is false that ..." as a negation."""
    sign = meanings.table("transparent").get(lemma_of(node))
    complement = node.first("xcomp", "ccomp", "csubj")
    if sign is None or complement is None or node.first("obj", "passive"):
        return None
    if is_verb(node) and complement.role == "xcomp" and not complement.first("mark"):
        return None
    complement = complement.adding(*node.all("obl", "advmod", "unmarked"))
    inner = frame.but(is_downward=frame.is_downward or sign == "-")
    if complement.role == "xcomp":
        content = clauses.predicate(complement.without("mark"), it, inner, about)
    else:
        content = clauses.clause(complement, inner, about)
    return content if sign == "+" else Not(content)


def of_adjective(node: Node, it: Term | None, frame: Frame) -> Term:
    return state(node, vocabulary.verb(f"be {node.form}"), it, frame)


def state(node: Node, kind: Constant, it: Term | None, frame: Frame) -> Term:
    """Compose an adjective that has complements as a verb would be."""
    return events.event(node.without("compound", "case", "cc"), it, frame, kind=kind)
