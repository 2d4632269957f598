"""Users' own word knowledge, and which of it bears on some words."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from reasoner.formats import lexicon
from reasoner.formats.lexicon import Entry, Lexeme, Relation
from reasoner.knowledge.loading.files import Paths, each_path, read_bytes
from reasoner.knowledge.words.mentions import lemmas_in


class Lexicon:
    def __init__(self, paths: Paths = ()) -> None:
        files = sorted({*each_path(paths)})
        self._entries = [each for file in files for each in lexicon.loads(read_bytes(file), file)]
        self._by_word: dict[str, list[int]] = defaultdict(list)
        for index, entry in enumerate(self._entries):
            for word in {*_words(entry.first), *_words(entry.second)}:
                self._by_word[word].append(index)

    def __bool__(self) -> bool:
        return bool(self._entries)

    def bearing_on(self, words: Iterable[str], *, or_narrower: bool) -> list[Entry]:
        """Find the entries that lead on from some words, or from any narrower ones as well."""
        reached = set(lemmas_in(" ".join(words)))
        if or_narrower:
            self._follow(reached, upwards=False)
        return self._follow(reached, upwards=True)

    def _follow(self, words: set[str], *, upwards: bool) -> list[Entry]:
        """Find the entries that lead on from some words, and add the words that they reach."""
        found: set[int] = set()
        pending = list(words)
        while pending:
            for index in self._by_word.get(pending.pop(), ()):
                for start, end in _directions(self._entries[index], upwards):
                    if all(words & lemmas_in(word) for word in start.lemma.split()):
                        found.add(index)
                        pending += _words(end) - words
                        words |= _words(end)
        return [self._entries[index] for index in sorted(found)]


def _directions(entry: Entry, upwards: bool) -> Iterator[tuple[Lexeme, Lexeme]]:
    if upwards or entry.relation is not Relation.KIND:
        yield entry.first, entry.second
    if not upwards or entry.relation is not Relation.KIND:
        yield entry.second, entry.first


def _words(lexeme: Lexeme) -> set[str]:
    return set(lemmas_in(lexeme.lemma))
