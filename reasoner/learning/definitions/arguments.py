"""The classes of a defined word's arguments, from its definition and its example sentences."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from reasoner.english.events.dependencies import Word, analyse
from reasoner.english.words import animacy
from reasoner.english.words.morphology import readings
from reasoner.english.words.wordnet import Sense, sense_named, senses
from reasoner.errors import ReasonerError
from reasoner.formats.glossary import Entry
from reasoner.learning.definitions import phrasing
from reasoner.learning.definitions.meanings import Argument, WordSense
from reasoner.learning.definitions.word_lists import listed_as

_MOST_EXAMPLES = 4


def argument_classes(
    entry: Entry, word: WordSense, named: Mapping[Argument, str]
) -> tuple[tuple[Argument, WordSense], ...]:
    """Give each argument the lowest common hypernym of its fillers, unless that is everything."""
    if word.pos == "n":
        return ()
    fillers: defaultdict[Argument, list[str]] = defaultdict(list)
    for argument, noun in (*named.items(), *_in_brackets(entry), *_in_examples(entry, word)):
        fillers[argument].append(noun)
    kinds = ((each, lowest_common_hypernym(fillers[each])) for each in Argument)
    return tuple(
        (argument, WordSense(kind.name, kind.lemmas[0], "n")) for argument, kind in kinds if kind
    )


def lowest_common_hypernym(nouns: Sequence[str]) -> Sense | None:
    """Find the narrowest class that holds the first sense of each noun.

    >>> lowest_common_hypernym(["bee", "ant", "beetle"]).name
    'insect.n.01'
    """
    firsts = [sense for noun in nouns for sense in senses(noun, "n")[:1]]
    if not firsts:
        return None
    shared = frozenset.intersection(*(sense.ancestors() | {sense} for sense in firsts))
    lowest = max(shared, key=lambda sense: (len(sense.ancestors()), sense.key), default=None)
    return lowest if lowest and lowest.ancestors() else None


def _in_brackets(entry: Entry) -> Iterator[tuple[Argument, str]]:
    for aside in phrasing.bracketed(entry.definition):
        words = [each for each in aside.split() if each not in ("a", "an", "the")]
        is_subject = words[:1] == ["of"]
        is_label = entry.definition.lstrip().startswith(f"({aside}")  # "(law) ..."
        if len(words) == 1 + is_subject and (is_subject or not is_label):
            nouns = (each.lemma for each in readings(words[-1]) if each.tag in ("NN", "NNS"))
            if noun := next(nouns, None):
                yield Argument.SUBJECT if is_subject else Argument.OBJECT, noun


def _in_examples(entry: Entry, defined: WordSense) -> Iterator[tuple[Argument, str]]:
    sense = sense_named(defined.id)
    heads = {lemma.split()[0] for lemma in (sense.lemmas if sense else (defined.lemma,))}
    for example in entry.examples[:_MOST_EXAMPLES]:
        try:
            words = analyse(example)
        except ReasonerError:
            continue
        for word in words:
            if word.lemma in heads and word.is_verb == (defined.pos == "v"):
                yield from ((a, noun) for a, each in _fillers(word) if (noun := _noun(each)))


def _fillers(word: Word) -> Iterator[tuple[Argument, Word]]:
    if word.role == "amod" and word.head and not word.is_verb:
        yield Argument.SUBJECT, word.head
    if subject := word.first("nsubj"):
        yield Argument.OBJECT if word.first("aux:pass") else Argument.SUBJECT, subject
    if direct := word.first("obj"):
        yield Argument.OBJECT, direct


def _noun(word: Word) -> str | None:
    if word.form in listed_as("personal") or (
        word.tag == "NNP" and animacy.gender_of_name(word.form)
    ):
        return "person"
    return word.lemma if word.tag in ("NN", "NNS") else None
