import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasoner.english.segmentation.sentences import split


@pytest.mark.parametrize(
    "marked",
    [
        "Atlas failed.|Did it?|Yes!|40 pumps ran",
        "atlas failed.|bo restarted it.",
        "Dr. Bo met Mr. J. R. Pike in St. Ives.|They talked.",
        "Bo joined Acme Ltd.|The firm grew.",
        "Bo joined Acme Co. Ltd.|Ann did not.",
        "It went to Kell Ltd. two weeks later.",
        "The U.S. Army left the U.S.|It came back at 5 p.m. Monday.",
        "Bo takes vitamin C.|Oranges have it.",
        "Bo said no.|No. 5 cost $2.50.|It broke.",
        "“It failed.”|Bo left.",
        "“Did it fail?” she asked.|“Stop!” Bo said.",
        "“Atlas failed. Larch failed,” said Bo.|Ann agreed.",
        "Bo said: 'It failed. It burned.'|Ann agreed.",
        'The 5" pipe burst.|The 6" pipe held.',
        "The boys' pump failed.|The girls' pump ran.",
        "It failed (see Fig. 2).|(It was old.)|Bo left.",
        "An open ( bracket.|It ends.",
        "It stopped... and ran.",
    ],
)
def test_sentences(marked):
    paragraph = marked.replace("|", " ")
    assert [paragraph[start:end] for start, end in split(paragraph)] == marked.split("|")


@given(st.lists(st.sampled_from([*"aB.?\"'() ", "Dr.", "Ltd.", "The", "..."])))
def test_nothing_is_lost(pieces):
    paragraph = "".join(pieces)
    kept = "".join(paragraph[start:end] for start, end in split(paragraph))
    assert kept.replace(" ", "") == paragraph.replace(" ", "")
