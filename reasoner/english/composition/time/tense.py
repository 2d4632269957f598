"""The tense of a clause, from its verb and auxiliaries."""

from __future__ import annotations

from reasoner.english.composition.nodes import is_a
from reasoner.english.composition.time.aspect import is_atelic
from reasoner.english.syntax import Node
from reasoner.english.vocabulary import FUTURE, PAST, PRESENT, UNDER_WAY
from reasoner.logic.terms import Constant

_PAST_FORMS = ("was", "were", "did", "had", "got")


def _verbs(node: Node) -> list[Node]:
    return [*node.all("aux", "passive", "cop"), node]


def is_finite(node: Node) -> bool:
    return any(verb.word.category.endswith("FINITE") for verb in _verbs(node))


def is_progressive(node: Node) -> bool:
    verbs = _verbs(node)
    return len(verbs) > 1 and any(verb.word.category.endswith("GERUND") for verb in verbs[1:])


def is_past_perfect(node: Node) -> bool:
    return node.forms("aux")[:1] == ["had"]


def is_state_up_to_now(node: Node) -> bool:
    """Whether it is like "has been ill since May", and not "has been ill twice since May"."""
    is_perfect = node.forms("aux") in (["has"], ["have"]) and node.forms("cop") == ["been"]
    has_start = any(each.forms("case", "mark") == ["since"] for each in node.children)
    is_unbroken = not node.first("advmod", "unmarked", "conj") and node.forms("case") != ["to"]
    return is_perfect and has_start and is_unbroken


def tense_of(node: Node, inherited: Constant | None) -> Constant | None:
    """A clause with no finite verb takes the tense of the one around it."""
    verbs = _verbs(node)
    finite = next((verb for verb in verbs if verb.word.category.endswith("FINITE")), None)
    if finite is None:
        return PAST if inherited == UNDER_WAY else inherited
    if finite.form in ("will", "wo", "'ll"):
        return FUTURE
    is_past = finite.form in _PAST_FORMS if finite.kind != "VERB" else finite.word.tag == "VBD"
    is_perfect = any(verb.kind == "HAVE" for verb in verbs[:-1]) or (
        node.form in ("has", "have") and not node.first("obj", "xcomp", "ccomp")  # "Bo has too"
    )
    if is_past or is_perfect:
        # What was being built may never have been built, but who was running has run.
        has_goal = node.first("obj", "passive") is not None and not is_atelic(node)
        return UNDER_WAY if is_progressive(node) and (has_goal or may_fall_short(node)) else PAST
    return PRESENT


def may_fall_short(verb: Node) -> bool:
    """Whether it has an end of its own without an object: the dying may yet recover."""
    is_bound = is_a(verb, "going") and any(each.forms("case") == ["to"] for each in verb.all("obl"))
    return is_bound or any(is_a(verb, each) for each in ("final", "often_fatal", "culminating"))


def is_generic(node: Node, tense: Constant | None) -> bool:
    """Whether a clause can state a rule: "Dogs bark", but not "Dogs are barking"."""
    is_located = node.first("cop") is not None and (node.first("case") or node.kind == "ADVERB")
    return tense == PRESENT and not is_progressive(node) and not is_located
