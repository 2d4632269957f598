"""Read Princeton WordNet's database files, as wndb(5) and cntlist(5) describe them."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from reasoner.english.words.wordnet import sense_name
from reasoner.errors import InputError
from reasoner.evidence import Source
from reasoner.formats.decoding import decode
from reasoner.formats.glossary import Entry, PartOfSpeech

PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_SENSE_KEY_TYPES = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
_USUAL_FOLDERS = ("/usr/share/wordnet", "/usr/local/WordNet-3.0/dict")
_EXAMPLES = re.compile(r'(?:^|[;:,]|\be\.g\.,?)\s*"')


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


def is_wordnet(folder: Path) -> bool:
    return all((folder / name).is_file() for name in ("data.verb", "index.verb"))


def installed() -> Path | None:
    """Find WordNet's database, where its own programs would look."""
    folders = filter(None, (os.environ.get("WNSEARCHDIR"), *_USUAL_FOLDERS))
    return next(filter(is_wordnet, map(Path, folders)), None)


def entries(folder: Path, parts_of_speech: str = "nva") -> list[Entry]:
    """Read each synset as an entry, whose sense has a name such as "kill.v.01"."""
    return [entry for pos in parts_of_speech for entry, _ in _entries(folder, pos)]


def root_verbs(folder: Path) -> list[Entry]:
    """Read the verbs that have no hypernym."""
    return [
        entry
        for entry, synset in _entries(folder, "v")
        if all(pointer.symbol != "@" for pointer in synset.pointers)
    ]


def _entries(folder: Path, pos: str) -> Iterator[tuple[Entry, Synset]]:
    index, path = _index(folder, pos), folder / f"data.{PARTS_OF_SPEECH[pos]}"
    for number, line in _lines(path):
        row, _, gloss = " ".join(line.split()).partition(" | ")
        try:
            synset = _synset(pos, row.split(), {})
            word = synset.words[0]
            name = sense_name(word, pos, index[word.lower(), pos].index(synset.key) + 1)
        except (ValueError, LookupError):
            message = "expected a synset that the index lists, as wndb(5) describes"
            raise InputError(message, file=str(path), line=number, text=line) from None
        definition = _EXAMPLES.split(gloss)[0].strip(" ;")
        entry = Entry(
            term=word.replace("_", " "),
            definition=definition,
            source=Source(str(path), number, text=definition),
            part_of_speech=cast(PartOfSpeech, pos),
            sense=name,
            examples=tuple(re.findall(r'"([^"]+)"', gloss[len(definition) :])),
            synonyms=tuple(each.replace("_", " ") for each in synset.words[1:]),
        )
        yield entry, synset


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    try:
        text = decode(path.read_bytes(), str(path))
    except OSError as error:
        message = f"cannot read this part of WordNet: {error.strerror}"
        raise InputError(message, file=str(path)) from error
    if not text.strip():
        raise InputError("this part of WordNet is empty", file=str(path))
    for number, line in enumerate(text.splitlines(), 1):
        if line.strip() and not line.startswith(" "):  # the licence is indented
            yield number, line


def _rows(path: Path) -> Iterator[list[str]]:
    return (line.partition(" | ")[0].split() for _, line in _lines(path))


def _index(folder: Path, pos: str) -> dict[tuple[str, str], list[str]]:
    path, index = folder / f"index.{PARTS_OF_SPEECH[pos]}", {}
    for number, line in _lines(path):
        row = line.split()
        if len(row) < 3 or not row[2].isdecimal():
            message = "expected a lemma and its synsets, as wndb(5) describes"
            raise InputError(message, file=str(path), line=number, text=line)
        index[row[0], pos] = [pos + offset for offset in row[-int(row[2]) :]]
    return index


def read_index(folder: Path) -> dict[tuple[str, str], list[str]]:
    """Map each lemma and part of speech to the keys of its synsets, most frequent first."""
    return {word: keys for pos in PARTS_OF_SPEECH for word, keys in _index(folder, pos).items()}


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
