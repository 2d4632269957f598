"""Proper names, and the dates and codes that work like them."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from reasoner.english import animacy, dates
from reasoner.english.composition.frame import Frame, is_a
from reasoner.english.meanings import word_class
from reasoner.english.syntax import Node


class Name(NamedTuple):
    text: str
    title: str | None
    office: tuple[str, ...]
    """The nouns that its title gives: "minister" and "prime minister"."""
    rest: Node
    """The phrase without the name's own words."""


def name_of(node: Node, frame: Frame) -> Name | None:
    """Read a noun phrase as a name, unless it uses the word as a common noun: "every Swede"."""
    determiners = node.forms("det", "predet")
    if node.kind == "NUMBER":
        is_value = node.forms("case") in (["under"], ["over"], ["above"], ["below"])
        is_name = not node.first("nmod") and (is_value or dates.period(node.form) is not None)
    elif node.kind == "NAME":
        is_office = (
            determiners == ["the"] and is_a(node, "offices") and not node.first("flat", "appos")
        )
        is_name = node.word.tag != "NNPS" or node.first("flat", "compound") is not None
        is_name &= not is_office
    else:
        is_name = node.kind == "NOUN" and node.first("flat") is not None
    if not is_name or determiners not in ([], ["the"]) or node.first("poss", "nummod"):
        return None
    parts = [child for child in node.children if _is_part(child, node, frame)]
    words = sorted([node.word, *(w for part in parts for w in part.words)], key=lambda w: w.first)
    forms = [word.form.rstrip(".") for word in words]
    start = _title_length(forms)
    title = forms[start - 1] if start else None
    # Mr Smith is not Mrs Smith.
    spoken = words if title in ("mr", "mrs", "ms", "miss") and len(words) == 2 else words[start:]
    is_office = title is not None and title not in word_class("titles")
    office = tuple(" ".join(forms[first:start]) for first in range(start)) if is_office else ()
    tokens = frame.tree.tokens[spoken[0].first : spoken[-1].last + 1]
    text = tokens[0].text + "".join(
        " " * (before.end < token.start or node.word.first < node.word.last) + token.text
        for before, token in pairwise(tokens)
    )
    if node.kind == "NOUN":
        text = text[0].upper() + text[1:]  # "Batch 7" opens a sentence; "batch 7" does not
    return Name(text, title, office, node.without("det", *parts))


def _title_length(forms: list[str]) -> int:
    """Count the words of "Prime Minister" in "Prime Minister Ann Lee"."""
    for end in range(len(forms) - 1, 0, -1):
        title, is_whole_name = forms[end - 1], len(forms) - end >= 2
        is_role = is_whole_name and animacy.is_role(title) and "of" not in forms[end:]
        if forms[end] != "of" and (
            is_role or title in word_class("titles") | word_class("offices")
        ):
            # In "King Street" and "General Motors" the word is part of the name.
            is_person = title in word_class("titles") or any(
                animacy.can_be_surname(forms[index]) for index in (end, -1)
            )
            return end if is_person else 0
    return 0


def _is_part(child: Node, head: Node, frame: Frame) -> bool:
    is_capitalised = not child.word.text[0].islower()
    match child.role:
        case "flat":
            return True
        case "compound":
            return is_capitalised or head.kind == "NOUN"
        case "amod":
            is_first = child.word.first == 0 and not child.word.tag.startswith("NNP")
            return is_capitalised and child.position < head.position and not is_first
        case "nmod":
            return child.kind == "NAME" and child.forms("case") in (["of"], ["for"])
        case "conj":
            return child.forms("cc") == ["&"]
        case "appos":
            return child.kind == "NAME" and not frame.tree.is_set_off(child)
    return False
