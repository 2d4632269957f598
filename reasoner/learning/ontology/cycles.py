"""Words that are defined as kinds of one another, and the remedies of Allen et al. 2013.

A cycle makes its classes one. A remedy is used only where WordNet agrees with it, or where it says
less than the definition did. So the paper's fourth, to drop the alternative that repeats the
headword, is not: "fail or stop" does not make every failing a stopping.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

import networkx as nx

from reasoner.english.words.wordnet import sense_named, senses
from reasoner.learning.definitions.meanings import Junction, Meaning, Phrase, WordSense
from reasoner.learning.ontology.rounds import Vocabulary, parents, word_sense


class Remedy(NamedTuple):
    """In the definition of `word`, `new` takes the place of `old`. The word itself says nothing."""

    word: WordSense
    old: WordSense
    new: WordSense
    name: str


class Cycle(NamedTuple):
    words: tuple[WordSense, ...]
    """Each is a kind of the next, and the last of the first."""
    remedy: Remedy | None


def break_cycles(
    vocabulary: Vocabulary, kinds: Mapping[WordSense, Collection[WordSense]]
) -> list[Cycle]:
    """Mend what definitions can be mended. `kinds` has what each one makes its word a kind of."""
    above = {word: set(each) for word, each in kinds.items()}
    mended: list[Cycle] = []
    while True:
        graph = nx.DiGraph({**vocabulary.hypernyms(), **above})
        cycles = [*_cycles(graph, vocabulary)]
        if not (remedies := [each.remedy for each in cycles if each.remedy]):
            return [*mended, *cycles]
        mended += (each for each in cycles if each.remedy)
        for word, old, new, _ in remedies:
            definition = vocabulary.definitions[word]
            meaning = _with_head(definition.meaning, old, new)
            vocabulary.definitions[word] = replace(definition, meaning=meaning, is_whole=False)
            above[word] = (above[word] | {new}) - {old, word}


def _cycles(graph: nx.DiGraph, vocabulary: Vocabulary) -> Iterator[Cycle]:
    """One cycle for each group of words that are all under each other."""
    for group in sorted(map(sorted, nx.strongly_connected_components(graph))):
        links = [(a, b) for a in group if a in vocabulary.definitions for b in sorted(graph[a])]
        if links := [(word, kind) for word, kind in links if kind in group]:
            remedies = (each for link in links for each in _remedies(*link, graph))
            remedy = min(remedies, key=lambda each: _PREFERENCE.index(each.name), default=None)
            word, kind = remedy[:2] if remedy else links[0]
            way_back = min(nx.all_shortest_paths(graph, kind, word))
            yield Cycle((word, *way_back[:-1]), remedy)


_PREFERENCE = _SENSE, _VERB, _HYPERNYM, _NONE = (
    "another sense",
    "the verb alone",
    "its hypernym",
    "no kind",
)


def _remedies(word: WordSense, kind: WordSense, graph: nx.DiGraph) -> Iterator[Remedy]:
    own = sense_named(word.id)
    ancestors = own.ancestors() if own else frozenset()
    if sense_named(kind.id) in ancestors:
        return  # WordNet agrees with this link, so the fault is in another
    under = nx.ancestors(graph, word) | {word}
    options = [(each, _SENSE) for each in senses(kind.lemma, kind.pos) if each in ancestors]
    if word == kind and not own:
        # In "service: a service that we sell", the second is the word of every day.
        options += ((each, _SENSE) for each in senses(kind.lemma, kind.pos)[:1])
    if kind.pos == "v":
        bare = senses(kind.lemma.partition(" ")[0], "v")
        options += ((each, _VERB) for each in bare if each in ancestors)
    # What is above a wrong sense is wrong too, so it is the defined word's hypernym that is taken.
    options += ((each, _HYPERNYM) for each in parents(word))
    for sense, name in options:
        if (new := word_sense(sense)) not in under:
            yield Remedy(word, kind, new, name)
    if own and (word == kind or ((lower := sense_named(kind.id)) and own in lower.ancestors())):
        yield Remedy(word, kind, word, _NONE)


def _with_head(meaning: Meaning, old: WordSense, new: WordSense) -> Meaning:
    match meaning:
        case Phrase(word, _, modifiers, clauses):
            return replace(
                meaning,
                word=new if word == old else word,
                modifiers=tuple(_with_head(each, old, new) for each in modifiers),
                clauses=tuple(_with_head(each, old, new) for each in clauses),
            )
        case Junction(operator, parts):
            return Junction(operator, tuple(_with_head(each, old, new) for each in parts))
    return meaning
