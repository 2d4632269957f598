"""How a text divides a set: "three of the five plants ... The other two ..."."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from reasoner.discourse.axioms import assumption
from reasoner.discourse.formulas import conjunction
from reasoner.discourse.referents import SENTENCES_IN_REACH, History, Referent
from reasoner.discourse.sets.groups import NO_NOUN
from reasoner.english.mentions import Kind
from reasoner.english.vocabulary import noun
from reasoner.evidence import Source, Standing, Statement
from reasoner.logic.substitution import substitute
from reasoner.logic.symbols import MEMBER
from reasoner.logic.terms import (
    Apply,
    Constant,
    Count,
    Equals,
    ForAll,
    Implies,
    Not,
    Number,
    Or,
    Term,
    Variable,
    conjuncts,
)
from reasoner.logic.types import ENTITY

_X = Variable("member")
_UNSAID = -1
"""The position of a whole that is only understood."""
_NOUNLESS = (NO_NOUN, "other")
_MOST_PARTS = 6
_CONFIDENCE = 0.7


class Division(NamedTuple):
    """What a complement is the rest of."""

    whole: Referent | None
    parts: Sequence[Referent]
    is_certain: bool


def divided(history: History, source: Source) -> Iterator[Statement[Term]]:
    """Relate the latest sentence's groups to the sets that they are parts or the rest of."""
    referents = history.sentences[-1]
    for place, each in enumerate(referents):
        extent = each.mention.extent
        if not _is_new(each, history, source):
            continue
        earlier = _before(each, history)
        whole = _stated_whole(each, referents)
        if extent.is_complement:
            if division := _division(each, whole, earlier, history):
                yield from _complement(each, division, history, source)
                whole = division.whole or division.parts[0]
        elif each.mention.is_another and each.mention.is_group and whole is None:
            if before := _added_to(each, earlier, history):
                referents[place] = each = _under_noun(each, before[0], history)
                yield _besides(each, before, source)
        elif whole is None and (whole := _understood_whole(each, earlier, history)):
            claim = f'"{each.mention.words}" are of "{whole.mention.words}"'
            yield assumption(_inside(each, whole), claim, "coreference", _CONFIDENCE, source)
            mention = replace(each.mention, extent=replace(extent, whole=_UNSAID))
            each = replace(each, mention=mention)
        if whole:
            if not extent.is_complement:
                history.wholes[each.term] = whole
            referents[place] = each = _under_noun(each, whole, history)
        if each.mention.is_group and extent.size:
            history.counted.append(each)


def overfull(asides: Term, history: History, source: Source) -> Iterator[Statement[Term]]:
    """Where a sentence names more members than a group has, say that the names all differ."""
    named: defaultdict[Term, list[Term]] = defaultdict(list)
    for aside in conjuncts(asides):
        if isinstance(aside, Apply) and aside.function == MEMBER:
            named[aside.arguments[1]].append(aside.arguments[0])
    for group in history.sentences[-1]:
        members = [*dict.fromkeys(named.pop(group.term, []))]
        if len(members) > (group.mention.extent.size or len(members)):
            apart = conjunction(Not(Equals(*pair)) for pair in combinations(members, 2))
            claim = f'the {len(members)} listed among "{group.mention.words}" are all different'
            yield Statement(apart, claim, source, Standing.CONVENTION, "a list repeats nothing")


def _is_new(referent: Referent, history: History, source: Source) -> bool:
    term, mention = referent.term, referent.mention
    if not isinstance(term, Constant) or term.type is not ENTITY or mention.kind is Kind.PRONOUN:
        return False
    individual = history.individuals.get(term)
    is_part = mention.extent.whole is not None or mention.extent.is_complement
    if individual is None or individual.is_name:
        return is_part and mention.kind is not Kind.NAME
    return individual.source is source


def _before(referent: Referent, history: History) -> list[Referent]:
    """The things and groups in reach before a mention, the nearest first."""
    *past, present = history.sentences[-SENTENCES_IN_REACH - 1 :]
    found = [each for sentence in past for each in sorted(sentence, key=_position)]
    found += sorted((n for n in present if _position(n) < _position(referent)), key=_position)
    return [
        each
        for each in reversed(found)
        if isinstance(each.term, Constant) and each.term.type is ENTITY
        if each.term != referent.term
    ]


