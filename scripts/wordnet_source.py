"""Read Princeton WordNet's database files, as wndb(5) and cntlist(5) describe them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_SENSE_KEY_TYPES = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}


@dataclass(frozen=True)
class Pointer:
    """A link to a synset. Word numbers count from 1; 0 stands for the whole synset."""

    symbol: str
    target: str
    source_word: int
    target_word: int


@dataclass(frozen=True)
class Synset:
    key: str
    lexicographer_file: int
    words: list[str]
    counts: list[int]
    pointers: list[Pointer]
    frames: list[int]


def _rows(path: Path) -> Iterator[list[str]]:
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):  # the licence is indented
            yield line.partition(" | ")[0].split()


def read_index(folder: Path) -> dict[tuple[str, str], list[str]]:
    """Map each lemma and part of speech to the keys of its synsets, most frequent first."""
    return {
        (row[0], pos): [pos + offset for offset in row[-int(row[2]) :]]
        for pos, name in PARTS_OF_SPEECH.items()
        for row in _rows(folder / f"index.{name}")
    }


def read_exceptions(folder: Path) -> dict[tuple[str, str], list[str]]:
    """Map each lemma and part of speech to its irregular forms."""
    forms = defaultdict(list)
    for pos, name in PARTS_OF_SPEECH.items():
        for form, *lemmas in _rows(folder / f"{name}.exc"):
            for lemma in lemmas:
                forms[lemma, pos].append(form)
    return dict(forms)


def read_synsets(folder: Path) -> dict[str, Synset]:
    """Map keys, which join a part of speech to an offset, to synsets."""
    index = read_index(folder)
    counts = {}
    for sense_key, number, count in _rows(folder / "cntlist.rev"):
        lemma, _, place = sense_key.partition("%")
        for key in index.get((lemma, _SENSE_KEY_TYPES[place[0]]), [])[int(number) - 1 :][:1]:
            counts[lemma, key] = int(count)
    synsets = (
        _synset(pos, row, counts)
        for pos, name in PARTS_OF_SPEECH.items()
        for row in _rows(folder / f"data.{name}")
    )
    return {synset.key: synset for synset in synsets}


def _synset(pos: str, row: list[str], counts: dict[tuple[str, str], int]) -> Synset:
    key = pos + row[0]
    words_end = 4 + 2 * int(row[3], 16)
    pointers_end = words_end + 1 + 4 * int(row[words_end])
    words = [word.partition("(")[0] for word in row[4:words_end:2]]
    pointers = [
        Pointer(symbol, kind.replace("s", "a") + offset, int(ends[:2], 16), int(ends[2:], 16))
        for symbol, offset, kind, ends in (
            row[start : start + 4] for start in range(words_end + 1, pointers_end, 4)
        )
    ]
    frames = sorted({int(frame) for frame in row[pointers_end + 2 :: 3]})
    tagged = [counts.get((word.lower(), key), 0) for word in words]
    return Synset(key, int(row[1]), words, tagged, pointers, frames)
