"""Every notation against an independent reading of what went in."""

import json
import os
import random
from collections import Counter

import pytest
from lxml import etree

from reasoner.formats.ucca import brackets, mrp, xml
from reasoner.ucca import Passage

CORPORA = ["de-20k", "en-20k", "ewt", "ewt-implicit", "ewt-sentences", "wiki"]
WORDS = ["a", "dog", "[", "]", "\\", "#", "==", "*", "a b", "é", "😀", "<&>", '"', "\t", "#1"]


def elements(data):
    return [
        (len(each), each.tag, dict(each.attrib), (each.text or "").strip())
        for each in etree.fromstring(data).iter("*")
    ]


def graph_of(line):
    graph = json.loads(line)
    unordered = {
        key: Counter(json.dumps(each, sort_keys=True) for each in graph[key])
        for key in ("nodes", "edges")
    }
    return graph | unordered


def through(module, passages):
    return module.loads(module.dumps(passages), "again")


def shape(passage):
    """Each edge by its labels and the paths to its ends, with no ids and no order."""

    def path(node):
        own = tuple(token.position for token in node.tokens) if node in units else node.position
        return (own, node.edge.labels, path(node.parent)) if node.edge else own

    units = set(passage.layer("1"))
    edges = Counter((path(e.parent), e.labels, e.is_remote, path(e.child)) for e in passage.edges)
    implicit = Counter(path(unit) for unit in passage.units if unit.is_implicit)
    return [token.text for token in passage.tokens], edges, implicit


def random_passage(seed):
    dice, passage = random.Random(seed), Passage(f"p # {seed}")
    units = [passage.root]
    for _ in range(dice.randint(1, 12)):
        labels = dice.sample(["A", "P", "H", "C", "x|y"], dice.randint(1, 2))
        units.append(passage.add_unit(dice.choice(units), *labels))
    for _ in range(dice.randint(1, 15)):
        passage.add_edge(dice.choice(units[1:]), passage.add_token(dice.choice(WORDS)), "Terminal")
    for unit in units:
        unit.is_implicit = not unit.outgoing
    parents = [unit for unit in units if unit.outgoing]
    for _ in range(dice.randint(0, 3)):
        passage.add_edge(dice.choice(parents), dice.choice(units[1:]), "A", is_remote=True)
    if dice.random() < 0.3:
        linkage = passage.add_unit(None)
        linkage.kind = "LKG"
        for label in ("LR", "LA"):
            passage.add_edge(linkage, dice.choice(units[1:]), label)
    return passage


@pytest.mark.parametrize("module", [xml, mrp, brackets])
def test_random_passages_come_back_the_same(module):
    for seed in range(150):
        passage = random_passage(seed)
        [again] = through(module, [passage])
        assert (again.id, shape(again)) == (passage.id, shape(passage)), seed


@pytest.mark.parametrize("corpus", CORPORA)
def test_the_corpora_come_back_the_same(corpora, corpus):
    files = sorted((corpora / "ucca" / corpus).rglob("*.xml"))
    assert files
    for file in (
        files if os.environ.get("REASONER_WHOLE_CORPORA") else files[:: len(files) // 2 + 1]
    ):
        data = file.read_bytes()
        passages, original = xml.loads(data, str(file)), elements(data)
        assert not passages[0].faults, file
        for written in (xml.dumps(passages), xml.dumps(through(mrp, passages))):
            assert written == data or elements(written) == original, file


def test_real_graphs_come_back_the_same_from_xml(corpora):
    lines = [
        line
        for file in (corpora / "ucca" / "mrp").rglob("*.mrp")
        for line in file.read_bytes().splitlines()
        if not mrp.loads(line, "a.mrp")[0].faults
    ]
    assert len(lines) > 100
    for line in lines:
        assert graph_of(mrp.dumps(through(xml, mrp.loads(line, "a.mrp")))) == graph_of(line)
