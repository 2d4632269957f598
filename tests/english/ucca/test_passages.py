import numpy as np
import pytest

from reasoner.english.ucca import from_text, model, reparse
from reasoner.english.ucca.constituents import CHAINS
from reasoner.evidence import Severity, Source
from reasoner.formats.ucca import xml
from reasoner.ucca import Passage, Score, score, validate


def annotated(*sentences):
    sources = [Source("a.txt", line, 1, text) for line, text in enumerate(sentences, 1)]
    return from_text(sources, "a", "a.txt")


def of_tokens(text):
    passage = Passage("a")
    for word in text.split():
        passage.add_token(word, is_punctuation=not word[0].isalnum())
    return passage


def errors(passage):
    return [each for each in validate(passage) if each.severity is Severity.ERROR]


def scenes(passage):
    return [
        (scene.main_relation.text, [each.text for each in scene.participants if each.tokens])
        for scene in passage.scenes
    ]


def test_linked_scenes():
    passage = annotated("When Lea called, Omar left.")
    assert scenes(passage) == [("called", ["Lea"]), ("left", ["Omar"])]
    assert [linker.text for linker in passage.root.linkers] == ["When"]


@pytest.mark.parametrize(
    ("sentence", "relation", "shared"),
    [
        ("Omar opened the door and left.", "left", "Omar"),
        ("I called the garage to book a test.", "book", "I"),
        ("The dog that barked ran away.", "barked", "dog"),
    ],
)
def test_shared_participants_are_remote(sentence, relation, shared):
    remote = [edge for edge in annotated(sentence).edges if edge.is_remote]
    assert [(e.parent.main_relation.text, e.child.text) for e in remote] == [(relation, shared)]


def test_tokens_keep_their_spelling_and_lines():
    tokens = annotated("It’s £2m.", "Go!").tokens
    assert [token.text for token in tokens] == ["It", "’s", "£", "2", "m", ".", "Go", "!"]
    assert [token.line for token in tokens] == [1] * 6 + [2] * 2


def test_reparsing_finds_sentences_and_keeps_tokens():
    passage = of_tokens("Lea called . Omar left .")
    passage.tokens[0].id = "0.70"
    fresh = reparse(passage)
    assert scenes(fresh) == [("called", ["Lea"]), ("left", ["Omar"])]
    assert [(t.id, t.text) for t in fresh.tokens] == [(t.id, t.text) for t in passage.tokens]
    assert not any(token.incoming for token in passage.tokens)


@pytest.mark.parametrize(
    "text",
    [
        "? ! ...",
        "Thanks",
        "( the )",
        "Der Hund schläft , weil er müde ist .",
        "犬 が 寝る",
        "It failed on 31 February 2020 .",
        pytest.param("weil der Hund schläft , " * 100, id="500 tokens"),
    ],
)
def test_odd_input_gives_a_valid_passage(text):
    for passage in (annotated(text), reparse(of_tokens(text))):
        assert passage.root.tokens == passage.tokens
        assert errors(passage) == []


@pytest.mark.parametrize("seed", range(25))
def test_any_probabilities_give_a_valid_passage(seed, monkeypatch):
    random = np.random.default_rng(seed)
    weights = np.full(len(CHAINS), 0.02)
    monkeypatch.setattr(model.Model, "chains", lambda _, rows: random.dirichlet(weights, len(rows)))
    monkeypatch.setattr(model.Model, "participants", lambda _, c, __: random.random(len(c) + 1))
    passage = reparse(of_tokens("We came , we saw the sea and then we all went home ."))
    assert passage.root.tokens == passage.tokens
    assert errors(passage) == []


def test_the_weights_suit_the_syntactic_model(corpora):
    total = Score()
    for file in sorted((corpora / "ucca/ewt-sentences/dev").glob("*.xml"))[::30]:
        [gold] = xml.loads(file.read_bytes(), str(file))
        total += score(gold, reparse(gold))
    assert total.labelled["primary"].f1 > 0.7
