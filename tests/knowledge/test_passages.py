from pathlib import Path

import pytest

from reasoner import KnowledgeBase
from reasoner.formats.ucca import loads
from reasoner.formats.ucca.rdf import PROPERTIES, triples
from reasoner.knowledge.contents import Contents
from reasoner.knowledge.loading.sources import UccaSource
from reasoner.rdf import RDFS, Document, value
from reasoner.rdf.vocabulary import NIF, UCCA
from reasoner.ucca import Passage

ROOT = Path(__file__).parents[2]
FERRY = ROOT / "examples/ucca/ferry.ucca"
CALLED, LEFT = "[H [A Lea] [P called]]", "[H [A Omar] [P left]]"


@pytest.fixture
def load(tmp_path):
    with KnowledgeBase() as kb:

        def load(text):
            (path := tmp_path / "passage.ucca").write_text(text, encoding="utf-8")
            kb.load(path)
            return kb

        yield load


def events(kb):
    return {str(row[0]) for row in kb.query("SELECT ?w { ?e a r:Event ; rdfs:label ?w }")}


def test_the_ontology_declares_every_term():
    declared = {s for s, _, _ in Document((ROOT / "ontologies/ucca.ttl").read_text(), "ucca.ttl")}
    [passage] = loads(FERRY.read_bytes(), "ferry.ucca")
    used = {term for triple in triples(passage) for term in triple if term in UCCA}
    assert used | {*PROPERTIES.values()} <= declared


def test_spans_pick_out_labels_wherever_the_file_is():
    first, second = ([*triples(*loads(FERRY.read_bytes(), f))] for f in ("a.ucca", "b/c.ucca"))
    assert first == second
    about = {(s, p): value(o) for s, p, o in first}
    [text] = [o for (_, p), o in about.items() if p == NIF.isString]
    units = [s for s, p in about if p == NIF.beginIndex]
    assert units
    for unit in units:
        start, end = (int(about[unit, p]) for p in (NIF.beginIndex, NIF.endIndex))
        assert text[start:end] == about[unit, RDFS.label]


@pytest.mark.parametrize(
    "text",
    [
        "[H [A Omar] [F did] [D not] [P leave]]",
        "[H [A=n Nobody] [P came]] [L and] [H [A* n] [P left]]",
        "[H [A=o Omar] [D may] [F have] [P eaten]] [L and] [H [A* o] [P left]]",
        "[H [A [Q No] [P waiter]] [P came]]",
        "[H [A Omar] [P got] [A [D no] [P help]]]",
        "[H [A Omar] [D almost] [P left]]",
        "[H [G Apparently] [A Omar] [P left]]",
        "[H [F Did] [A Omar] [P leave]] [U ?]",
        "[H [A] [P Call] [A the doctor]]",
        f"[L If] {CALLED} [U ,] {LEFT}",
        f"{CALLED} [L or] {LEFT}",
        f'[U "] {LEFT} [U "]',
        "[L When] [H [F it] [P rains]] [H [A Omar] [P leaves]]",
        f"[H [A Omar] [D would] [P leave]] [L when] {CALLED}",
        "[H [F Had] [A Lea] [P called]] [U ,] [H [A Omar] [D would] [F have] [P left]]",
        "[H [A Omar] [P ging]] [L nachdem] [H [A [F die] [C Frau]] [P kam]]",
    ],
)
def test_what_may_not_happen_is_no_event(load, text):
    assert events(load(text)) == set()


@pytest.mark.parametrize(
    ("text", "relation"),
    [
        (f"{LEFT} [L after] {CALLED}", "time:intervalBefore"),
        (f"{CALLED} [L and] [L then] {LEFT}", "time:intervalBefore"),
        (f"{CALLED} [L while] {LEFT}", "r:contemporary"),
    ],
)
def test_linkers_order_scenes(load, text, relation):
    ask = f'ASK {{ ?a rdfs:label "Lea called" ; {relation} [ rdfs:label "Omar left" ] }}'
    assert load(text).query(ask).askAnswer


@pytest.mark.parametrize(
    ("text", "relation"),
    [
        (f"{CALLED} [L before] {LEFT}", "time:intervalBefore"),
        (f"[L Before] {LEFT} [U ,] {CALLED}", "time:intervalBefore"),
        (f"{CALLED} [L before] {LEFT} [L and] [H [A Bo] [P cried]]", "time:intervalBefore"),
        (f"{CALLED} [L until] {LEFT}", "r:older"),
    ],
)
def test_what_may_be_forestalled_is_only_assumed(load, text, relation):
    kb = load(text)
    second = '[ a r:Event ; rdfs:label "Omar left" ]'
    ask = f'ASK {{ ?a rdfs:label "Lea called" ; {relation} {second} }}'
    assert events(kb) == {"Lea called"}
    assert (kb.query(ask).askAnswer, kb.query(ask, assume=True).askAnswer) == (False, True)


def test_what_may_be_forestalled_is_not_read_on_its_own(load):
    kb = load(f"[H [A Lea] [P called] [A zib the of]] [L before] {LEFT} [U .]")
    assert kb.ask("Did Omar leave?", strict=True).verdict == "unknown"


