"""Long ways to say what an auxiliary says: "used to", "is going to", "is able to"."""

from __future__ import annotations

from dataclasses import replace

from reasoner.english import dates, meanings
from reasoner.english.composition.nodes import lemma_of
from reasoner.english.syntax import Node

_PRESENT_OF_BE = (["is"], ["are"], ["am"], ["'s"], ["'re"], ["'m"])


def shortened(node: Node) -> Node:
    if lemma_of(node) == "spend":
        return _time_spent(node)
    is_bare = not node.without("aux", "advcl", "advmod", "obl").children
    if node.form == "living" and is_bare and node.forms("advmod") == ["still"]:
        return _still_alive(node)
    complement = node.first("xcomp")
    if not complement or complement.forms("mark") != ["to"] or node.first("obj", "passive", "conj"):
        return node
    if node.form == "used" or (node.form == "use" and node.forms("aux") == ["did"]):
        added = [_word(node, "did", "DO FINITE", "VBD", "aux")]
    elif node.form == "going" and node.forms("aux") in _PRESENT_OF_BE and not node.first("obl"):
        added = [_word(node, "will", "MODAL FINITE", "MD", "aux")]
    elif node.form in ("able", "unable") and node.forms("aux", "cop") in _PRESENT_OF_BE:
        added = [_word(node, "can", "MODAL FINITE", "MD", "aux")]
        added += [_word(node, "not", "NOT", "RB", "advmod")] * (node.form == "unable")
    elif node.form in ("has", "have", "is", "are") and node.forms("advmod") == ["yet"]:
        node = node.without("advmod")  # "has yet to sign"
        added = [_word(node, "did", "DO FINITE", "VBD", "aux")]
        added += [_word(node, "not", "NOT", "RB", "advmod")]
    else:
        return node
    others = node.without(complement, "aux", "cop").children
    return complement.without("mark").adding(*others, *added).as_role(node.role)


def _still_alive(node: Node) -> Node:
    """Who was "still living in 1950" was alive, unlike who was "still living in Leeds"."""
    if node.forms("aux") not in (["was"], ["were"]):
        return node
    if not all(dates.period(each.word.text) for each in node.all("obl")):
        return node
    alive = replace(node.word, text="alive", category="ADJECTIVE", tag="JJ")
    return replace(node.without("aux"), word=alive).adding(node.all("aux")[0].as_role("cop"))


def _time_spent(node: Node) -> Node:
    """Read "spent an hour writing it" as "was writing it for an hour"."""
    time, acts = node.first("obj"), node.all("xcomp", "advcl")
    if time and not acts:
        time, acts = time.without("acl"), time.all("acl")
    unit = time and meanings.unit(lemma_of(time))
    is_doing = len(acts) == 1 and acts[0].word.tag == "VBG" and not acts[0].first("mark")
    if not (time and unit and unit.is_of_time and is_doing and node.word.tag == "VBD"):
        return node
    duration = time.adding(_word(node, "for", "PREPOSITION", "IN", "case")).as_role("obl")
    others = node.without("obj", "xcomp", "advcl").children
    was = _word(node, "was", "BE FINITE", "VBD", "aux")
    return acts[0].adding(*others, was, duration).as_role(node.role)


def _word(place: Node, text: str, category: str, tag: str, role: str) -> Node:
    return Node(replace(place.word, text=text, category=category, tag=tag), role)