def _position(referent: Referent) -> int:
    return referent.mention.position


def _stated_whole(part: Referent, referents: Sequence[Referent]) -> Referent | None:
    wholes = (each for each in referents if _position(each) == part.mention.extent.whole)
    return next((n for n in wholes if n.mention.is_group and isinstance(n.term, Constant)), None)


def _understood_whole(
    part: Referent, earlier: Sequence[Referent], history: History
) -> Referent | None:
    """Find the pumps in "Five pumps were tested. Three failed."."""
    mention, size = part.mention, part.mention.extent.size
    is_bare = mention.head == NO_NOUN or mention.words.lower() == "one"
    if not size or not is_bare or mention.kind is not Kind.INDEFINITE or mention.role != "nsubj":
        return None
    for each in earlier:
        if each.mention.is_group and part.sentence - each.sentence <= 1:
            whole = history.wholes.get(each.term, each)
            return whole if size < (_size(whole, history) or size + 1) else None
    return None


def _added_to(more: Referent, earlier: Sequence[Referent], history: History) -> list[Referent]:
    """What "three more" or "two other homes" come on top of, the nearest first."""
    head, found = more.mention.head, list[Referent]()
    if head in _NOUNLESS:
        earlier = [each for each in earlier if each.mention.role == more.mention.role]
        if not earlier or not earlier[0].mention.extent.size:
            return []
        head = earlier[0].mention.head
    wholes = {history.wholes[each.term].term for each in earlier if each.term in history.wholes}
    for each in earlier:
        if each.mention.head == head and each.term not in wholes:
            found.append(each)
            if not each.mention.is_another:
                break
    return found


def _besides(more: Referent, before: Sequence[Referent], source: Source) -> Statement[Term]:
    head = before[0].mention.head
    kind = [] if head in _NOUNLESS else [noun(head)(_X)]
    said = conjunction([*(Not(_has(each, _X)) for each in before), *kind])
    words = " and ".join(f'"{each.mention.words}"' for each in before)
    claim = f'"{more.mention.words}" are other than {words}'
    return assumption(_of_each(more, said), claim, "coreference", _CONFIDENCE, source)


def _size(referent: Referent, history: History) -> int | None:
    if not referent.mention.is_group:
        return 1
    known = (each for each in reversed(history.counted[-50:]) if each.term == referent.term)
    return referent.mention.extent.size or next((n.mention.extent.size for n in known), None)


def _division(
    rest: Referent, whole: Referent | None, earlier: Sequence[Referent], history: History
) -> Division | None:
    def is_of_its_kind(other: Referent) -> bool:
        is_unnamed = NO_NOUN in (rest.mention.head, other.mention.head)
        return is_unnamed or rest.mention.head in ("other", "one", other.mention.head)

    taken = [each for each in earlier if each.mention.extent.whole is not None]
    taken = [each for each in taken if each.term in history.wholes and is_of_its_kind(each)]
    if whole := whole or next((history.wholes[each.term] for each in taken), None):
        parts = {n.term: n for n in taken if history.wholes[n.term].term == whole.term}
        if parts:
            return _fitted(rest, whole, [*parts.values()][:_MOST_PARTS], history)
    groups = [n for n in earlier if n.mention.is_group and is_of_its_kind(n) and _size(n, history)]
    groups = [each for each in groups if each.mention.kind is not Kind.PRONOUN]
    # "Five pumps were tested. Three pumps failed. The other two held."
    for part, wider in combinations(groups[:_MOST_PARTS], 2):
        if part.mention.head == wider.mention.head and _adds_up(rest, wider, [part], history):
            return Division(wider, [part], is_certain=False)
    for part in groups[:1] if rest.mention.is_group else ():
        if rest.sentence - part.sentence <= 1 and not (whole and whole.term == part.term):
            return Division(None, [part], is_certain=False)
    return None


