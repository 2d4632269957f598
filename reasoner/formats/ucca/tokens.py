"""What XML says of each token, for the notations that do not say it."""

import unicodedata

from reasoner.ucca import Token
from reasoner.ucca.nodes import PUNCTUATION_UNIT

_SPOKEN = frozenset("&%#@§")
"""Unicode calls these punctuation, but they are read out as words."""


def is_punctuation(token: Token) -> bool:
    """Punctuation is what is no word under U, and a mark among its unit's words."""
    if (unit := token.parent) is None:
        return False
    if unit.kind == PUNCTUATION_UNIT:
        return not any(map(str.isalnum, token.text))
    siblings = (edge.child for edge in unit.outgoing if isinstance(edge.child, Token))
    return _looks_like_punctuation(token.text) and not all(
        _looks_like_punctuation(each.text) for each in siblings
    )


def _looks_like_punctuation(text: str) -> bool:
    return text not in _SPOKEN and all(unicodedata.category(char).startswith("P") for char in text)


def default_attributes(token: Token) -> dict[str, str]:
    """A place in a single paragraph. Other tools expect every token to have one."""
    return {"paragraph": "1", "paragraph_position": str(token.position + 1)}
