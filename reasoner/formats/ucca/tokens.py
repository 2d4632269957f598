"""What XML says of each token, for the notations that do not say it."""

import unicodedata

from reasoner.ucca import Token


def looks_like_punctuation(text: str) -> bool:
    return all(unicodedata.category(char).startswith("P") for char in text)


def default_attributes(token: Token) -> dict[str, str]:
    """A place in a single paragraph. Other tools expect every token to have one."""
    return {"paragraph": "1", "paragraph_position": str(token.position + 1)}
