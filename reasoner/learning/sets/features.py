"""What the classifier sees of a pair: the thesis's groups of flat features, and its trees."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from reasoner.discourse.instances import kinds
from reasoner.discourse.instances.exclusions import connectives
from reasoner.discourse.instances.linking import Passage
from reasoner.discourse.instances.phrases import Phrase
from reasoner.discourse.instances.words import words
from reasoner.english.words import wordnet
from reasoner.english.words.morphology import lemma
from reasoner.learning.linear import Features
from reasoner.learning.sets.kernels import fragments
from reasoner.learning.sets.trees import path_tree

_WORD_WEIGHT = 0.3
"""Words are many and sparse, and would otherwise outweigh the rest."""
_MOST_WORDS = 5


class Describer:
    def __init__(self, passage: Passage) -> None:
        self._rules = {(link.whole, link.item): link.rule for link in passage.links}
        # Phrases with one head stand in for a coreference chain.
        self._chains: dict[str, list[Phrase]] = defaultdict(list)
        for phrase in (each for sentence in passage.candidates for each in sentence):
            self._chains[phrase.lemma].append(phrase)
        self._known: dict[tuple[str, Phrase], Features] = {}

    def __call__(self, whole: Phrase, item: Phrase) -> Features:
        found = {**self._alone("set", whole), **self._alone("item", item)}
        task = "subset" if item.is_plural else "member"
        for name in (*_compared(whole, item), f"rule={self._rules.get((whole, item))}"):
            found[name] = found[f"{task} {name}"] = 1.0
        if whole.sentence == item.sentence:
            for name, is_enclosing in (("SPT", False), ("SPET", True)):
                tree = path_tree(whole, item, is_enclosing=is_enclosing)
                found |= {f"{name} {text}": value for text, value in fragments(tree).items()}
        return found

    def _alone(self, side: str, phrase: Phrase) -> Features:
        if (side, phrase) not in self._known:
            chain = self._chains[phrase.lemma]
            salience = (
                f"chain={len(chain).bit_length()}",
                f"is first={phrase.place <= min(each.place for each in chain[:2])}",
            )
            found = dict.fromkeys(_wording(phrase), _WORD_WEIGHT)
            found |= dict.fromkeys((*_described(phrase), *salience), 1.0)
            self._known[side, phrase] = {f"{side} {name}": value for name, value in found.items()}
        return self._known[side, phrase]


def _wording(phrase: Phrase) -> Iterator[str]:
    first = phrase.own.words[:_MOST_WORDS]
    yield f"head={phrase.lemma}"
    yield f"verb={lemma(phrase.clause.form, phrase.clause.word.tag)}"
    yield from (f"word={word.form}" for word in first)
    yield from (f"tags={a.tag} {b.tag}" for a, b in pairwise(first))


def _described(phrase: Phrase) -> Iterator[str]:
    yield f"tag={phrase.tag}"
    yield f"role={phrase.role} {phrase.marker}"
    for child in phrase.own.children:
        yield f"{'before' if child.position < phrase.node.position else 'after'}={child.role}"
    for sense in wordnet.senses(lemma(phrase.clause.form, phrase.clause.word.tag), "v")[:1]:
        yield sense.category
    yield from (
        f"connective={c}" for c in connectives(phrase) & (words("example") | words("contrast"))
    )
    if sum(token.text == '"' for token in phrase.tree.tokens[: phrase.node.position]) % 2:
        yield "is quoted"


def _compared(whole: Phrase, item: Phrase) -> Iterator[str]:
    is_first = item.place < whole.place
    gap = abs(item.node.position - whole.node.position) if whole.tree is item.tree else 0
    yield f"item first={is_first} gap={gap.bit_length()}"
    yield f"same role={whole.role == item.role}"
    yield f"head distance={round(4 * _distance(whole.lemma, item.lemma))}"
    ours, theirs = ({word.form for word in each.own.words} for each in (whole, item))
    yield f"shared words={min(3, sum(len(word) > 3 for word in ours & theirs))}"
    above, below = ("".join(kinds.categories(each)[:1]) for each in (whole, item))
    yield f"kinds={above} {below} {item.is_name}"
    yield f"same kind={above == below}"
    for name, holds in (
        ("synonym", kinds.are_synonyms(item.lemma, whole.lemma)),
        ("hyponym", kinds.is_kind_of(item.lemma, whole.lemma)),
        ("hypernym", kinds.is_kind_of(whole.lemma, item.lemma)),
    ):
        if holds:
            yield name


@lru_cache(maxsize=1 << 14)
def _distance(word: str, other: str) -> float:
    """Levenshtein's distance between the words' first 20 letters, as a share of the longer."""
    word, other = word[:20], other[:20]
    row: list[int] = [*range(len(other) + 1)]
    for index, letter in enumerate(word, start=1):
        above, row = row, [index]
        for at, each in enumerate(other):
            row.append(min(row[-1] + 1, above[at + 1] + 1, above[at] + (letter != each)))
    return row[-1] / max(len(word), len(other), 1)
