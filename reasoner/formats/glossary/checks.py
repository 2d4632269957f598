"""Entries that are empty, repeated or circular."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from reasoner.english.words.morphology import readings
from reasoner.evidence import Finding, Severity
from reasoner.formats.glossary.entries import Entry, Glossary, senses_of

MAX_DEFINITION_LENGTH = 5_000

_PLACEHOLDER = re.compile(r"\W*|tb[acd]|to ?do|#?n/a|to be (?:defined|confirmed)", re.IGNORECASE)
_ARTICLES = ("a", "an", "the")


def checked(read: Iterable[Entry | Finding]) -> Glossary:
    """Leave out what defines nothing. A term's different definitions become its senses."""
    findings: list[Finding] = []
    by_term: defaultdict[tuple[str, str | None], list[Entry]] = defaultdict(list)
    for each in (sense for item in read for sense in _split(item)):
        if fault := each if isinstance(each, Finding) else _fault(each):
            findings.append(fault)
        elif isinstance(each, Entry):
            earlier = by_term[each.term.casefold(), each.part_of_speech]
            same = [e for e in earlier if e.definition.casefold() == each.definition.casefold()]
            if rivals := same or [e for e in earlier if e.sense == each.sense]:
                findings.append(_duplicate(each, rivals[0], is_same=bool(same)))
            if not same:
                earlier.append(each)
    entries = (each for senses in by_term.values() for each in _told_apart(senses))
    return Glossary(tuple(sorted(entries, key=lambda each: each.source.position)), (*findings,))


def _split(item: Entry | Finding) -> Sequence[Entry | Finding]:
    return senses_of(item) if isinstance(item, Entry) and not _fault(item) else [item]


def _fault(entry: Entry) -> Finding | None:
    if not entry.term:
        return _warning(entry, "glossary/empty", "this definition has no term")
    if _PLACEHOLDER.fullmatch(entry.definition):
        return _warning(entry, "glossary/empty", f'"{entry.term}" has no definition')
    if len(entry.term) + len(entry.definition) > MAX_DEFINITION_LENGTH:
        message = f"the entry is longer than {MAX_DEFINITION_LENGTH:,} characters"
        return _warning(entry, "glossary/unread", message)
    return None


def _duplicate(entry: Entry, first: Entry, *, is_same: bool) -> Finding:
    outcome = "in the same words" if is_same else "so it is taken to mean one or the other"
    message = f'"{entry.term}" is also defined on line {first.source.line}, {outcome}'
    return _warning(entry, "glossary/duplicate", message, [first])


def _told_apart(senses: Sequence[Entry]) -> Iterator[Entry]:
    given = [each.sense for each in senses]
    for number, each in enumerate(senses, 1):
        is_clear = len(senses) == 1 or (each.sense and given.count(each.sense) == 1)
        yield each if is_clear else replace(each, sense=f"{each.term} ({number})")


def circles(entries: Sequence[Entry]) -> Iterator[Finding]:
    """Report each group of terms that are defined by one another, by one circle in it."""
    import networkx as nx

    by_start: defaultdict[str, list[tuple[list[str], int]]] = defaultdict(list)
    for index, entry in enumerate(entries):
        if words := _words(entry.term):
            by_start[words[0]].append((words, index))
    uses: nx.DiGraph[int] = nx.DiGraph()
    for index, entry in enumerate(entries):
        uses.add_edges_from((index, used) for used in _used(entry, entries, by_start))
    for group in nx.strongly_connected_components(uses):
        first = min(group)
        if len(group) > 1 or uses.has_edge(first, first):
            paths = nx.single_source_shortest_path(uses.subgraph(group), first)
            closing = (paths[each] for each in sorted(group) if uses.has_edge(each, first))
            circle = [entries[each] for each in min(closing, key=lambda p: (len(p) == 1, len(p)))]
            by = ", which is defined by ".join(f'"{e.term}"' for e in (*circle[1:], circle[0]))
            message = f'"{circle[0].term}" is defined by {by if circle[1:] else "itself"}'
            yield _warning(circle[0], "glossary/circular", message, circle[1:])


def _used(
    entry: Entry, entries: Sequence[Entry], by_start: dict[str, list[tuple[list[str], int]]]
) -> Iterator[int]:
    """The terms in a definition, longest first. "Cache: store in a cache" uses another word."""
    words = _words(entry.definition)
    forms = [{word, word.removesuffix("s"), *(r.lemma for r in readings(word))} for word in words]
    is_verb = entry.part_of_speech == "v" or words[:1] == ["to"]
    start = 0
    while start < len(words):
        found = [
            (len(term), index)
            for form in forms[start]
            for term, index in by_start.get(form, ())
            if len(term) <= len(forms) - start
            and all(word in forms[start + offset] for offset, word in enumerate(term))
        ]
        length = max(found, default=(1, 0))[0]
        is_noun = start > 0 and words[start - 1] in _ARTICLES
        for size, index in found:
            other = entries[index]
            is_other_word = is_noun and (is_verb if other is entry else other.part_of_speech == "v")
            if size == length and not is_other_word:
                yield index
        start += length


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def _warning(entry: Entry, code: str, message: str, others: Iterable[Entry] = ()) -> Finding:
    related = (each.source for each in (entry, *others))
    return Finding.at(entry.source, code, Severity.WARNING, message, related)
