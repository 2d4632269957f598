"""The public corpora, against the errors that the reference toolkit finds in them."""

import csv
import re
from collections import defaultdict

import pytest

from reasoner.formats import ucca
from reasoner.ucca import Profile, validate

# By the line of the toolkit's check.
CODES = {
    77: {"misplaced-at-root"},
    99: {"word-as-punctuation", "punctuation-as-word", "symbol-as-punctuation"},
    119: {"unlinked-linker"},
    132: {"scene-in-relation", "linkage-in-relation", "scene-below-main-relation"},
    140: {"nested-parallel-scenes"},
    152: {"mixed-scene"},
    157: {"mixed-scene"},
    185: {"mixed-scene"},
    189: {"no-center"},
    194: {"no-main-relation"},
    204: {"scene-below-main-relation", "scene-in-relation"},
    216: {"misplaced-at-root", "ground-at-root"},
    232: {"no-main-relation"},
}


def load(path):
    return ucca.loads(path.read_bytes(), path.name)[0]


def errors(passage, profile=None):
    return [each for each in validate(passage, profile) if each.severity == "error"]


@pytest.mark.parametrize("corpus", ["wiki", "de-20k"])
def test_every_error_is_found_in_the_same_unit(corpora, corpus):
    expected = defaultdict(list)
    with (corpora / "ucca" / "expected" / f"{corpus}.errors.tsv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE):
            expected[row["file"]].append((int(row["rule_line"]), row["message"]))
    assert expected
    for file, rows in expected.items():
        passage = load(corpora / "ucca" / corpus / file)
        edges = {(edge.line, edge.column): edge for edge in passage.edges}
        found = [(each.code, edges[each.line, each.column]) for each in errors(passage, "v2")]
        for line, message in rows:
            ours = [edge for code, edge in found if code.removeprefix("ucca/") in CODES[line]]
            units = {edge.child if line == 119 else edge.parent for edge in ours}
            if named := re.search(r"\((1\.\d+)", message):
                unit = passage.nodes[named[1]]
                units &= set(unit.walk()) if line == 204 else {unit}
            assert units, f"{file}: {message}"


@pytest.mark.parametrize("corpus", ["ewt", "en-20k"])
def test_the_revised_english_corpora_have_no_errors(corpora, corpus):
    passages = map(load, sorted((corpora / "ucca" / corpus).glob("*.xml")))
    assert {(Profile.of(each), *errors(each)) for each in passages} == {("v2",)}


def test_wiki_is_not_blamed_for_its_version(corpora):
    only_in_version_2 = set()
    for passage in map(load, sorted((corpora / "ucca" / "wiki").glob("*.xml"))[::10]):
        assert Profile.of(passage) == "v1"
        own, later = (set(validate(passage, profile)) for profile in (None, "v2"))
        assert own <= later
        only_in_version_2 |= {finding.code for finding in later - own}
    assert "ucca/scene-below-main-relation" in only_in_version_2
