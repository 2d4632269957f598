"""The rules that a term's entries give.

A definition states what is necessary. That it is also enough is an assumption, since glossaries
leave much unsaid: not every "person who has a key" is a keyholder.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations, product

from reasoner.english.vocabulary import PAST, PRESENT, SUBJECT, word_of
from reasoner.english.wordnet import senses
from reasoner.evidence import Standing, Statement
from reasoner.formats.glossary import Entry, PartOfSpeech
from reasoner.knowledge.definitions.meanings import AUXILIARIES, Meaning, meanings, term_shapes
from reasoner.knowledge.definitions.shapes import (
    E,
    Shape,
    either,
    is_in_context,
    rule,
    untensed,
)
from reasoner.knowledge.definitions.usage import Sentence, Usage
from reasoner.knowledge.lexical_rules import GLOSSARY, in_any_context
from reasoner.knowledge.mentions import plain
from reasoner.knowledge.standins import X, Y
from reasoner.logic.substitution import free_variables
from reasoner.logic.symbols import MEMBER, SYMBOLS
from reasoner.logic.terms import TRUE, Apply, Constant, Term, Variable
from reasoner.prover.formulas import conjoin, is_event

DEFINITION = "definition"

_CONFIDENCE = 0.7
_PASSING = ("noun.act", "noun.event", "noun.process", "noun.state", "noun.time")
_SPANS = ("period", "time", "interval")
_WITHIN = SYMBOLS["within"]

Line = Statement[Term]


class Word:
    """A term in one part of speech, with each of the senses that one glossary gives it."""

    def __init__(self, term: str, pos: PartOfSpeech, entries: Sequence[Entry]) -> None:
        self.term, self.pos, self.entries = term, pos, entries

    def necessary(self, usage: Usage, mentions: Sequence[Sentence]) -> Iterator[Line]:
        """`mentions` are the sentences that use the term, or one that is defined by it."""
        if not all(meanings(each, self.pos) for each in self.entries):
            return  # the sense that was not read may be the one that is meant
        yield from self._of_verb(usage) if self.pos == "v" else self._of_thing(usage, mentions)
        if len(self.entries) == 1 and self.pos != "v":
            names = dict.fromkeys((self.entries[0].term, *self.entries[0].synonyms))
            for one, other in permutations(names, 2) if self.term == next(iter(names)) else ():
                pairs = product(term_shapes(one, self.pos), term_shapes(other, self.pos))
                yield from self._stated((rule(a, b.formula) for a, b in pairs), usage, ())

    def sufficient(self, usage: Usage) -> Iterator[Line]:
        for entry in self.entries:
            rules = self._to_verb(entry, usage) if self.pos == "v" else self._to_thing(entry, usage)
            claim = f'"{entry.definition}" is enough for "{self.term}"'
            for each in _everywhere(rules, usage):
                yield _guess(each, claim, entry, DEFINITION)

    def _of_thing(self, usage: Usage, mentions: Sequence[Sentence]) -> Iterator[Line]:
        """A noun has no tense, so its definition's is that of the sentences which use it."""
        read = [meanings(each, self.pos)[0] for each in self.entries]
        shapes = [_throughout(each.shape) for each in read]
        now = either(each.formula for each in shapes)
        always = either(_lasting(each).formula for each in shapes)
        then = either(each.in_tense(PRESENT, PAST).formula for each in shapes)
        is_passing = any(_is_passing(each.shape) for each in read)
        past = [each for each in mentions if each.is_past]
        over = [
            e for e in mentions if e.is_past_state or (is_passing and (e.is_past or e.is_future))
        ]
        for term in term_shapes(self.term, self.pos):
            term = term.timeless()
            plain_rule = rule(term, conjoin(_lasting(shapes[0]).where(_is_of_x_alone).parts))
            rules = [*[plain_rule] * (len(shapes) == 1), rule(term, always)]
            if now != always:
                rules += _for_some(term, now, [e for e in mentions if e not in over], over)
            yield from self._stated(rules, usage, read)
            if now != always and past and (usage.is_about_the_past or then != now):
                claim = f'what "{self.term}" means held at the time'
                for each in _for_some(term, then, past, [e for e in mentions if not e.is_past]):
                    yield _guess(each, claim, self.entries[0], "tense")

    def _to_thing(self, entry: Entry, usage: Usage) -> Iterator[Term]:
        terms = [each.formula for each in term_shapes(self.term, self.pos)]
        for meaning in meanings(entry, self.pos):
            for tense in (PRESENT, PAST)[: 1 + usage.is_about_the_past] if meaning.is_whole else ():
                shape = meaning.shape.in_tense(PRESENT, tense)
                named = conjoin(Shape.of(t, "").in_tense(PRESENT, tense).formula for t in terms)
                for each in (shape, *_without_span(shape)):
                    yield rule(each, named)

    def _of_verb(self, usage: Usage) -> Iterator[Line]:
        for tense, has_object in product(_tenses(usage), (True, False)):
            frames = [meanings(each, "v", tense) for each in self.entries]
            # Where a sense has no such frame, its other one stands in.
            read = [min(e, key=lambda m: m.has_object != has_object) for e in frames if e]
            terms = term_shapes(self.term, "v", tense, has_object)
            if len(read) < len(frames) or not terms:
                continue
            term, meant = terms[0], either(each.shape.formula for each in read)
            if has_object and all(each.has_object for each in read):
                passive = term.where(lambda part: part != SUBJECT(E, X))
                yield from self._stated([rule(term, meant), rule(passive, meant)], usage, read)
            elif has_object and len(read) == 1:
                claim = f'the object of "{self.term}" is the one in its definition'
                for kind, shape in _objects(read[0].shape):
                    typed = Shape(term.own, (*term.parts, kind))
                    yield _guess(rule(typed, shape.formula), claim, self.entries[0], DEFINITION)
            elif not has_object:
                yield from self._stated(self._alone(term, read, usage), usage, read)

    def _alone(self, term: Shape, read: Sequence[Meaning], usage: Usage) -> Iterator[Term]:
        """What follows for the subject. Whoever crashes a server does not stop working."""
        meant = either(each.shape.formula for each in read)
        head = next((p.function for p in term.parts if isinstance(p, Apply)), TRUE)
        transitive, others = usage.events(head)
        if transitive and not all(e.has_object or any(_objects(e.shape)) for e in read):
            events = (each for each in others if isinstance(each, Constant))
            yield from (
                rule(term.replacing({E: e}), Shape((), (meant,)).replacing({E: e}).formula)
                for e in events
            )
        else:
            yield rule(term, meant)

    def _to_verb(self, entry: Entry, usage: Usage) -> Iterator[Term]:
        for tense in _tenses(usage):
            for meaning in meanings(entry, "v", tense):
                ways = [(meaning.shape, meaning.has_object)]
                if not meaning.has_object and len(objects := [*_objects(meaning.shape)]) == 1:
                    ways.append((objects[0][1], True))
                for shape, has_object in ways if meaning.is_whole else ():
                    for term in term_shapes(self.term, "v", tense, has_object):
                        yield rule(shape, term.formula)
                        passive = shape.where(lambda part: part != SUBJECT(E, X))
                        if has_object and X not in free_variables(conjoin(passive.parts)):
                            yield rule(passive, term.without(X).formula)

    def _stated(
        self, rules: Iterable[Term], usage: Usage, read: Sequence[Meaning]
    ) -> Iterator[Line]:
        first, *others = self.entries
        claim = ", or else ".join(each.definition for each in self.entries)
        claim = f'"{first.term}" means "{claim}"'
        if not read:
            claim = f'"{first.term}" is also called "{", ".join(first.synonyms)}"'
        cited = tuple(Statement(TRUE, e.source.text or "", e.source, rule=GLOSSARY) for e in others)
        for each in _everywhere(rules, usage):
            if any(meaning.is_guess for meaning in read):
                yield _guess(each, claim, first, DEFINITION)
            else:
                yield Statement(each, claim, first.source, rule=GLOSSARY, premises=cited)


