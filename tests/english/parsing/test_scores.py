import numpy as np
import pytest

from reasoner.english.parsing.scores import FORMAT, MAX_WORDS, RELATIONS, TAGS, Model, score
from reasoner.errors import InputError, LimitError


def best(words):
    scores = score(words)
    heads = scores.arcs.argmax(axis=1)
    relations = scores.relations[range(len(words)), heads].argmax(axis=1)
    return (
        [TAGS[tag] for tag in scores.tags.argmax(axis=1)],
        [*heads],
        [RELATIONS[r] for r in relations],
    )


@pytest.mark.parametrize("words", [[], ["Go"], ["", "\ud800", "漢字", "x" * 1000]], ids=len)
def test_scores_are_log_probabilities(words):
    scores, size = score(words), len(words)
    assert scores.tags.shape == (size, len(TAGS))
    assert scores.arcs.shape == (size, size + 1)
    assert scores.relations.shape == (size, size + 1, len(RELATIONS))
    for table in (scores.tags, scores.arcs, scores.relations):
        assert np.isfinite(table).all()
        assert np.allclose(np.exp(table).sum(axis=-1), 1, atol=1e-4)


def test_a_question_is_parsed():
    assert best(["Which", "pump", "did", "Bo", "repair", "?"]) == (
        ["WDT", "NN", "VBD", "NNP", "VB", "."],
        [1, 4, 4, 4, 6, 4],
        ["det", "obj", "aux", "nsubj", "root", "punct"],
    )


@pytest.mark.parametrize(
    ("sentence", "dependent", "head"),
    [
        ("A boy is drinking orange juice", "juice", "drinking"),
        ("A fence is being painted in the garden by two girls", "girls", "painted"),
        ("Big , rough things are cold .", "Big", "things"),
        ("If the valve sticks and the pump runs then the tank floods .", "runs", "sticks"),
        ("When the alarm sounds the guards lock the doors .", "guards", "lock"),
        ("The report filed by the clerk lists errors .", "report", "lists"),
        ("At most three cooks work nights .", "cooks", "work"),
    ],
)
def test_plain_sentences_are_attached(sentence, dependent, head):
    words = sentence.split()
    _, heads, _ = best(words)
    assert heads[words.index(dependent)] == words.index(head)


def test_invented_words_are_tagged_from_context():
    tags, _, _ = best(["Every", "blorpus", "snarched", "two", "glims"])
    assert tags == ["DT", "NN", "VBD", "CD", "NNS"]


def test_a_sentence_has_a_limit():
    with pytest.raises(LimitError):
        score(["a"] * (MAX_WORDS + 1))


def test_a_model_that_cannot_be_used_is_refused(tmp_path):
    np.savez(tmp_path / "newer.npz", format=FORMAT + 1)
    (tmp_path / "cut.npz").write_bytes((tmp_path / "newer.npz").read_bytes()[:50])
    for name in ("newer.npz", "cut.npz", "missing.npz"):
        with pytest.raises(InputError, match="reinstall"):
            Model(tmp_path / name)


def test_accuracy_on_held_out_text(corpora):
    blocks = (corpora / "syntax/gum-dev.conllu").read_text("utf-8").strip().split("\n\n")
    tagged, attached = [], []
    for block in blocks[::3]:
        rows = [row for line in block.split("\n") if (row := line.split("\t"))[0].isdigit()]
        tags, heads, _ = best([row[1] for row in rows])
        for row, tag, head in zip(rows, tags, heads, strict=True):
            tagged.append(tag == row[4])
            attached.append(head == (int(row[6]) - 1) % (len(rows) + 1))
    assert np.mean(tagged) > 0.95
    assert np.mean(attached) > 0.85
