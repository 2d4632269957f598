import copy
import pickle

import networkx
import pytest

from reasoner.ucca import Passage, Unit


@pytest.fixture
def passage():
    """Lea gave it up to rest ."""
    passage = Passage("7", "seven.xml", 1)
    lea, gave, it, up, to, rest = map(passage.add_token, ["Lea", "gave", "it", "up", "to", "rest"])
    first = passage.add_unit(passage.root, "H")
    agent = passage.add_unit(first, "A", tokens=[lea])
    passage.add_unit(first, "P", tokens=[up, gave])
    passage.add_unit(first, "A", tokens=[it])
    passage.add_unit(passage.root, "L", tokens=[to])
    second = passage.add_unit(passage.root, "H")
    passage.add_unit(second, "P", tokens=[rest])
    passage.add_edge(second, agent, "A", is_remote=True)
    passage.add_unit(second, "D", "T", is_implicit=True)
    passage.add_unit(passage.root, "U", tokens=[passage.add_token(".", is_punctuation=True)])
    return passage


def texts(units):
    return [unit.text for unit in units]


def test_scenes_and_their_parts(passage):
    first, second = passage.scenes
    assert passage.root.parallel_scenes == [first, second]
    assert texts(passage.root.linkers) == ["to"]
    assert (first.main_relation.text, texts(first.participants)) == ("gave … up", ["Lea", "it"])
    assert passage.root.main_relation is None
    assert passage.text == passage.root.text == "Lea gave it up to rest ."


def test_a_remote_child_is_a_part_but_lends_no_words(passage):
    first, second = passage.scenes
    (agent,) = second.participants
    assert (second.text, agent.parent, agent.labels) == ("rest", first, ("A",))


def test_an_implicit_unit_with_two_labels_is_found_under_each(passage):
    scene = passage.scenes[1]
    (unit,) = scene.times
    assert (scene.adverbials, unit.is_implicit, unit.tokens) == ([unit], True, [])


def test_only_a_unit_with_a_gap_is_discontiguous(passage):
    assert texts(unit for unit in passage.units if unit.is_discontiguous) == ["gave … up"]


@pytest.mark.parametrize(("kind", "layer"), [("LKG", "1"), ("Coreference", "2")])
def test_linkages_and_further_layers_are_no_parents(passage, kind, layer):
    units, root, linker = passage.units, passage.root, passage.root.linkers[0]
    other = Unit("x", kind, layer)
    passage.nodes = {"x": other, **passage.nodes}
    passage.add_edge(other, linker, "LR")
    linker.incoming.reverse()
    assert (passage.units, passage.root, linker.parent) == (units, root, root)
    assert (passage.linkages if layer == "1" else passage.layer("2")) == [other]
    assert (other.linkers, other.text) == ([linker], "to")


def test_the_graph_has_every_edge(passage):
    graph = passage.to_networkx()
    assert {edge for _, _, edge in graph.edges} == set(passage.edges)
    assert networkx.descendants(graph, passage.root) == {*passage.nodes.values()} - {passage.root}


def test_removing_an_edge_removes_both_ends(passage):
    first = passage.scenes[0]
    thing = first.participants[1]
    passage.remove_edge(thing.edge)
    assert (thing.parent, first.text) == (None, "Lea gave … up")


def test_new_ids_avoid_those_in_use(passage):
    del passage.nodes["1.3"]
    taken = set(passage.nodes)
    assert passage.add_unit(passage.root, "H").id not in taken


def test_a_source_quotes_the_words(passage):
    edge = passage.scenes[0].edge
    edge.line = 12
    source = passage.source(edge)
    assert (str(source), source.text) == ("seven.xml:12", "Lea gave it up")


def test_navigation_survives_depth_and_cycles():
    passage = Passage("deep")
    unit = root = passage.root
    for _ in range(5000):
        unit = passage.add_unit(unit, "C")
    passage.add_edge(unit, passage.add_token("end"), "Terminal")
    passage.add_edge(unit, root, "C")
    assert (passage.root, root.text) == (root, "end")


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_passage_can_be_copied_and_sent_to_another_process(passage, duplicate):
    other = duplicate(passage)
    assert repr(other.edges) == repr(passage.edges)
    other.remove_edge(other.edges[0])
    assert len(other.edges) == len(passage.edges) - 1


def test_the_notes_that_nodes_share_cannot_be_changed(passage):
    with pytest.raises(TypeError, match="assign a new dict"):
        passage.root.extra["remark"] = "unsure"
