"""The statements that a term's entries give, each with its line.

A definition states what is necessary. That it is also enough is an assumption, since glossaries
leave much unsaid: not every "person who has a key" is a keyholder.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations, product

from reasoner.english.vocabulary import PRESENT
from reasoner.evidence import Standing, Statement
from reasoner.formats.glossary import Entry, PartOfSpeech
from reasoner.knowledge.definitions import things, verbs
from reasoner.knowledge.definitions.meanings import AUXILIARIES, Meaning, meanings, term_shapes
from reasoner.knowledge.definitions.shapes import Shape, has_tense, rule, untensed
from reasoner.knowledge.definitions.usage import Sentence, Usage
from reasoner.knowledge.words.lexical_rules import GLOSSARY, in_any_context
from reasoner.knowledge.words.mentions import predications
from reasoner.logic.terms import TRUE, Constant, ForAll, Implies, Term

DEFINITION = "definition"

_CONFIDENCE = 0.7

Lines = Iterator[Statement[Term]]


class Word:
    """A term in one part of speech, with each of the senses that one glossary gives it."""

    def __init__(self, term: str, pos: PartOfSpeech, entries: Sequence[Entry]) -> None:
        self.term, self.pos, self.entries = term, pos, entries

    @property
    def has_denial(self) -> bool:
        read = (meant for each in self.entries for meant in meanings(each, self.pos))
        return any(not is_up for each in read for _, is_up in predications(each.shape.formula))

    def necessary(self, usage: Usage, mentions: Sequence[Sentence]) -> Lines:
        """`mentions` are the sentences that use the term, or one that is defined by it."""
        if len(self.entries) == 1 and self.pos != "v":
            yield from self._synonyms(self.entries[0], usage)
        # A sense that was not read may be the one that is meant.
        if all(meanings(each, self.pos) for each in self.entries):
            yield from self._of_verb(usage) if self.pos == "v" else self._of_thing(usage, mentions)

    def sufficient(self, usage: Usage) -> Lines:
        for entry in self.entries:
            claim = f'"{entry.definition}" is enough for "{self.term}"'
            yield from _guesses(_everywhere(self._enough(entry, usage), usage), claim, entry)

    def _synonyms(self, entry: Entry, usage: Usage) -> Lines:
        if self.term != entry.term:
            claim = f'"{self.term}" is another term for "{entry.term}"'
            for one, other in permutations((self.term, entry.term)):
                pairs = product(term_shapes(one, self.pos), term_shapes(other, self.pos))
                for each in _everywhere((rule(a, b.formula) for a, b in pairs), usage):
                    yield Statement(each, claim, entry.source, rule=GLOSSARY)

    def _of_thing(self, usage: Usage, mentions: Sequence[Sentence]) -> Lines:
        read = [meanings(each, self.pos)[0] for each in self.entries]
        shapes = [each.shape for each in read]
        claim = f'what "{self.term}" means held at the time'
        for term in map(_in_any_tense, term_shapes(self.term, self.pos)):
            yield from self._stated(things.necessary(term, shapes, mentions), usage, read)
            if usage.tense != PRESENT or usage.is_about_the_past:
                then = things.formerly(term, shapes, mentions)
                if any(has_tense(each.formula) for each in shapes):
                    yield from _guesses(then, claim, self.entries[0], "tense")
                else:
                    yield from self._stated(then, usage, read)

    def _of_verb(self, usage: Usage) -> Lines:
        for tense, has_object in product(_tenses(usage), (True, False)):
            frames = [meanings(each, "v", tense) for each in self.entries]
            if not all(frames) or not (term := self._verb(tense, has_object)):
                continue
            # Where a sense has no such frame, its other one stands in.
            read = [min(e, key=lambda m: m.has_object != has_object) for e in frames]
            if not has_object:
                yield from self._stated(verbs.intransitive(term, read, usage), usage, read)
            elif all(each.has_object for each in read):
                yield from self._stated(verbs.transitive(term, read, usage), usage, read)
            elif len(read) == 1:
                claim = f'the object of "{self.term}" is the one in its definition'
                rules = verbs.with_named_object(term, read[0].shape, usage)
                yield from _guesses(rules, claim, self.entries[0])

    def _enough(self, entry: Entry, usage: Usage) -> Iterator[Term]:
        for tense in _tenses(usage) if self.pos == "v" else [PRESENT]:
            for meant in (each for each in meanings(entry, self.pos, tense) if each.is_whole):
                if self.pos == "v":
                    alone, with_object = self._verb(tense, False), self._verb(tense, True)
                    yield from verbs.sufficient(alone, with_object, meant, usage)
                else:
                    yield from things.sufficient(
                        term_shapes(self.term, self.pos), meant.shape, usage
                    )

    def _verb(self, tense: Constant, has_object: bool) -> Shape | None:
        return next(iter(term_shapes(self.term, "v", tense, has_object)), None)

    def _stated(self, rules: Iterable[Term], usage: Usage, read: Sequence[Meaning]) -> Lines:
        first, *others = self.entries
        claim = f'"{self.term}" means ' + " or ".join(f'"{e.definition}"' for e in self.entries)
        if any(each.is_guess for each in read):
            yield from _guesses(_everywhere(rules, usage), claim, first)
            return
        cited = tuple(Statement(TRUE, e.source.text or "", e.source, rule=GLOSSARY) for e in others)
        for each in _everywhere(rules, usage):
            yield Statement(each, claim, first.source, rule=GLOSSARY, premises=cited)


def _guesses(rules: Iterable[Term], claim: str, entry: Entry, kind: str = DEFINITION) -> Lines:
    for each in rules:
        yield Statement(each, claim, entry.source, Standing.ASSUMED, kind, confidence=_CONFIDENCE)


def _in_any_tense(term: Shape) -> Shape:
    return Shape.of(untensed(term.formula), "")


def _tenses(usage: Usage) -> list[Constant]:
    return [each for each in AUXILIARIES if each in usage.predicates] or [PRESENT]


def _everywhere(rules: Iterable[Term], usage: Usage) -> Iterator[Term]:
    """Each rule that says something, of the world and of whatever is said, believed or planned."""
    for each in dict.fromkeys(rules):
        implication = each.body if isinstance(each, ForAll) else each
        if not (isinstance(implication, Implies) and implication.consequent == TRUE):
            yield each
            if usage.has_contexts:
                yield from map(in_any_context, dict.fromkeys((each, untensed(each))))
