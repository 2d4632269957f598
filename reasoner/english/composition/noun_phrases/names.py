"""Proper names, and the dates and codes that work like them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from reasoner.english import dates
from reasoner.english.composition.frame import Frame, UngrammaticalError
from reasoner.english.composition.nodes import is_a
from reasoner.english.syntax import Node, Word
from reasoner.english.words import animacy, gazetteer, wordnet
from reasoner.english.words.gazetteer import is_listed

_LONGEST_DOMAIN = 3


class Name(NamedTuple):
    text: str
    title: str | None
    office: tuple[str, ...]
    """The nouns that its title gives: "minister" and "prime minister"."""
    rest: Node
    """The phrase without the name's own words. An office is there as a common noun."""


def name_of(node: Node, frame: Frame) -> Name | None:
    """Read a noun phrase as a name, unless it uses the word as a common noun: "every Swede"."""
    if not _can_head_a_name(node):
        return None
    words, others = _own_words(node, frame)
    _check_unbroken(words, node, frame)
    forms = [word.form.rstrip(".") for word in words]
    title_end, start = _title(forms)
    title = forms[title_end - 1] if title_end else None
    if node.forms("det", "predet") not in ([], ["the"]) or node.first("nummod"):
        return None
    if node.first("poss") and title is None:
        return None
    # Mr Lee is not Mrs Lee, and Dr Lee need not be Judge Lee.
    is_surname = title is not None and title_end == len(words) - 1
    spoken = words[-2:] if is_surname else words[start:]
    text = _spelling(spoken, frame)
    if node.kind == "NOUN":
        text = text[0].upper() + text[1:]  # "Batch 7" opens a sentence; "batch 7" does not
    rest = replace(node, children=()).adding(*others).without("det")
    if title is None or is_listed(title, "titles"):
        return Name(text, title, (), rest.without("poss"))
    before = [
        each for each in rest.all("amod", "compound", "poss") if each.position < node.position
    ]
    role = _as_common_noun(words[:title_end], words[title_end:start]).adding(*before)
    is_held = not any(is_a(each, "non_subsective") for each in role.children)
    is_held = is_held and not gazetteer.office_not_held(role.spelling)
    office = tuple(" ".join(forms[first:title_end]) for first in range(title_end)) * is_held
    return Name(text, title, office, rest.without(*before).adding(role))


def _can_head_a_name(node: Node) -> bool:
    if node.kind == "NUMBER":
        is_value = node.forms("case") in (["under"], ["over"], ["above"], ["below"])
        return not node.first("nmod") and (is_value or dates.period(node.form) is not None)
    if node.form[0].isdigit() and dates.recurring(node.form):  # "on the 6th"
        return node.role == "obl" and not node.without("case", "det").children
    if node.kind != "NAME":
        return node.kind == "NOUN" and node.first("flat") is not None
    is_office = node.forms("det") == ["the"] and is_listed(node.form, "offices")
    if is_office and not node.first("flat", "appos"):
        return False
    return node.word.tag != "NNPS" or node.first("flat", "compound") is not None


def _check_unbroken(words: Sequence[Word], node: Node, frame: Frame) -> None:
    """Refuse a name that runs over a comma, unless like "Acme, Inc." or "Oil, Gas and Coal"."""
    is_broken = any(
        frame.tree.tokens[word.first - 1].text == ","
        and word.kind == "NAME"
        and not is_listed(word.form, "generations", "legal_forms")
        for word in words[1:]
    )
    if is_broken and all(word.form not in ("and", "&") for word in words):
        raise frame.refusal(node, "is in two names with a comma between them", UngrammaticalError)


def _own_words(node: Node, frame: Frame) -> tuple[list[Word], list[Node]]:
    """Find a name's words, however the parser joined them, and what modifies the whole name."""
    words, others = [node.word], []
    for child in node.children:
        if child.position < node.position:
            if _opens_name(child, node):
                words += child.words
            else:
                others.append(child)
        elif _continues_name(child, sorted(words, key=lambda word: word.first), frame):
            links = child.all("case", "cc", "det")
            inner, outer = _own_words(child.without(*links), frame)
            last = max(word.last for word in inner)
            words += [*inner, *(each.word for each in links)]
            words += [word for each in outer if each.position < last for word in each.words]
            others += [each for each in outer if each.position > last]
        else:
            others.append(child)
    return sorted(words, key=lambda word: word.first), others


