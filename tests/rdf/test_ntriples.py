"""The quick reader against the real parser."""

import random

import pytest
from pyoxigraph import RdfFormat

from reasoner.errors import InputError
from reasoner.rdf.document import Document, Dump
from reasoner.rdf.ntriples import scan

RESOURCES = ["<http://a.org/b#c>", "<urn:x:\\u00e9>", "<http://a.org/é>", "_:b1", "_:x.y"]
LITERALS = [
    *('"a b"', '"a ."', '"\\u0041\\n"', '"a"@EN-gb', '"é"', '""'),
    '"a"^^<http://www.w3.org/2001/XMLSchema#string>',
]
FAULTS = [
    *("<relative>", '"open', "<urn:a> . # x", '"a" . # "b"', "<urn:a>.#", "_:a.#", "", "<urn:a> ."),
    *("<<( <urn:a> <urn:a> <urn:a> )>>", "<http://a.org/%zz>", "<urn:a> <urn:g>", '"a"'),
]


def lines(rng):
    for _ in range(8):
        terms = map(rng.choice, (RESOURCES, RESOURCES[:3], RESOURCES + LITERALS))
        yield rng.choice([[*terms, "."]] * 8 + [[""], ["# a note of words"]])


def read(text, rng):
    data, size = text.encode(), rng.randint(1, 200)
    found = scan(data[start : start + size] for start in range(0, len(data), size))
    return found and Dump(found, "a.nt")


@pytest.mark.parametrize("seed", range(30))
def test_it_gives_the_parsers_triples_and_lines(seed):
    rng = random.Random(seed)
    text = "\n".join(map(" ".join, lines(rng))) + rng.choice(["", "\n"])
    quick, slow = read(text, rng), Document(text, "a.nt", RdfFormat.N_TRIPLES)
    assert [*quick] == [*slow] == [*read(text.replace("\n", "\r\n"), rng)]
    assert [quick.source(each).line for each in slow] == [slow.source(each).line for each in slow]


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("place", range(4))
def test_it_accepts_nothing_that_the_parser_would_refuse(fault, place):
    words = ["<urn:s>", "<urn:p>", "<urn:o>", "."]
    words[place] = fault
    text = " ".join(words) + "\n"
    try:
        expected = [*Document(text, "a.nt", RdfFormat.N_TRIPLES)]
    except InputError:
        expected = None
    quick = read(text, random.Random(0))
    assert quick is None or [*quick] == expected