def _fitted(
    rest: Referent, whole: Referent, parts: Sequence[Referent], history: History
) -> Division:
    """Choose the parts that make up the whole, or else those of the latest sentence with any."""
    for number in range(len(parts), 0, -1):
        chosen = [n for n in combinations(parts, number) if _adds_up(rest, whole, n, history)]
        if chosen:
            return Division(whole, chosen[0], is_certain=len(chosen) == 1)
    latest = [each for each in parts if each.sentence == parts[0].sentence]
    is_certain = len(parts) == 1 and rest.sentence - parts[0].sentence <= 1
    # A larger or smaller set may be meant, if the text has divided more than one.
    is_certain &= whole.mention.kind is not Kind.PRONOUN and whole.term not in history.wholes
    return Division(whole, latest if _size(rest, history) else parts, is_certain)


def _adds_up(rest: Referent, whole: Referent, parts: Sequence[Referent], history: History) -> bool:
    sizes = [_size(each, history) for each in (rest, *parts)]
    return None not in sizes and sum(filter(None, sizes)) == _size(whole, history)


def _complement(
    rest: Referent, division: Division, history: History, source: Source
) -> Iterator[Statement[Term]]:
    whole, parts, is_certain = division
    is_certain &= all(each.mention.extent.whole != _UNSAID for each in parts)
    outside = [Not(_has(each, _X)) for each in parts]
    words = " and ".join(f'"{each.mention.words}"' for each in parts)
    if whole is None:
        head = parts[0].mention.head
        kind = [] if head == NO_NOUN else [noun(head)(_X)]
        said = [_of_each(rest, conjunction([*outside, *kind]))]
        claim = f'"{rest.mention.words}" are other than {words}'
    else:
        shares = Or((*(_has(each, _X) for each in (*parts, rest)),))
        said = [_of_each(rest, conjunction([MEMBER(_X, whole.term), *outside]))]
        said += [_of_each(whole, shares)]
        said += [_inside(each, whole) for each in parts if each.term not in history.wholes]
        said += _size_left(rest, division, history)
        claim = f'"{rest.mention.words}" is what is left of "{whole.mention.words}" without {words}'
    for part in parts:
        if part.term in history.latent and part.mention.kind is Kind.DEFINITE:
            yield history.latent.pop(part.term)
    if is_certain:
        yield Statement(conjunction(said), claim, source, Standing.CONVENTION, "nothing else fits")
    else:
        yield assumption(conjunction(said), claim, "coreference", _CONFIDENCE, source)


def _size_left(rest: Referent, division: Division, history: History) -> list[Term]:
    """Parts that the rest is set against do not overlap, and so their sizes can be subtracted."""
    whole, parts, is_certain = division
    sizes = [_size(each, history) for each in parts]
    total = whole and _size(whole, history)
    if is_certain and parts[1:] and not (whole and _adds_up(rest, whole, parts, history)):
        return []
    apart = [_of_each(one, Not(_has(other, _X))) for one, other in combinations(parts, 2)]
    if not total or None in sizes or _size(rest, history):
        return apart
    left = Number(Fraction(total - sum(filter(None, sizes))))
    return [*apart, Equals(Count(_X, MEMBER(_X, rest.term)), left)]


def _has(referent: Referent, member: Term) -> Term:
    return (MEMBER if referent.mention.is_group else Equals)(member, referent.term)


def _of_each(referent: Referent, said: Term) -> Term:
    if referent.mention.is_group:
        return ForAll((_X,), Implies(MEMBER(_X, referent.term), said))
    return substitute(said, {_X: referent.term})


def _inside(part: Referent, whole: Referent) -> Term:
    return _of_each(part, MEMBER(_X, whole.term))


def _under_noun(part: Referent, whole: Referent, history: History) -> Referent:
    """Let "the two plants" find what was only called "the other two" or "two of them"."""
    heads = (head for head, known in history.by_head.items() if whole.term in known)
    head = whole.mention.head
    if whole.mention.kind is Kind.PRONOUN:
        head = next(heads, head)
    if part.mention.head not in _NOUNLESS or head in (NO_NOUN, "they"):
        return part
    named = replace(part, mention=replace(part.mention, head=head))
    history.list_by_head(named)
    return named
