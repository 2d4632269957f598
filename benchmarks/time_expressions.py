"""Time expressions found in raw text, against TimeBank and AQUAINT, by TempEval-3's measures.

The patterns were written from TimeBank, so only its mistakes can be listed (`--mistakes`).
AQUAINT is held out.
"""

import argparse
import re
import time
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path

from benchmarks import heideltime
from benchmarks.harness import corpora, print_table
from reasoner.english import timex
from reasoner.english.segmentation.tokens import tokenize
from reasoner.evidence import Source
from reasoner.formats import timeml
from reasoner.formats.timeml.alignment import Alignment
from reasoner.measures import Tally

CORPORA = "timebank", "aquaint"
MEASURES = "overlap", "exact span", "type", "value"
DIFFERENCES = "Another type", "Left open by the corpus", "Another form", "Another time"

Tagged = tuple[str, list[timeml.Time]]
"""A tagger's copy of a text, and the times that it found there."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", choices=CORPORA, help="score only this one")
    parser.add_argument("--mistakes", action="store_true", help="list TimeBank's, and stop")
    parser.add_argument("--heideltime", type=Path, help="the folder of its jar, to score it too")
    options = parser.parse_args()
    if options.mistakes:
        for document in _documents("timebank"):
            print(*_mistakes(document), sep="", end="")
        return
    taggers: dict[str, Callable[[timeml.Document], Tagged]] = {"reasoner": _found}
    if options.heideltime:
        taggers["HeidelTime"] = lambda each: heideltime.annotate(each, options.heideltime)
    rows, differences = [], []
    for corpus, name in product([options.corpus] if options.corpus else CORPORA, taggers):
        documents = list(_documents(corpus))
        started = time.process_time()
        found = [taggers[name](document) for document in documents]
        speed = sum(len(each.sentences) for each in documents) / (time.process_time() - started)
        pace = f"{speed:,.0f}" if taggers[name] is _found else ""  # the peer is another process
        columns = zip(*map(_tallies, documents, found), strict=True)
        for measure, column in zip(MEASURES, columns, strict=True):
            tally = sum(column, Tally())
            figures = (f"{100 * figure:.1f}" for figure in tally.to_json().values())
            rows.append((corpus, name, measure, f"{tally.wanted:,}", *figures, pace))
        kinds = Counter(kind for each in map(_differences, documents, found) for kind in each)
        differences.append((corpus, name, *(kinds[each] for each in DIFFERENCES)))
    header = ["Measure", "Expressions", "Precision", "Recall", "F1", "Sentences/CPU s"]
    print_table(["Corpus", "Tagger", *header], rows)
    print_table(["Wrong values", "Tagger", *DIFFERENCES], differences)


def _documents(corpus: str) -> Iterator[timeml.Document]:
    for path in sorted((corpora() / "time" / corpus).glob("*.tml")):
        yield timeml.loads(path.read_bytes(), path.name)


def _wanted(document: timeml.Document) -> list[timeml.Time]:
    return [each for each in document.times if each.offset and each is not document.creation_time]


def _found(document: timeml.Document) -> Tagged:
    sentences = [tokenize(document.text[start:end]) for start, end in document.sentences]
    written = document.creation_time.value if document.creation_time else None
    times = []
    for (origin, _), tokens, found in zip(
        document.sentences, sentences, timex.find_all(sentences, written), strict=True
    ):
        for each in found:
            start, end = origin + tokens[each.first].start, origin + tokens[each.last].end
            attributes = {"type": each.type, "value": each.value}
            words, source = document.text[start:end], Source(document.file)
            times.append(timeml.Time(f"t{start}", words, attributes, source, offset=(start, end)))
    return document.text, times


def _tallies(document: timeml.Document, tagged: Tagged) -> list[Tally]:
    """Count as `timeml.compare` does: an attribute is right only if its mention is matched."""
    text, found = tagged
    wanted, alignment = _wanted(document), Alignment(document.text, text)
    pairs = alignment.pair(wanted, found)
    counts = [len(pairs), sum(alignment.coincide(*pair) for pair in pairs)]
    counts += (sum(_agree(*pair, name) for pair in pairs) for name in ("type", "value"))
    return [Tally(right, len(found), right, len(wanted)) for right in counts]


def _agree(theirs: timeml.Time, ours: timeml.Time, name: str) -> bool:
    return theirs.attributes.get(name, "").strip().upper() == ours.attributes[name]


def _differences(document: timeml.Document, tagged: Tagged) -> Iterator[str]:
    """Sort the wrong values by their shapes alone, which gives away none of a held-out text."""
    text, found = tagged
    for theirs, ours in Alignment(document.text, text).pair(_wanted(document), found):
        if not _agree(theirs, ours, "value"):
            wanted, given = (re.sub(r"\d+", "9", each.value.upper()) for each in (theirs, ours))
            is_open = "X" in wanted and "X" not in given
            tests = not _agree(theirs, ours, "type"), is_open, wanted != given, True
            yield DIFFERENCES[tests.index(True)]


def _mistakes(document: timeml.Document) -> Iterator[str]:
    wanted, (text, found) = _wanted(document), _found(document)
    pairs = Alignment(text, text).pair(wanted, found)
    paired = {each.offset for pair in pairs for each in pair}
    lines = [("missed", each, each.value) for each in wanted if each.offset not in paired]
    lines += [("spurious", each, each.value) for each in found if each.offset not in paired]
    lines += [
        ("value", ours, f"{ours.value}, not {theirs.value}")
        for theirs, ours in pairs
        if not _agree(theirs, ours, "value")
    ]
    for kind, mention, note in lines:
        start, end = mention.offset or (0, 0)
        before, after = text[max(start - 30, 0) : start], text[end : end + 20]
        context = " ".join(f"{before}[{mention.words}]{after}".split())
        yield f"{kind}\t{context}\t{note}\n"


if __name__ == "__main__":
    main()
