"""Open-class words for synthetic sentences, sorted by WordNet and drawn by frequency."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from random import Random

from reasoner.english.words import wordnet
from reasoner.english.words.morphology import (
    FORMS_FILE,
    IRREGULARS_FILE,
    inflect,
    possible_tags,
    readings,
)
from scripts.treebanks import Tree

_NOUN_KINDS = {
    "noun.person": "person",
    "noun.animal": "animal",
    **dict.fromkeys(("noun.artifact", "noun.food", "noun.plant", "noun.body"), "thing"),
    **dict.fromkeys(("noun.location", "noun.object"), "place"),
    **dict.fromkeys(("noun.act", "noun.communication", "noun.event", "noun.group"), "abstract"),
}
_ANCESTOR_KINDS = {"structure": "place", "way": "place", "furniture": "place", "clothing": "garb"}
_VERB_FRAMES = {
    "intransitive": {1, 2, 4, 22},
    "transitive": {8, 9, 10, 11},
    "ditransitive": {14},
    "saying": {26},
    "wanting": {28},
}
_PHYSICAL = {"verb.body", "verb.consumption", "verb.contact", "verb.creation", "verb.motion"}
_FUNCTION_TAGS = {"CC", "CD", "DT", "IN", "MD", "PRP", "PRP$", "RP", "WP", "WRB"}
_GRAMMATICAL = {"be", "do", "have", "many", "much", "few", "more", "most", "less", "least", "such"}
_FLATTENING = 0.6  # an exponent on frequencies, so that rare words are seen too
_AMBIGUITY_BONUS = 2


class WordStock:
    def __init__(self, trees: list[Tree], random: Random) -> None:
        self._random = random
        words = [word for tree in trees for word in tree]
        seen = Counter((word.lemma, word.tag[:2]) for word in words if word.tag)
        closed = Counter(word.text for word in words if word.tag in _FUNCTION_TAGS)
        weights: dict[str, dict[str, float]] = defaultdict(dict)
        for lemma in _dictionary_words():
            if lemma in _GRAMMATICAL or closed[lemma] > 3:
                continue
            is_ambiguous = len({tag[:2] for tag in possible_tags(lemma)}) > 1
            for tag, own, frequency in readings(lemma):
                uses = frequency + seen[lemma, tag]
                if own == lemma and (uses or (tag == "NN" and len(lemma) < 8)):
                    weight = (uses + 0.1) ** _FLATTENING * (_AMBIGUITY_BONUS if is_ambiguous else 1)
                    for kind in _kinds(lemma, tag):
                        weights[kind][lemma] = weight
        for word in words:
            if word.tag == "NNP" and word.text.istitle() and word.text.isalpha():
                weights["name"][word.text] = 1 if readings(word.text) else 3
        for tree in trees:
            lemmas = {word.id: word.lemma for word in tree}
            for word in tree:
                if word.relation == "compound:prt" and word.head and word.lemma.isalpha():
                    weights["phrasal"][f"{lemmas[word.head]} {word.lemma}"] = 1
        self._tables = {
            kind: (list(table), list(accumulate(table.values()))) for kind, table in weights.items()
        }

    def draw(self, kinds: str) -> str:
        """Draw a lemma of any of some kinds, such as "person animal"."""
        lemmas, weights = self._tables[self._random.choice(kinds.split())]
        return self._random.choices(lemmas, cum_weights=weights)[0]


def _dictionary_words() -> list[str]:
    """List the words whose forms are all single tokens, unlike "meat loaves"."""
    split = {key for key, *forms in _rows(IRREGULARS_FILE) if any(f.count(" ") > 1 for f in forms)}
    keys = (key for key, *_ in _rows(FORMS_FILE))
    return [key for key in keys if key.isalpha() and len(key) > 2 and key not in split]


def _rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]


def _kinds(lemma: str, tag: str) -> Iterator[str]:
    if tag == "NN" and not lemma.endswith(("ing", "s")):
        yield from _noun_kinds(lemma)
    elif tag == "VB":
        senses = wordnet.senses(lemma, "v")
        for kind, frames in _VERB_FRAMES.items():
            usual = senses[: 2 if kind.endswith("transitive") else 1]
            if any(sense.frames & frames for sense in usual):
                yield kind
                if kind in ("transitive", "intransitive") and usual[0].category in _PHYSICAL:
                    yield f"physical-{kind}"
    elif tag == "JJ":
        yield "adjective"
        if " " not in inflect(lemma, "JJR"):
            yield "short-adjective"
    elif tag == "RB" and lemma.endswith("ly"):
        yield "adverb"


def _noun_kinds(lemma: str) -> Iterator[str]:
    for sense in wordnet.senses(lemma, "n")[:1]:
        if sense.category in ("noun.food", "noun.substance"):
            yield "stuff"
        if sense.category in _NOUN_KINDS and not sense.related(wordnet.Link.INSTANCE_HYPERNYM):
            yield _NOUN_KINDS[sense.category]
        if sense.category == "noun.artifact":
            above = {ancestor.lemmas[0] for ancestor in sense.ancestors()}
            yield from (kind for name, kind in _ANCESTOR_KINDS.items() if name in above)
