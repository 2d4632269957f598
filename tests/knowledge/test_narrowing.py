from pathlib import Path

import pytest

from reasoner import KnowledgeBase
from reasoner.knowledge.graph import dataset

EXAMPLES = Path(__file__).parents[2] / "examples/timeml"


def rows(where):
    with KnowledgeBase() as kb:
        kb.load(EXAMPLES)
        return sorted(sorted(row.items()) for row in kb.query(f"SELECT * {{ {where} }}").bindings)


@pytest.mark.parametrize(
    "where",
    [
        '?a rdfs:label "gale" . ?a time:intervalBefore ?b',
        '?b dcterms:identifier "t0" . ?a time:intervalBefore ?b',
        '?a rdfs:label "toppled" ; time:intervalDuring ?b . ?b time:intervalBefore ?c',
        '?a rdfs:label "gale" . OPTIONAL { ?b time:intervalBefore ?c . ?c rdfs:label "searched" }',
        '{ ?a rdfs:label "gale" } UNION { ?a time:intervalBefore ?b }',
        '?a rdfs:label "gale" . ?a r:older ?b FILTER NOT EXISTS { ?b time:intervalBefore ?c }',
        '?a time:intervalBefore ?b { SELECT ?c { ?a rdfs:label "gale" ; rdfs:label ?c } }',
    ],
)
def test_deriving_only_what_is_asked_gives_the_same_rows(where, monkeypatch):
    whole = rows(where)
    monkeypatch.setattr(dataset, "_FEW_INTERVALS", 0)
    monkeypatch.setattr(dataset, "_MANY_INTERVALS", 0)
    assert whole
    assert rows(where) == whole
