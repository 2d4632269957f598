"""Which nouns name a time, going by their senses in WordNet."""

from reasoner.english.words.wordnet import senses


def is_time_noun(lemma: str) -> bool:
    """Whether its usual sense is a time or a stretch of time: "Monday", "week", "winter"."""
    return any(sense.category == "noun.time" for sense in senses(lemma, "n")[:1])


def can_be_time_or_quantity(lemma: str) -> bool:
    """Whether any of its senses is one, however rare."""
    return any(sense.category in ("noun.time", "noun.quantity") for sense in senses(lemma, "n"))
