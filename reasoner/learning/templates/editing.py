"""Mending the slips of a template's author, and refusing those that cannot be mended."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import pairwise

from reasoner.english.label_shapes import Nominal, head_of, shape_of
from reasoner.english.parsing.lexicon import lexicon
from reasoner.english.realisation import indefinite, table, words_for
from reasoner.english.words.morphology import possible_tags
from reasoner.generation.clauses import COPULAS, RELATIVES, is_finite
from reasoner.generation.persons import is_about_place
from reasoner.generation.templates import Edge, Slot, Template

_TIME_PREPOSITIONS = {"date": "on", "year": "in"}
_SINGULAR = {"are": "is", "were": "was", "have": "has"}
_ORDINALS = frozenset({"first", "second", "third", "fourth", "fifth", "last"})
_ARTICLES = ("a", "an", "the")
_NEVER_BEFORE_A_COMMA = COPULAS | {"of", "in", "on", "at", "by", "and", "as", "called", "where"}

Parts = list[str | Slot]


def mended(parts: Sequence[str | Slot], edges: Sequence[Edge]) -> tuple[str | Slot, ...]:
    subjects = {edge.subject for edge in edges}
    kept: Parts = []
    for at, part in enumerate(parts):
        before, after = kept[-1] if kept else "and", parts[at + 1] if at + 1 < len(parts) else ""
        if part in (",", "and") and not kept:
            continue
        if part == "," and (before in _NEVER_BEFORE_A_COMMA or _parts_a_subject(kept, after)):
            continue
        if isinstance(part, Slot) and (link := _TIME_PREPOSITIONS.get(part.kind)):
            if before in ("on", "in") and not _is_noun(after):
                kept[-1] = link
            elif kept[-2:-1] == ["was"] and "VBN" in possible_tags(str(before)):
                kept.append(link)
        elif isinstance(before, Slot) and before.number in subjects and _opens(kept):
            is_adverb = "RB" in possible_tags(str(part)) and is_finite(str(after))
            is_owned = _is_noun(part) and not is_finite(str(part)) and not is_adverb
            kept += ["'s"] * (is_owned or _owns(parts, at))
            part = _SINGULAR.get(str(part), part)
        elif kept[-2:] == [",", Slot(0)] or (before == "and" and isinstance(parts[0], Slot)):
            part = _SINGULAR.get(part, part) if isinstance(part, str) else part
        elif before in ("a", "an") and isinstance(part, str):
            kept[-1] = indefinite(part).split()[0]
        kept.append(part)
    return tuple(_with_one_and(_with_aside_closed(kept)))


def _with_aside_closed(kept: Parts) -> Parts:
    """Supply the second comma of "{0}, which has {1} is led by {2}"."""
    if kept[1:2] != [","] or not isinstance(kept[0], Slot) or "," in kept[2:]:
        return kept
    verbs = (at for at in range(5, len(kept)) if kept[at] in COPULAS | {"has"})
    main = next((at for at in verbs if kept[at - 1] not in RELATIVES | {"and"}), None)
    words = [str(each) for each in kept[2:main]]
    has_verb = any(is_finite(each) or "VBN" in possible_tags(each) for each in words)
    return [*kept[:main], ",", *kept[main:]] if main and has_verb else kept


def _with_one_and(kept: Parts) -> Parts:
    """Make "has a X, a Y and a Z" of a list with too many or too few conjunctions."""
    ands = [at for at, part in enumerate(kept[:-1]) if part == "and"]
    if all(kept[at + 1] in ("a", "an") and kept[at - 1] != "," for at in ands):
        for at in ands[:-1]:
            kept[at] = ","
    commas = [at for at in range(len(kept) - 2) if kept[at : at + 2] in ([",", "a"], [",", "an"])]
    if commas and not ands and kept[1] == "has" and isinstance(kept[commas[-1] + 2], str):
        kept[commas[-1]] = "and"
    return kept


def _opens(kept: Parts) -> bool:
    """Whether the last part starts a clause."""
    return kept[-2:-1] in ([], ["and"], [";"]) and not any(
        isinstance(each, Slot) for each in kept[-3:-2] if kept[0] == each
    )


def _parts_a_subject(kept: Parts, after: str | Slot) -> bool:
    """Whether a comma here would be a lone one between a subject and its verb."""
    is_verb = after in COPULAS | {"has"} or (
        len(kept) == 1 and isinstance(after, str) and "VBZ" in possible_tags(after)
    )
    has_clause = any(each in COPULAS | RELATIVES | {","} for each in kept)
    return is_verb and not has_clause and not any(map(is_finite, map(str, kept[1:2])))


def _is_noun(part: str | Slot) -> bool:
    if not isinstance(part, str) or not part or part in lexicon().never_open:
        return False
    tags = possible_tags(part)
    return part[0].isdigit() or bool(tags & {"NN", "NNS", "JJ", "JJS"} and "VBN" not in tags)


def _owns(parts: Sequence[str | Slot], at: int) -> bool:
    """Tell "{0} ground is", which has lost its 's, from "{0} ground the corn"."""
    is_followed = at + 1 < len(parts) and parts[at + 1] in COPULAS
    return is_followed and isinstance(parts[at], str) and str(parts[at]).isalpha()


