"""All the glossaries of a knowledge base, and which of their entries bear on a problem."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from reasoner.discourse import Document, Question
from reasoner.english.vocabulary import word_of
from reasoner.evidence import Finding, Severity, Statement, Unread
from reasoner.formats.glossary import Entry, Glossary, PartOfSpeech, circles
from reasoner.knowledge.definitions.meanings import meanings
from reasoner.knowledge.definitions.rules import Word
from reasoner.knowledge.definitions.usage import Usage, in_the_past, words_in
from reasoner.knowledge.words.lexical_rules import WORD_SENSE, guesses_beyond, sentences_of
from reasoner.knowledge.words.mentions import content_words, lemmas_in, predications
from reasoner.learning.definitions import parts_of_speech
from reasoner.logic.terms import Constant, Term

MOST_TERMS = 40
"""How many terms one question may use, nearest first."""


class Glossaries:
    def __init__(self, glossaries: Sequence[Glossary], documents: Sequence[Document]) -> None:
        self._past = in_the_past(documents)
        self._glossaries = glossaries
        senses: defaultdict[tuple[str, str, PartOfSpeech], list[Entry]] = defaultdict(list)
        spelt: dict[tuple[str, str, PartOfSpeech], str] = {}
        for entry in (each for glossary in glossaries for each in glossary.entries):
            for term in (entry.term, *entry.synonyms):
                key = entry.source.file, term.casefold(), part_of_speech(entry)
                spelt.setdefault(key, term)
                senses[key] += [entry] * (entry not in senses[key])
        self._words = [Word(spelt[key], key[2], entries) for key, entries in senses.items()]
        self._by_term: defaultdict[str, list[Word]] = defaultdict(list)
        for word in self._words:
            for each in lemmas_in(word.term):
                self._by_term[each].append(word)
        self._by_definition: defaultdict[str, list[Word]] | None = None

    def inform(self, question: Question, *, has_graph: bool) -> tuple[Question, list[Unread]]:
        """Add the rules that bear on a question, and list the definitions that were not read."""
        stated, first = sentences_of(question), question.readings[0]
        usage = Usage(stated, self._past, question.formula, first.tense)
        asked = words_in(question.formula)
        told = sorted({word for each in usage.sentences for word in each.words} - asked)
        words = self._reached([*sorted(asked), *told], asked)
        lines = self._lines(words[:MOST_TERMS], usage, None if has_graph else asked | usage.tested)
        guesses = guesses_beyond(lines, question, WORD_SENSE, "person")
        defined = {(each.term.lower(), each.pos) for each in words}
        kept = (e for e in (*question.statements, *guesses) if not _guesses_at(defined, e))
        statements = tuple(dict.fromkeys([*kept, *lines]))
        question = replace(question, statements=statements)
        if words[MOST_TERMS:] and not question.extent:
            extent = f"only the nearest {MOST_TERMS} terms of the glossary were used"
            question = replace(question, extent=extent)
        used = (word for word in words[:MOST_TERMS] if _is_among(word, asked | {*told}))
        unread = (each for word in used for e in word.entries for each in _unread(e, word.pos))
        return question, [replace(each, relevant=True) for each in dict.fromkeys(unread)]

    def about(self, stated: Sequence[Statement[Term]]) -> list[Statement[Term]]:
        """The rules for all the terms that some statements use or could imply."""
        usage = Usage([each for each in stated if not each.is_assumed], self._past)
        words = frozenset(word for each in usage.sentences for word in each.words)
        return self._lines(self._reached(sorted(words), words), usage, None)

    def findings(self) -> Iterator[Finding]:
        """Report the definitions that are circular, or were not read whole."""
        for glossary in (each for each in self._glossaries if not each.is_documentation):
            yield from circles(glossary.entries)
            for entry in glossary.entries:
                source = entry.source
                for each in _unread(entry, part_of_speech(entry)):
                    yield Finding.at(
                        source, "glossary/unread", Severity.WARNING, each.reason, [source]
                    )

    def _lines(
        self, words: Sequence[Word], usage: Usage, wanted: frozenset[str] | None
    ) -> list[Statement[Term]]:
        """That something fits a term is worth concluding only if it is `wanted`, or None is."""
        mentions = {
            word: [each for each in usage.sentences if _is_among(word, each.words)]
            for word in words
        }
        narrower = {
            word: [each for each in words if _is_among(word, _defining(each))] for word in words
        }
        lines: list[Statement[Term]] = []
        for word in words:
            below = [word]
            for each in below:
                below += (other for other in narrower[each] if other not in below)
            sentences = dict.fromkeys(sentence for each in below for sentence in mentions[each])
            lines += word.necessary(usage, [*sentences])
            is_needed = any(_is_among(e, wanted or ()) or e.has_denial for e in below[1:])
            if wanted is None or _is_among(word, wanted) or is_needed:
                lines += word.sufficient(usage)
        return [*dict.fromkeys(lines)]

    def _reached(self, used: Sequence[str], wanted: frozenset[str]) -> list[Word]:
        """The terms that are used, those in their definitions, then those defined by `wanted`."""
        found: dict[Word, None] = {}
        known, pending = set(used), deque(used)
        while pending:
            for word in self._by_term.get(pending.popleft(), ()):
                if word not in found and _is_among(word, known):
                    found[word] = None
                    pending += sorted(_defining(word) - known)
                    known |= _defining(word)
        # A graph's class or a narrower word may supply a term that no sentence has.
        pending = deque(sorted(content_words(wanted)))
        limit = len(found) + MOST_TERMS // 2
        while pending and len(found) < limit:
            for word in self._defined_by(pending.popleft()):
                if word not in found and len(found) < limit:
                    found[word] = None
                    pending += sorted(content_words(lemmas_in(word.term)))
        return [*found]

    def _defined_by(self, lemma: str) -> Sequence[Word]:
        if self._by_definition is None:
            self._by_definition = defaultdict(list)
            for word in self._words:
                for each in _defining(word):
                    self._by_definition[each].append(word)
        return self._by_definition.get(lemma, ())


def part_of_speech(entry: Entry) -> PartOfSpeech:
    pos = parts_of_speech.part_of_speech(entry)
    return "a" if pos == "r" else pos


def _guesses_at(defined: Collection[tuple[str, str]], statement: Statement[Term]) -> bool:
    """Whether it guesses what a term means, although a glossary says.

    A "mouse: a device" is no rodent. That another word implies the term is still worth a guess.
    """
    if statement.rule != WORD_SENSE:
        return False
    given: set[tuple[str, str]] = set()
    implied: set[tuple[str, str]] = set()
    for atom, is_up in predications(statement.content):
        if isinstance(atom.function, Constant) and (word := word_of(atom.function)):
            (implied if is_up else given).add((word.lemma, word.pos))
    if implied - given and any(each in defined for each in given):
        return True
    used = given | implied
    # Nor is a defined noun just "one who ..." its verb.
    return "v" in {pos for _, pos in used} and any(e in defined and e[1] == "n" for e in used)


def _defining(word: Word) -> frozenset[str]:
    parts = (text for each in word.entries for text in (each.definition, *each.synonyms))
    return lemmas_in(" ".join([*parts, *(e.term for e in word.entries if e.term != word.term)]))


def _is_among(word: Word, lemmas: Collection[str]) -> bool:
    parts = [lemmas_in(each) for each in word.term.split()]
    return all(not each.isdisjoint(lemmas) for each in parts if content_words(each))


def _unread(entry: Entry, pos: PartOfSpeech) -> Iterator[Unread]:
    if not (read := meanings(entry, pos)):
        yield Unread(entry.source, f'the definition of "{entry.term}" was not understood')
    elif not read[0].is_whole:
        reason = f'the definition of "{entry.term}" was read only in part'
        yield Unread(entry.source, reason)