def _guess(formula: Term, claim: str, entry: Entry, kind: str) -> Line:
    return Statement(formula, claim, entry.source, Standing.ASSUMED, kind, confidence=_CONFIDENCE)


def _tenses(usage: Usage) -> list[Constant]:
    return [each for each in AUXILIARIES if each in usage.symbols] or [PRESENT]


def _everywhere(rules: Iterable[Term], usage: Usage) -> Iterator[Term]:
    for each in dict.fromkeys(rules):
        if not _is_empty(each):
            yield each
            if usage.has_contexts:
                yield in_any_context(untensed(each))


def _is_empty(formula: Term) -> bool:
    return getattr(getattr(formula, "body", formula), "consequent", None) == TRUE


def _for_some(
    term: Shape, meant: Term, fitting: Sequence[Sentence], others: Sequence[Sentence]
) -> Iterator[Term]:
    """A rule for everything, or only for what some sentences mention if there are others."""
    if not others:
        yield rule(term, meant)
        return
    for thing in dict.fromkeys(each for sentence in fitting for each in sentence.things):
        if not any(thing in each.things for each in others if each.is_claim):
            yield rule(
                term.replacing({X: thing}), Shape((), (meant,)).replacing({X: thing}).formula
            )
            if "#" in thing.name and not is_event(thing):
                yield rule(Shape(term.own, (MEMBER(X, thing), *term.parts)), meant)


