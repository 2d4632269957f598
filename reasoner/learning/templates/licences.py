"""Which words a predicate licenses, so that a template says no more than its facts.

A word is licensed by the predicate's label and default clause. A verb for a state or a habit is
also licensed by being how texts usually put the predicate, for several subjects and values.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import cache
from statistics import fmean
from typing import NamedTuple

from reasoner.english.label_shapes import is_adverb
from reasoner.english.parsing.lexicon import lexicon
from reasoner.english.realisation import table, words_for
from reasoner.english.words import wordnet
from reasoner.english.words.morphology import readings
from reasoner.generation.clauses import COPULAS, RELATIVES
from reasoner.generation.facts import Fact
from reasoner.generation.labels import default_clause
from reasoner.generation.literals import without_unit
from reasoner.generation.paraphrases import listed_verbs
from reasoner.generation.templates import Slot, Template
from reasoner.learning.templates.alignment import Ref
from reasoner.learning.templates.drafts import Drafts

_AUXILIARIES = COPULAS | {"has", "have", "be", "been", "being"}
_BEFORE_A_VERB = _AUXILIARIES | RELATIVES | {"to", "and", ",", "(", ")", "can"}
_PREPOSITIONS = words_for("plain_prepositions")
_MARKS = frozenset({",", ";", "(", ")", "'s", "–"})
_EMPTY = _AUXILIARIES | RELATIVES | _PREPOSITIONS | _MARKS | {"a", "an", "the", "and"}
# These are licensed as a verb is, for they are part of one: "can be found within", "served under".
_PARTICLES = frozenset({"can", "within", "under", "into", "above", "per", "out", "up", "off"})
_FEWEST_FOR_A_CLASS, _SHUNNED, _OFTEN_KEPT = 4, 1 / 3, 1 / 3


class _Bar(NamedTuple):
    subjects: int
    share_of_subjects: float
    share_of_uses: float
    """The mean over subjects, so that one much-described entity cannot decide."""


_VERB, _NOTHING = _Bar(2, 0.2, 0.07), _Bar(1, 0.2, 0.1)


class Use(Enum):
    VERB = auto()
    CLASSING = auto()
    """It says what a thing is like: "the novel {0}", "is a novel by {1}", "in {1} with cats"."""
    OTHER = auto()


Word = tuple[str, Use]
_NO_WORDS = ("", Use.OTHER)


class _Label(NamedTuple):
    words: frozenset[str]
    """Its own, but for those that say only that the value is a place, a time or a name."""
    essential: frozenset[str]
    """Those that narrow it, or that name what its verb is about: "the lease of {0} ended"."""
    paraphrases: dict[frozenset[str], frozenset[str]]
    """Words that the realiser would use, and those of the label that they stand for."""
    licensed: frozenset[str]
    is_a_place: bool

    @classmethod
    def of(cls, fact: Fact) -> _Label:
        clause, label = default_clause([fact]), fact.predicate.label.lower()
        own = frozenset(without_unit(label)[0].split(" / ")[0].split()) - _EMPTY
        said = {*f"{clause.attribute} {clause.verb} {clause.lead} {clause.tail}".lower().split()}
        words = own - words_for("places") - words_for("times") - words_for("idle")
        paraphrases = {frozenset(it.split()) - _EMPTY: words for it in listed_verbs(label)}
        paraphrases[frozenset(said - own - _EMPTY)] = words - said
        actor = clause.attribute.split() if clause.verb not in COPULAS else []
        return cls(
            words,
            frozenset(word for word in words if word in actor or _narrows(word)),
            paraphrases,
            frozenset(stem for word in {*label.split(), *said} for stem in _relatives(word)),
            own <= words_for("places"),
        )

    def kept_by(self, template: Template) -> set[str]:
        stems = {stem for part in template.parts if isinstance(part, str) for stem in _stems(part)}
        kept = {word for word in self.words if stems & (_relatives(word) | _synonyms(word))}
        for paraphrase, words in self.paraphrases.items():
            if all(stems & _relatives(word) for word in paraphrase):
                kept |= words
        return kept


class Licences:
    def __init__(
        self, drafts: Drafts, samples: Mapping[str, Fact], classes: Mapping[str, Sequence[str]]
    ) -> None:
        """`samples` has a fact for each predicate."""
        self._labels = {iri: _Label.of(fact) for iri, fact in samples.items()}
        self._kept: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._uses: dict[str, Counter[str]] = defaultdict(Counter)
        self._words: dict[tuple[str, Word], Counter[str]] = defaultdict(Counter)
        self._values: dict[tuple[str, Word], set[Ref]] = defaultdict(set)
        self._classes = classes
        self._known: dict[tuple[str, Word, str | None], bool] = {}
        for template, evidence in drafts.items():
            if len(template.edges) == 1:
                pool = template.edges[0].predicate
                self._uses[pool] += evidence.subjects
                for kept in self._labels[pool].kept_by(template):
                    self._kept[pool, kept] += evidence.subjects
                for word in {word for _, word in content_of(template)} or {_NO_WORDS}:
                    self._words[pool, word] += evidence.subjects
                    self._values[pool, word] |= evidence.values

    def unlicensed(self, template: Template) -> set[int]:
        """The places of the words that claim more than the facts do."""
        return {
            at
            for at, word in content_of(template)
            if not any(self._allows(template, edge, word) for edge in _edges_for(template, at))
        }

    def expresses_all(self, template: Template) -> bool:
        """Whether each fact has a word of its own, or is usually said with none."""
        words = [_NO_WORDS, *(word for _, word in content_of(template))]
        return all(
            any(self._allows(template, edge, word) for word in words)
            for edge in range(len(template.edges))
        )

    def keeps_the_label(self, template: Template) -> bool:
        """Whether a template of one fact has each word of its label that makes a difference.

        Those are its essential words, and any that the texts often trouble to keep.
        """
        pool, only_for = template.edges[0].predicate, template.only_for
        label, uses = self._labels[pool], self._uses[pool]
        peers = [it for it in uses if not only_for or only_for in self._classes.get(it, ())]
        often = _OFTEN_KEPT * sum(uses[it] for it in peers)
        return not any(
            word in label.essential or sum(self._kept[pool, word][it] for it in peers) >= often
            for word in label.words - label.kept_by(template)
        )

    def _allows(self, template: Template, index: int, word: Word) -> bool:
        edge = template.edges[index]
        if word[0] == template.kinds[edge.object] and word[0] in words_for("times"):
            return True  # "has an epoch date of {1:date}"
        key = edge.predicate, word, template.only_for if edge.subject == 0 else None
        if key not in self._known:
            self._known[key] = self._decide(*key)
        return self._known[key]

    def _decide(self, pool: str, word: Word, only_for: str | None) -> bool:
        text, use = word
        label = self._labels[pool]
        if text and not _stems(text).isdisjoint(label.licensed):
            return True
        if use is Use.CLASSING:
            return only_for is not None and text in only_for.lower().split()
        if text and (use is not Use.VERB or not _may_stand_for(label, text)):
            return False
        bar = _VERB if text else _NOTHING
        if len(self._values[pool, word]) < bar.subjects:
            return False
        uses, own = self._uses[pool], self._words[pool, word]
        shares: dict[str, list[float]] = defaultdict(list)
        for subject, count in uses.items():
            for kind in self._classes.get(subject, ()):
                shares[kind].append(own[subject] / count)
        if only_for and len(shares[only_for]) >= bar.subjects:
            return _passes(shares[only_for], bar)
        # A language "is spoken in" a place, but texts about books avoid the word.
        is_shunned = any(
            len(each) >= _FEWEST_FOR_A_CLASS and fmean(each) < _SHUNNED * bar.share_of_uses
            for each in shares.values()
        )
        return not is_shunned and _passes([own[each] / uses[each] for each in uses], bar)


def _edges_for(template: Template, at: int) -> list[int]:
    """The facts that may license a word. The main verb must be about its subject."""
    first, *between = template.parts[:at] or [""]
    is_main = isinstance(first, Slot) and COPULAS.issuperset(between)
    return [
        index
        for index, edge in enumerate(template.edges)
        if not is_main
        or first in [Slot(it, template.kinds[it]) for it in (edge.subject, edge.object)]
    ]


def content_of(template: Template) -> Iterator[tuple[int, Word]]:
    for at, part in enumerate(template.parts):
        if isinstance(part, str) and part not in _EMPTY:
            before = template.parts[at - 1] if at else ","
            if isinstance(before, Slot):
                is_placed = before.kind not in ("number", "amount")  # not "{1:number} metres"
            else:
                is_placed = before in _BEFORE_A_VERB or is_adverb(before)
            tags = {reading.tag for reading in readings(part)}
            is_form = tags & {"VBN", "VBD", "VBZ", "VBG"} or (before == "to" and "VB" in tags)
            is_verb = is_form and (is_placed or not tags & {"NN", "NNS", "JJ"})
            if is_verb or part in _PARTICLES:
                yield at, (part, Use.VERB)
            else:
                yield at, (part, Use.CLASSING if _is_classing(template, at) else Use.OTHER)


def _is_classing(template: Template, at: int) -> bool:
    """Whether a word's phrase is beside a subject's name, after its "is", or about no value."""
    parts = ("", "", *template.parts, "")
    start = end = at + 2
    while isinstance(parts[start], str) and parts[start] and parts[start] not in _EMPTY:
        start -= 1
    while isinstance(parts[end], str) and parts[end] and parts[end] not in _EMPTY:
        end += 1
    subjects = [Slot(edge.subject) for edge in template.edges]
    if parts[end] in subjects or (parts[start] in subjects and parts[start - 1] == "the"):
        return parts[end] not in COPULAS or parts[end] in subjects
    if parts[start] in _PREPOSITIONS and parts[end] in ("", ",", "and"):
        return True
    is_predicated = parts[start] in ("a", "an") and parts[start - 1] in COPULAS | {","}
    return is_predicated and parts[end] != "of"


def _passes(shares: Sequence[float], bar: _Bar) -> bool:
    subjects = sum(share > 0 for share in shares)
    is_spread = subjects >= max(bar.subjects, bar.share_of_subjects * len(shares))
    return is_spread and sum(shares) >= bar.share_of_uses * len(shares)


def _narrows(word: str) -> bool:
    """Whether it is a word such as "main", or a compound of one that no dictionary has."""
    narrowing = words_for("narrowing")
    return word in narrowing or (not readings(word) and word.startswith(tuple(narrowing)))


def _may_stand_for(label: _Label, verb: str) -> bool:
    """Whether usage could make a verb mean no more than a label.

    That most people with an alma mater "graduated" does not make it so of the next, so a verb
    for something that happens once must be the label's own or a synonym.
    """
    if verb in _PARTICLES:
        return True
    stems = _stems(verb)
    if not verb.isalpha() or not verb.islower() or verb in lexicon().never_open:
        return False
    if label.is_a_place:
        return bool(stems & words_for("placing"))
    is_an_event = stems & (words_for("events") | words_for("turning_points"))
    return not is_an_event or any(stems & _synonyms(word) for word in label.licensed)


@cache
def _stems(word: str) -> frozenset[str]:
    return frozenset({word.lower(), *(reading.lemma for reading in readings(word))})


@cache
def _relatives(word: str) -> frozenset[str]:
    """A word, and those derived from it: "lead" for "leader", and "long" for "length"."""
    derived = {
        other
        for stem in _stems(word)
        for pos in ("n", "v")
        for sense in wordnet.senses(stem, pos)[:3]
        for other, _ in sense.related_words(stem, wordnet.Link.DERIVATION)
    }
    measuring = {adjective for adjective, noun in table("dimensions").items() if noun == word}
    verb = table("event_nouns").get(word, word)
    return _stems(word) | derived | measuring | {verb}


@cache
def _synonyms(word: str) -> frozenset[str]:
    """By a word's commonest sense as a verb or an adjective."""
    senses = (sense for pos in ("v", "a") for sense in wordnet.senses(word, pos)[:1])
    return frozenset(other for sense in senses for other in sense.lemmas)
