"""Build the tables of word forms from LemmInflect's dictionary and WordNet."""

import argparse
import csv
import gzip
from collections import Counter, defaultdict
from importlib.resources import files
from pathlib import Path

from reasoner.english.tables import write_table
from reasoner.english.words import morphology
from reasoner.english.words.spelling import add_ending
from reasoner.formats.wordnet import PARTS_OF_SPEECH, read_exceptions, read_synsets

Paradigm = dict[str, list[str]]
"""The forms of one lemma for each Penn tag, the usual one first."""

_BASE_TAGS = {"n": ["NN"], "v": ["VB", "VBP"], "a": ["JJ"], "r": ["RB"], "name": ["NNP"]}
_INFLECTED_TAGS = {
    "n": ["NNS"],
    "v": ["VBD", "VBN", "VBG", "VBZ"],
    "a": ["JJR", "JJS"],
    "r": ["RBR", "RBS"],
    "name": [],
}
# What both sources lack, or list in an order that misleads.
_CORRECTIONS: dict[tuple[str, str], Paradigm] = {
    ("be", "v"): {
        "VBP": ["are", "am"],
        "VBZ": ["is"],
        "VBD": ["was", "were"],
        "VBN": ["been"],
        "VBG": ["being"],
    },
    ("run", "v"): {"VBN": ["run"]},
    ("person", "n"): {"NNS": ["people", "persons"]},
    ("people", "n"): {"NNS": ["peoples"]},
}


def _lemminflect_paradigms() -> dict[tuple[str, str], Paradigm]:
    parts = {name: pos for pos, name in PARTS_OF_SPEECH.items()}
    table = files("lemminflect").joinpath("resources/infl_lu.csv.gz").read_bytes()
    paradigms = {}
    for lemma, name, *columns in csv.reader(gzip.decompress(table).decode().splitlines()):
        if lemma.islower() and name in parts:
            cells = zip(_INFLECTED_TAGS[parts[name]], columns, strict=False)
            paradigm = {tag: cell.split("/") for tag, cell in cells if cell}
            if "VBD" in paradigm:
                paradigm.setdefault("VBN", paradigm["VBD"])
            paradigms[lemma, parts[name]] = paradigm
    return paradigms


def _irregular_tags(form: str, pos: str) -> list[str]:
    if pos == "v":
        return ["VBG"] if form.endswith("ing") else ["VBZ"] if form[-1] == "s" else ["VBD", "VBN"]
    return _INFLECTED_TAGS[pos][-1:] if form.endswith("st") else _INFLECTED_TAGS[pos][:1]


def _wordnet_paradigm(lemma: str, pos: str, irregular: list[str]) -> Paradigm:
    paradigm: Paradigm = {}
    for form in irregular:
        for tag in _irregular_tags(form, pos):
            paradigm.setdefault(tag, []).append(form)
    if pos in ("n", "v"):
        for tag in _INFLECTED_TAGS[pos]:
            paradigm.setdefault(tag, []).append(add_ending(lemma, tag))
    return paradigm


def _frequencies(wordnet: Path) -> Counter[tuple[str, str]]:
    frequencies: Counter[tuple[str, str]] = Counter()
    for synset in read_synsets(wordnet).values():
        for word, count in zip(synset.words, synset.counts, strict=True):
            if "_" not in word and word[0].isalpha():
                is_name = synset.key[0] == "n" and not word.islower()
                frequencies[word.lower(), "name" if is_name else synset.key[0]] += count
    return frequencies


def _paradigms(wordnet: Path, lemmas: list[tuple[str, str]]) -> dict[tuple[str, str], Paradigm]:
    irregular = read_exceptions(wordnet)
    paradigms = {entry: _wordnet_paradigm(*entry, irregular.get(entry, [])) for entry in lemmas}
    for (lemma, pos), paradigm in _lemminflect_paradigms().items():
        # LemmInflect lists a noun with a mass use as a second plural of itself.
        if pos == "n" and paradigm.get("NNS", [lemma])[0] != lemma:
            paradigm["NNS"] = [form for form in paradigm["NNS"] if form != lemma]
        paradigms[lemma, pos] = paradigms.get((lemma, pos), {}) | paradigm
    return {
        (lemma, pos): {tag: [lemma] for tag in _BASE_TAGS[pos]}
        | paradigms.get((lemma, pos), {})
        | _CORRECTIONS.get((lemma, pos), {})
        for lemma, pos in sorted({*paradigms, *_CORRECTIONS})
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", type=Path, help="the folder of WordNet 3.0's database")
    wordnet = parser.parse_args().wordnet
    frequencies = _frequencies(wordnet)
    paradigms = _paradigms(wordnet, list(frequencies))

    forms: dict[str, list[str]] = defaultdict(list)
    irregulars: dict[str, list[str]] = defaultdict(list)
    for lemma, pos in sorted(paradigms, key=lambda entry: -frequencies[entry]):
        tags_of_form: dict[str, dict[str, None]] = defaultdict(dict)
        for tag, spellings in paradigms[lemma, pos].items():
            if spellings[0] != add_ending(lemma, tag):
                irregulars[lemma].append(f"{tag} {spellings[0].replace(' ', '')}")
            for form in spellings:
                tags_of_form[form][tag] = None
        for form, tags in tags_of_form.items():
            base = "" if form == lemma else lemma
            forms[form].append(f"{','.join(tags)} {base} {frequencies[lemma, pos]}")
    write_table(morphology.FORMS_FILE, morphology.FORMS_HEADER, forms)
    write_table(morphology.IRREGULARS_FILE, morphology.IRREGULARS_HEADER, irregulars)


if __name__ == "__main__":
    main()
