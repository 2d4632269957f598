import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from reasoner.english.words.morphology import inflect, lemma, possible_tags

PAIRS = [
    ("people", "NNS", "person"),
    ("mice", "NNS", "mouse"),
    ("sheep", "NNS", "sheep"),
    ("leaves", "NNS", "leaf"),
    ("leaves", "VBZ", "leave"),
    ("saw", "VBD", "see"),
    ("saw", "NN", "saw"),
    ("premiered", "VBD", "premiere"),
    ("skied", "VBD", "ski"),
    ("found", "VBD", "find"),
    ("found", "VB", "found"),
    ("is", "VBZ", "be"),
    ("are", "VBP", "be"),
    ("stopping", "VBG", "stop"),
    ("better", "JJR", "good"),
    ("best", "RBS", "well"),
    ("re-ran", "VBD", "re-run"),
    ("blorpuses", "NNS", "blorpus"),
    ("glims", "NNS", "glim"),
    ("snarches", "NNS", "snarch"),
    ("frobbies", "NNS", "frobby"),
    ("glimmed", "VBD", "glim"),
    ("snarfled", "VBN", "snarfle"),
]


@pytest.mark.parametrize(("word", "tag", "base"), PAIRS)
def test_lemma_and_inflect_are_inverses(word, tag, base):
    assert lemma(word.title(), tag) == base
    assert inflect(base, tag) == word


@pytest.mark.parametrize(
    ("word", "tag", "expected"),
    [
        ("Leeds", "NNP", "leeds"),
        ("n't", "RB", "not"),
        ("'s", "VBZ", "be"),
        ("'s", "POS", "'s"),
        ("were", "VBD", "be"),
        ("went", "VBN", "go"),
        ("blorpus", "NN", "blorpus"),
        ("blorpus", "NNS", "blorpus"),
        ("", "NNS", ""),
    ],
)
def test_lemma(word, tag, expected):
    assert lemma(word, tag) == expected


invented = st.from_regex(
    r"(zb|vl|kn)[aeiou](rp|m|ch|bb|z|t|n|ss|x|l)(|e|y|ie|us|a|le|o|i|er|use)", fullmatch=True
)


@given(invented)
def test_all_forms_of_an_invented_word_share_a_lemma(word):
    assume(not possible_tags(word) and not possible_tags(word.removesuffix("e")))
    assert lemma(inflect(word, "NNS"), "NNS") == lemma(word, "NN")
    assume(word[-1] not in "aiou" and not word.endswith("ie"))
    assert {lemma(inflect(word, tag), tag) for tag in ("VBZ", "VBD", "VBG")} == {lemma(word, "VB")}


def test_possible_tags():
    assert possible_tags("Saw") == {"NN", "VB", "VBP", "VBD"}
    assert possible_tags("servers") == {"NNS"}
    assert possible_tags("blorpus") == possible_tags("the") == frozenset()


def test_a_verb_with_a_variant_written_in_two_words_still_inflects():
    assert inflect("overshoot", "VBZ") == "overshoots"
