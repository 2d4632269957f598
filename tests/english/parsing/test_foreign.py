import pytest

from reasoner.english.parsing.parser import parse
from reasoner.errors import InputError


@pytest.mark.parametrize(
    "sentence", ["Der Server ist am Montag ausgefallen.", "Piet is een man.", "Marie est malade."]
)
def test_another_language_is_not_read_as_english(sentence):
    with pytest.raises(InputError, match="English"):
        next(parse(sentence))


@pytest.mark.parametrize("sentence", ["Una met Jan van der Berg.", "Bo studied de novo mutations."])
def test_names_and_borrowed_phrases_are_english(sentence):
    assert next(parse(sentence)).text == sentence
