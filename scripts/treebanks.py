"""Read annotated sentences: Universal Dependencies, and the Parallel Meaning Bank's tags."""

import re
from dataclasses import dataclass
from pathlib import Path

from reasoner.english.parsing.scores import RELATIONS
from reasoner.english.segmentation.tokens import STRAIGHT_QUOTES
from reasoner.english.words.spelling import add_ending


@dataclass(frozen=True)
class Word:
    """A word that names its head by id, so that words can be moved. None is unannotated."""

    id: int
    text: str
    lemma: str
    tag: str | None
    head: int | None = None
    relation: str | None = None


Tree = list[Word]
ROOT = 0

_VERB_FORMS = {"ng": "VBG", "pss": "VBN", "pt": "VBN", "b": "VB"}


def _blocks(path: Path) -> list[list[list[str]]]:
    blocks = path.read_text(encoding="utf-8").translate(STRAIGHT_QUOTES).split("\n\n")
    return [
        [line.split("\t") for line in block.splitlines() if line and not line.startswith("#")]
        for block in blocks
        if block.strip()
    ]


def read_conllu(path: Path) -> list[Tree]:
    return [
        [
            Word(int(number), text, lemma, tag, int(head), _fold(relation))
            for number, text, lemma, _, tag, _, head, relation, *_ in rows
            if number.isdigit()
        ]
        for rows in _blocks(path)
    ]


def _fold(relation: str) -> str:
    return relation if relation in RELATIONS else relation.partition(":")[0]


def read_meaning_bank(path: Path) -> list[Tree]:
    """Read sentences without arcs, tagged only where the bank's layers settle the Penn tag."""
    return [
        [
            Word(number, text, lemma, _penn_tag(text.lower(), lemma, meaning, category, sense))
            for number, (text, _, lemma, meaning, category, sense, *_) in enumerate(rows, start=1)
        ]
        for rows in _blocks(path)
        if rows and not any(re.search(r"[~ ]|\w-\w", row[0]) for row in rows)
    ]


def _penn_tag(word: str, lemma: str, meaning: str, category: str, sense: str) -> str | None:
    if meaning in ("PER", "GPE", "GEO") and not word.endswith("s"):
        return "NNP"
    if meaning in ("CON", "ROL") and ".n." in sense and category in ("n", "n/pp"):
        if word == lemma:
            return None if word[-1] == "s" or word == "people" else "NN"
        return "NNS" if word == add_ending(lemma, "NNS") else None
    if meaning in ("IST", "COL") and ".a." in sense and category in ("n/n", "s:adj\\np"):
        return None if word.endswith(("ed", "ing")) else "JJ"
    if ".v." in sense and (clause := re.match(r"\(*s:(\w+)", category)):
        if clause[1] == "dcl" and meaning == "ENS":
            return "VBP" if word == lemma else "VBZ" if word.endswith("s") else None
        return "VBD" if clause[1] == "dcl" and meaning == "EPS" else _VERB_FORMS.get(clause[1])
    return None