def is_sound(template: Template, labels: Mapping[str, str]) -> bool:
    """Whether any value of the right kind makes a sentence that says each fact, the right way."""
    slots = [part for part in template.parts if isinstance(part, Slot)]
    subjects = {edge.subject for edge in template.edges}
    if any(slots.count(slot) > 1 + (slot.number in subjects) for slot in slots):
        return False
    runs = zip(template.parts, template.parts[1:], template.parts[2:], strict=False)
    if any(
        a in slots and b == "," and isinstance(c, Slot) and c.kind == "list" for a, b, c in runs
    ):
        return False  # "in A, B and C" reads as a list of three
    for part, after in pairwise(template.parts):
        is_second_unit = isinstance(part, Slot) and part.kind == "amount" and _is_unit(after)
        if isinstance(part, Slot) and (isinstance(after, Slot) or is_second_unit):
            return False
    return not _is_broken(template) and not any(
        _is_bare(template, edge)
        or (edge in template.addresses and not is_about_place(labels[edge.predicate]))
        or _is_reversed(template, edge, labels[edge.predicate])
        or _places_the_value(template, edge, labels[edge.predicate])
        or _drops_a_numeral(template, labels[edge.predicate])
        for edge in template.edges
    )


def _is_unit(part: str | Slot) -> bool:
    """Whether a word after an amount could be a unit, which the amount has already."""
    if (
        not isinstance(part, str)
        or not (part[0].isalpha() or part == "%")
        or part in COPULAS | {"has"}
    ):
        return False
    return part == "per" or not (part in lexicon().never_open or "JJ" in possible_tags(part))


def _is_broken(template: Template) -> bool:
    """Whether a cut or a slip has left words that are no English, as in "{0}'s was born"."""
    parts, subjects = template.parts, {Slot(edge.subject) for edge in template.edges}
    if parts[-1] in COPULAS | RELATIVES or parts[-2:] in [(it, "in") for it in COPULAS]:
        return True
    for before, part, after in zip(("", *parts), parts, parts[1:], strict=False):
        if part == "'s" and (after in COPULAS or after == "and"):
            return True
        is_number = isinstance(part, Slot) and part.kind == "number"
        if is_number and (after in table("dimensions") or after in ("above", "below")):
            return True  # "is 250 long"
        is_subject = part in subjects and before in ("", ",", "and")
        if after in _SINGULAR and (is_subject or part in ("who", ",", ")")):
            return True  # its author's subject was many, and the next may not be
        is_list = isinstance(after, Slot) and after.kind == "list"
        if is_list and part == "of" and before in words_for("places"):
            return True  # "the city of A and B"
        is_owner = isinstance(part, Slot) and part.kind == "name" and before in COPULAS
        if is_owner and _is_noun(after) and not is_finite(str(after)):
            return True  # "{1} is {0} manager"
    return False


def _is_bare(template: Template, edge: Edge) -> bool:
    """ "{0} is {1}" fits "Bo is Danish", but would make "Bo is Denmark"."""
    value, parts = Slot(edge.object, template.kinds[edge.object]), (*template.parts, ",")
    at = parts.index(value)
    verb, after = parts[at - 1], parts[at + 1]
    if parts[max(at - 2, 0) : at] in (("has", "a"), ("has", "an")):
        return after in (",", "and")
    if value.kind != "name":
        return False
    is_direct = at > 1 and parts[at - 2] in (Slot(edge.subject), "and", ",", "which", "who")
    is_owned = at > 3 and parts[at - 3] == "of"
    if is_direct and not is_owned and verb in COPULAS | {"has"}:
        return after in (",", "and") and isinstance(parts[0], Slot) and parts[1] != "'s"
    return parts[at + 1 : at + 4] in [(each, Slot(edge.subject), ",") for each in COPULAS]


def _is_reversed(template: Template, edge: Edge, label: str) -> bool:
    """Whether it has "{0} is the advisor of {1}" where it is {1} that is {0}'s advisor."""
    words = label.lower().split()
    if not words or not lexicon().never_open.isdisjoint(words):
        return False
    parts = [part for part in template.parts if part not in _ARTICLES]
    for at, part in enumerate(parts[:-2]):
        is_link = parts[at + 1] in ("of", "for", "to") and parts[at + 2] == Slot(edge.object)
        if is_link and part == words[-1] and "VBN" not in possible_tags(words[-1]):
            before = [each for each in parts[:at] if each not in words]
            if before and before[-1] in COPULAS:
                return True
    return False


def _places_the_value(template: Template, edge: Edge, label: str) -> bool:
    """Whether it has "{0}'s ground is in {1}", where {1} is the ground itself."""
    noun, value = head_of(label), Slot(edge.object)
    if template.edges[1:] or value not in template.parts or noun in words_for("seats"):
        return False
    before = template.parts[: template.parts.index(value)]
    if noun not in before or not isinstance(shape_of(label), Nominal):
        return False
    return [part for part in before if part not in _ARTICLES][-1] in ("in", "at")


def _drops_a_numeral(template: Template, label: str) -> bool:
    """What is true of the 2nd stage must not be said of "the stage"."""
    words = [part for part in template.parts if isinstance(part, str)]
    has_one = any(word[0].isdigit() or word in _ORDINALS for word in words)
    return not has_one and any(word[0].isdigit() or word in _ORDINALS for word in label.split())
