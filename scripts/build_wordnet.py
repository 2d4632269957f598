"""Build the table that reasoner.english.words.wordnet reads.

A row is either a part of speech and a lemma, with the keys of its senses, or the key of a sense,
with its part of speech, lexicographer file, lemmas, counts, frames and links.
"""

import argparse
from pathlib import Path

from reasoner.english.tables import write_table
from reasoner.english.words.wordnet import LINK_SYMBOLS, TABLE_FILE, TABLE_HEADER
from reasoner.formats.wordnet import Pointer, Synset, read_index, read_synsets


def _lemma(word: str) -> str:
    return word.lower().replace("_", " ")


def _counts(synset: Synset) -> dict[str, int]:
    """Map lemmas to counts. Words that differ only in case become one lemma."""
    return dict(zip(map(_lemma, synset.words), synset.counts, strict=True))


def _word_number(synset: Synset, number: int) -> int:
    return list(_counts(synset)).index(_lemma(synset.words[number - 1])) + 1


def _link(pointer: Pointer, source: Synset, target: Synset, target_key: str) -> str:
    link = f"{pointer.symbol} {target_key}"
    if not pointer.source_word:
        return link
    ends = _word_number(source, pointer.source_word), _word_number(target, pointer.target_word)
    return f"{link} {ends[0]} {ends[1]}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the table of word senses.")
    parser.add_argument("wordnet", type=Path, help="the folder of WordNet 3.0's database")
    wordnet = parser.parse_args().wordnet
    synsets = read_synsets(wordnet)
    keys = {long_key: f"{number:x}" for number, long_key in enumerate(synsets)}
    rows = {
        f"{pos} {_lemma(word)}": [keys[long_key] for long_key in senses]
        for (word, pos), senses in read_index(wordnet).items()
    }
    for synset in synsets.values():
        counts = _counts(synset)
        links = (
            _link(pointer, synset, synsets[pointer.target], keys[pointer.target])
            for pointer in synset.pointers
            if pointer.symbol in LINK_SYMBOLS
        )
        rows[keys[synset.key]] = [
            synset.key[0],
            str(synset.lexicographer_file),
            ",".join(counts),
            ",".join(str(count or "") for count in counts.values()),
            " ".join(map(str, synset.frames)),
            *dict.fromkeys(links),
        ]
    write_table(TABLE_FILE, TABLE_HEADER, rows)


if __name__ == "__main__":
    main()
