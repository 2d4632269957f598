import random

import pytest

from reasoner.english.parsing.grammar import first_impossible_word
from reasoner.english.parsing.lexicon import is_punctuation
from reasoner.english.parsing.parser import MOST_TOKENS, parse
from reasoner.errors import InputError, LimitError


def attachments(sentence):
    root = next(parse(sentence)).root
    return {(child.word.text, child.role, n.word.text) for n in root.walk() for child in n.children}


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Three servers, including Atlas, failed.", ("Atlas", "nmod", "servers")),
        ("Did a server in England fail before the audit?", ("England", "nmod", "server")),
        ("The pump was put in a crate by a clerk.", ("clerk", "obl", "put")),
        ("All cold, wet days are gloomy.", ("cold", "amod", "days")),
        ("Who did the lawyer want to see?", ("Who", "filler", "want")),
        ("At least two snarches glorped Velmira.", ("Velmira", "obj", "glorped")),
        ("Bo left on 14 March 2023.", ("14 March 2023", "obl", "left")),
    ],
)
def test_attachment(sentence, expected):
    assert expected in attachments(sentence)


def test_trees_come_best_first_and_differ():
    trees = [t for t, _ in zip(parse("Bo saw a man with a telescope."), range(4), strict=False)]
    assert [tree.cost for tree in trees] == sorted(tree.cost for tree in trees)
    assert len({tree.root for tree in trees}) == 4


def test_a_failure_names_the_word_where_reading_stopped():
    with pytest.raises(InputError, match='stopped at "whether"') as caught:
        next(parse("Of the whether and than the?"))
    assert caught.value.column == 8


def test_a_sentence_past_the_limit_is_refused():
    with pytest.raises(LimitError, match=str(MOST_TOKENS)):
        next(parse("the dog and " * MOST_TOKENS))


def test_conllu_has_a_tree_over_every_token():
    text = next(parse("At least two pumps (the old ones, we think) leaked.")).to_conllu()
    heads = [int(line.split("\t")[6]) for line in text.splitlines()[1:]]
    assert len(heads) == 14
    assert heads.count(0) == 1
    for node in range(1, len(heads) + 1):
        for _ in heads:
            node = node and heads[node - 1]
        assert node == 0


def test_larks_earley_parser_accepts_every_tree_that_the_search_finds():
    words = [
        "the",
        "a",
        "dog",
        "pumps",
        "Bo",
        "red",
        "saw",
        "left",
        "is",
        "not",
        "who",
        "and",
        "in",
        "that",
        "has",
        "running",
    ]
    generator, checked = random.Random(0), 0
    while checked < 25:
        try:
            tree = next(parse(" ".join(generator.choices(words, k=generator.randint(2, 5)))))
        except InputError:
            continue
        chosen = {word.first: {word.category} for word in tree.root.words}
        spelt = [(chosen.get(i, set()), is_punctuation(t.text)) for i, t in enumerate(tree.tokens)]
        assert first_impossible_word(spelt) is None, tree.text
        checked += 1


@pytest.mark.parametrize("text", ["", "...", "[23]"])
def test_marks_alone_are_no_sentence(text):
    with pytest.raises(InputError, match="no words"):
        next(parse(text))
