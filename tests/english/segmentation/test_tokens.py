from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasoner.english.segmentation.tokens import Token, tokenize


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Bo doesn't, can't, won't and cannot.", "Bo does n't , ca n't , wo n't and can not ."),
        ("Bo’s and the boys' “toys”", "Bo 's and the boys ' \" toys \""),
        (
            "O'Brien's here at five o'clock; we're not",
            "O'Brien 's here at five o'clock ; we 're not",
        ),
        ("It cost $12, or 3% of £1,200.5.", "It cost $ 12 , or 3 % of £ 1,200.5 ."),
        ("a well-known non-member's e-mail", "a well - known non-member 's e-mail"),
        ("a 3-day trip, 1921-1926, at -4.5", "a 3 - day trip , 1921 - 1926 , at -4.5"),
        ("Dr. J. Bo of U.S. Steel Ltd.", "Dr. J. Bo of U.S. Steel Ltd."),
        ("No. 5 said no.", "No. 5 said no ."),
        ("Bo chose plan B.", "Bo chose plan B ."),
        ("at 02:10 on 2024-03-14, 5pm or 6 p.m.", "at 02:10 on 2024-03-14 , 5 pm or 6 p.m."),
        ("PC-6082, srv01, db-01 and CVE-2024-1.", "PC-6082 , srv01 , db-01 and CVE-2024-1 ."),
        ("the 3rd of the 1990s, v1.2.3, 1,2", "the 3rd of the 1990s , v1.2.3 , 1 , 2"),
        ("£2.4m, 2.125kg", "£ 2.4 million , 2.125 kg"),
        ("See (https://a.example/b?c=1).", "See ( https://a.example/b?c=1 ) ."),
        ("Mail bo.li@a.example, or AT&T...", "Mail bo.li@a.example , or AT&T ..."),
        ("report.txt failed.The end", "report.txt failed . The end"),
        ("", ""),
    ],
)
def test_tokens(sentence, expected):
    assert [token.text for token in tokenize(sentence)] == expected.split()


def test_offsets_point_into_the_original():
    assert tokenize(" Ore\u0301ane’s\xa0ket\xadtle") == [
        Token("Oréane", 1, 8),
        Token("'s", 8, 10),
        Token("kettle", 11, 18),
    ]


@given(st.text("aAnts19 .,'-@:/\"$&_\n"))
def test_every_character_is_in_one_token(text):
    tokens = tokenize(text)
    assert "".join(token.text for token in tokens) == "".join(text.split())
    assert all(text[token.start : token.end] == token.text for token in tokens)
    assert all(left.end <= right.start for left, right in pairwise(tokens))


def test_initials_without_their_last_stop_stay_whole():
    assert [token.text for token in tokenize("A U.S official")] == ["A", "U.S", "official"]