def _opens_name(child: Node, head: Node) -> bool:
    is_capitalised = not child.word.text[0].islower()
    if child.role == "compound":
        return is_capitalised or head.kind == "NOUN" or is_listed(child.form, "particles")
    if child.role == "amod" and is_listed(child.form, "quarters"):
        return not child.first("conj", "advmod")
    is_first = child.word.first == 0 and not child.word.tag.startswith("NNP")
    return child.role == "flat" or (child.role == "amod" and is_capitalised and not is_first)


def _continues_name(child: Node, words: Sequence[Word], frame: Frame) -> bool:
    tokens, first, end = frame.tree.tokens, child.words[0].first, words[-1].last
    is_next = first == end + 1
    is_hyphenated = first == end + 2 and tokens[end + 1].text == "-"
    is_hyphenated = is_hyphenated and tokens[end].end + 1 == tokens[first].start
    match child.role:
        case "flat":
            return True
        case "nmod":
            is_linked = child.forms("case") in (["of"], ["for"]) and not child.first("poss")
            is_linked = is_linked and child.kind == "NAME" and not dates.period(child.form)
            return is_next and is_linked and not _is_full_name(words)
        case "conj":
            return child.forms("cc") == ["&"] or is_listed(child.form, "generations", "legal_forms")
        case "appos" | "apart":
            is_joined = is_next and child.kind == "NAME" and not dates.period(child.form)
            return is_joined or is_hyphenated or is_listed(child.form, "generations", "legal_forms")
    return False


def _is_full_name(words: Sequence[Word]) -> bool:
    """Whether a name is complete without "of ...", as "Ann Lee" is but "Joan" or "Bank" is not."""
    last = words[-1].form
    is_noun = animacy.is_role(last) or is_listed(last, "kinds", "offices")
    return len(words) > 1 and not is_noun and _is_personal([word.form for word in words[-2:]])


def _spelling(words: Sequence[Word], frame: Frame) -> str:
    tokens = frame.tree.tokens[words[0].first : words[-1].last + 1]
    is_spaced = len(words) == 1 and dates.period(words[0].text) is not None
    return tokens[0].text + "".join(
        " " * (before.end < token.start or is_spaced) + token.text
        for before, token in pairwise(tokens)
    )


def _title(forms: list[str]) -> tuple[int, int]:
    """Find where "Prime Minister" ends and the name starts in "Prime Minister of Peru Ann Lee"."""
    for end in range(len(forms) - 1, 0, -1):
        title, start = forms[end - 1], end + _domain_length(forms[end:])
        name = forms[start:]
        is_role = len(name) >= 2 and animacy.is_role(title)
        if name[:1] in (["of"], ["&"], ["and"]) or not (
            is_role or is_listed(title, "titles", "offices")
        ):
            continue
        if "of" in name and not is_listed(title, "titles", "offices"):
            continue
        # In "King Street" and "General Motors" the word is part of the name.
        is_person = is_listed(title, "titles") or _is_personal(name)
        return (end, start) if is_person and not is_listed(name[-1], "kinds") else (0, 0)
    return 0, 0


def _domain_length(forms: list[str]) -> int:
    """Count the words of "of State" in "of State Ann Lee"."""
    if forms[0] == "of":
        for end in range(min(1 + _LONGEST_DOMAIN, len(forms)), 1, -1):
            if wordnet.senses(" ".join(forms[1:end]), "n"):
                return end if end < len(forms) and _is_personal(forms[end:]) else 0
    return 0


def _is_personal(forms: list[str]) -> bool:
    is_known = animacy.gender_of_name(forms[0]) is not None
    return is_known or any(animacy.can_be_surname(forms[index]) for index in (0, -1))


def _as_common_noun(title: Sequence[Word], domain: Sequence[Word]) -> Node:
    """Parse a title as it is parsed in "is the French Minister of Justice"."""
    *before, head = title
    children = [
        Node(replace(word, category="ADJECTIVE", tag="JJ"), "amod")
        if gazetteer.homelands(word.form)
        else Node(word, "compound")
        for word in before
    ]
    if domain:
        of, *first, last = domain
        parts = (Node(of, "case"), *(Node(word, "compound") for word in first))
        children.append(Node(replace(last, category="NAME", tag="NNP"), "nmod", parts))
    return Node(replace(head, category="NOUN", tag="NN"), "compound", tuple(children))
