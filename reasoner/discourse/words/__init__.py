"""What a reader knows of words: the assumptions that lead from one wording of a fact to another."""

from reasoner.discourse.words.knowledge import about_words
from reasoner.discourse.words.senses import implied_words

__all__ = ["about_words", "implied_words"]