def test_what_may_be_forestalled_is_a_listed_assumption_of_an_answer(load):
    kb = load(f"{CALLED} [L before] {LEFT} [U .]")
    [assumption] = kb.ask("Did Omar leave?").assumptions
    assert assumption.claim == '"Omar left" did happen'
    assert kb.ask("Did Omar leave?", strict=True).verdict == "unknown"
    assert '"Omar left" did happen' not in [a.claim for a in kb.ask("Did Lea call?").assumptions]
    assert kb.ask("Did Lea call before Omar left?").verdict == "yes"


def test_a_report_after_its_content_leaves_it_open(load):
    kb = load(f"{LEFT} [U ,] [H [A Lea] [P claimed]] [U .]")
    assert events(kb) == {"Lea claimed"}
    assert kb.ask("Did Omar leave?").verdict == "unknown"


def test_english_with_few_function_words_is_english(load):
    kb = load(f"{CALLED} [U .] " * 12 + "[H [A [F the] [C ferry]] [P docked]]")
    assert events(kb) == {"Lea called", "the ferry docked"}


def test_an_implicit_modifier_is_named_as_such(load):
    [[why]] = load("[H [A Omar] [P left] [D]]").query("SELECT ?w { ?s r:context ?w }")
    assert str(why) == "it has an implicit modifier"


def test_the_order_that_when_suggests_is_assumed(load):
    kb = load(f"[L When] {CALLED} [U ,] {LEFT}")
    ask = "ASK { ?a r:precedes ?b }"
    assert (kb.query(ask).askAnswer, kb.query(ask, assume=True).askAnswer) == (False, True)
    assert kb.timeline().assumptions
    assert not kb.timeline(strict=True).assumptions


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Did Lea call Omar after the ferry docked?", "yes"),
        ("Did Omar leave?", "yes"),
        ("Did Bo come?", "no"),
        ("Did Nina sail?", "unknown"),
        ("Does it rain?", "unknown"),
        ("Will Lea stay?", "unknown"),
    ],
)
def test_questions(load, question, verdict):
    assert load(FERRY.read_text()).ask(question).verdict == verdict


def test_a_remote_participant_outranks_the_reader(load):
    kb = load("[H [A Omar] [P pushed] [A=l Lea]] [L and] [H [A* l] [P fell]] [U .]")
    assert kb.ask("Who fell?").values == ["Lea"]
    assert kb.ask("Did Omar push Lea?").verdict == "yes"
    assert kb.ask("Did Omar fall?").verdict == "unknown"


@pytest.mark.parametrize(
    ("frame", "verdict"),
    [
        ("[H [A Lea] [P said] [A {}]] [U .]", "unknown"),
        ("[L If] [H [A Lea] [P called]] [U ,] [H {}] [U .]", "unknown"),
        ("[H [A Lea] [P called]] [U ,] [H {}] [U .]", "yes"),
    ],
)
def test_the_annotation_settles_scope(load, frame, verdict):
    kb = load(frame.format(f"{LEFT} [U ,] [L and] [H [A Bo] [P cried]]"))
    assert kb.ask("Did Bo cry?").verdict == verdict


def test_a_factive_lets_its_complement_through(load):
    kb = load("[H [A Lea] [S knew] [A [R that] [A Omar] [P left]]] [U .]")
    assert kb.ask("Did Omar leave?").verdict == "yes"


def test_explain_cites_the_line(load):
    kb = load(FERRY.read_text())
    answer = kb.explain("Bo did not come", "ucca:participant", "Bo")
    assert [step.source.line for step in answer.proof] == [5]


def test_a_store_keeps_passages(tmp_path):
    with KnowledgeBase(tmp_path / "case.db") as kb:
        kb.load(FERRY)
    with KnowledgeBase(tmp_path / "case.db") as kb:
        assert "the ferry docked" in events(kb)
        assert kb.ask("Did Omar leave?").verdict == "yes"


def test_a_query_parses_nothing():
    source = UccaSource("ferry.ucca", tuple(loads(FERRY.read_bytes(), "ferry.ucca")))
    assert Contents([source]).dataset(assume=True).query("ASK { ?s a r:Event }").askAnswer
    assert "readings" not in vars(source)


def test_a_cycle_is_reported_and_states_no_event():
    [passage] = loads(LEFT.encode(), "loop.ucca")
    [scene] = passage.scenes
    passage.add_edge(scene.participants[0], scene, "E")
    contents = Contents([UccaSource("loop.ucca", (passage,))])
    assert "ucca/cycle" in {each.code for each in contents.faults()}
    assert not contents.dataset(assume=False).query("ASK { ?s a r:Event }").askAnswer
    assert contents.unread_for_questions
    assert not contents.documents


def test_a_deep_passage_has_short_labels():
    passage = Passage("deep")
    unit = passage.root
    for _ in range(3000):
        unit = passage.add_unit(unit, "C", tokens=[passage.add_token("a")])
    assert max(len(value(o).split()) for _, p, o in triples(passage) if p == RDFS.label) == 201