def _is_of_x_alone(part: Term) -> bool:
    return isinstance(part, Apply) and free_variables(part) == {X}


def _nouns(shape: Shape, thing: Term) -> Iterator[tuple[Apply, str]]:
    for part in shape.parts:
        if isinstance(part, Apply) and part.arguments == (thing,):
            word = isinstance(part.function, Constant) and word_of(part.function)
            if word and word.pos == "n":
                yield part, word.lemma


def _is_passing(shape: Shape) -> bool:
    """Whether it describes an event or a time, which is over once it is past."""
    kinds = (sense for _, noun in _nouns(shape, X) for sense in senses(noun, "n")[:1])
    return _span(shape) is not None or any(each.category in _PASSING for each in kinds)


def _span(shape: Shape) -> Variable | None:
    """The state or event in "a period during which ..."."""
    if any(noun in _SPANS for _, noun in _nouns(shape, X)):
        return next((each for each in shape.own if _WITHIN(each, X) in shape.parts), None)
    return None


def _throughout(shape: Shape) -> Shape:
    """A state that fills a period has the period's date and length."""
    if (state := _span(shape)) is None or is_event(state):
        return shape
    itself = shape.where(is_in_context).replacing({state: X})
    return Shape(shape.own, (*shape.parts, *itself.parts))


def _without_span(shape: Shape) -> Iterator[Shape]:
    """Whatever happens has a period, even if the text names none."""
    if (state := _span(shape)) is None:
        return
    implicit = [_WITHIN(state, X), *(p for p, noun in _nouns(shape, X) if noun in _SPANS)]
    rest = shape.where(lambda part: part not in implicit)
    if X not in free_variables(conjoin(rest.parts)):
        if not is_event(state):
            yield rest.without(state)
        yield rest.replacing({state: X})


def _lasting(shape: Shape) -> Shape:
    """What holds at any time: no tense, and no state that holds only for a while."""
    passing = {
        plain(part.function)(*part.arguments[1:])
        for part in shape.parts
        if isinstance(part, Apply) and isinstance(part.function, Constant) and is_in_context(part)
    }
    return shape.where(lambda part: part not in passing).timeless()


def _objects(shape: Shape) -> Iterator[tuple[Term, Shape]]:
    """Each thing that a definition names and that may be the verb's object, with its kind."""
    for variable in shape.own:
        if nouns := [*_nouns(shape, variable)]:
            yield nouns[0][0].function(Y), shape.replacing({variable: Y})
