"""Which group a plural definite means: "the five plants", "the closed plants", "the other two"."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reasoner.discourse.axioms import assumption
from reasoner.discourse.reference.bridging import is_kind_of
from reasoner.discourse.reference.matching import MATCH
from reasoner.discourse.referents import SENTENCES_IN_REACH, History, Referent
from reasoner.english.mentions import Kind, Mention
from reasoner.english.words import wordnet
from reasoner.evidence import Statement
from reasoner.logic.terms import Constant, Equals, Term

NO_NOUN = "thing"
"""The head of a phrase that names no kind, such as "the two"."""

_MOST_ALIKE = 20
"""How many groups of one noun and size are compared across sources."""


def for_group(
    definite: Mention,
    fitting: Sequence[Referent],
    nearby: Sequence[Referent],
    histories: Sequence[History],
    *,
    is_claim: bool,
) -> list[Referent]:
    """Correct the list of what a definite's own words fit, by sizes and by what has been said."""
    extent = definite.extent
    if not definite.is_group:
        is_new = extent.is_complement or extent.whole is not None
        return [each for each in fitting if not is_new or _is_repeated(definite, each.mention)]
    known = [*_groups(definite, histories, is_claim), *(n for n in nearby if n.mention.is_group)]
    if extent.is_complement:
        return _complements(definite, known, is_claim)
    found = [each for each in fitting if _sizes_agree(definite, each.mention)]
    if not found and (extent.size or extent.traits):
        found = [each for each in reversed(known) if _picks_out(definite, each.mention)]
        found = list({each.term: each for each in found}.values())
    if not found and extent.traits:
        found = _under_wider_noun(definite, histories)
    # Unless it says more, "the plants" is all five, and not the three of them.
    wholes = [each for each in found if not _is_part(each.mention)]
    if extent.size or extent.traits:
        return wholes or found
    if found and not wholes:
        plain = (n for n in reversed(known) if not _is_part(n.mention))
        wholes = list({n.term: n for n in plain if _picks_out(definite, n.mention)}.values())
    if is_claim:  # nor is it "the plants that closed"
        divided = {each.term for past in histories for each in past.wholes.values()}
        if any(each.term in divided and not each.mention.extent.traits for each in wholes):
            wholes = [each for each in wholes if not each.mention.extent.traits]
    parts = [each for each in found if _is_part(each.mention)]
    return _without_repeats(wholes, histories) if is_claim else wholes + parts


def _without_repeats(groups: Sequence[Referent], histories: Sequence[History]) -> list[Referent]:
    """Drop each group that its text took for another of these."""
    terms = {each.term for each in groups}
    return [n for n in groups if not any(past.guessed.get(n.term) in terms for past in histories)]


def _groups(definite: Mention, histories: Sequence[History], is_claim: bool) -> list[Referent]:
    """The earlier groups that a definite could mean, in the order of the text."""
    found: list[Referent] = []
    for history in histories:
        if definite.head == NO_NOUN or definite.extent.is_complement:
            reach = history.sentences[0 if is_claim else -SENTENCES_IN_REACH :]
            earlier = [each for sentence in reach for each in sentence]
        else:
            earlier = history.called(definite.head, is_claim)
        groups = (each for each in earlier if each.mention.is_group)
        found += (
            n for n in groups if n.term not in history.latent or n.mention.kind is Kind.INDEFINITE
        )
    return found


def _under_wider_noun(definite: Mention, histories: Sequence[History]) -> list[Referent]:
    """After "two of the lorries were damaged", they are "the damaged vehicles"."""
    found = {
        each.term: each
        for history in histories
        for each in history.counted[-_MOST_ALIKE:]
        if is_kind_of(each.mention.head, definite.head)
        and _picks_out(replace(definite, head=each.mention.head), each.mention)
    }
    return [*found.values()][::-1]


def _complements(definite: Mention, known: Sequence[Referent], is_claim: bool) -> list[Referent]:
    """A text's second "the rest" is its first, unless another part has been taken out since."""
    found: dict[Term, Referent] = {}
    for each in reversed(known):
        if each.mention.extent.is_complement:
            if _picks_out(definite, each.mention):
                found.setdefault(each.term, each)
        elif not is_claim:
            break
    return [*found.values()]


def _is_part(mention: Mention) -> bool:
    return mention.extent.whole is not None or mention.extent.is_complement


def _is_repeated(one: Mention, other: Mention) -> bool:
    return one.words.lower() == other.words.lower()


def _sizes_agree(definite: Mention, other: Mention) -> bool:
    return definite.extent.size is None or other.extent.size in (None, definite.extent.size)


def _picks_out(definite: Mention, group: Mention) -> bool:
    """Whether a group has a definite's noun and size, and all else that it says is known of it."""
    wanted, known = definite.extent, group.extent
    if definite.head not in (NO_NOUN, group.head) or wanted.size not in (None, known.size):
        return False
    told = known.traits | known.said
    return all(each in told or not told.isdisjoint(_synonyms(each)) for each in wanted.traits) and (
        wanted.is_bare or definite.descriptors <= group.descriptors
    )


def _synonyms(verb: str) -> set[str]:
    """The plants that were shut are "the closed plants"."""
    return {lemma for sense in wordnet.senses(verb, "v")[:1] for lemma in sense.lemmas}


def across_sources(histories: Sequence[History]) -> Iterator[Statement[Term]]:
    """Take "the two damaged cars" in one source for the "two cars" that another says were."""
    alike: defaultdict[tuple[str, int], list[tuple[History, Referent]]] = defaultdict(list)
    for history in histories if histories[1:] else ():
        for each in history.counted:
            alike[each.mention.head, each.mention.extent.size or 0].append((history, each))
    for groups in alike.values():
        for history, one in groups[:_MOST_ALIKE]:
            if one.mention.kind is not Kind.DEFINITE or one.mention.extent.is_complement:
                continue
            found = [
                (past, each)
                for past, each in groups[:_MOST_ALIKE]
                if past is not history and _picks_out(one.mention, each.mention)
                if not past.setting.is_apart_from(history.setting)
            ]
            first = history.individuals.get(one.term) if isinstance(one.term, Constant) else None
            if len(found) == 1 and first:
                [(_, other)] = found
                claim = f'"{first.label}" are another source\'s "{other.mention.words}"'
                same = Equals(one.term, other.term)
                yield assumption(same, claim, MATCH, 0.5, first.source)
