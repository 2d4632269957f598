"""Signs that what a verb tells of happened more than once, though the verb is used only once."""

from __future__ import annotations

from collections.abc import Sequence

from reasoner.discourse.words.nominals import verbs_of
from reasoner.english.meanings import word_class
from reasoner.english.vocabulary import Word, word_of
from reasoner.evidence import Statement
from reasoner.logic.substitution import constants
from reasoner.logic.terms import Apply, Term, subterms

_HABITS = {Word("usual", "a"), Word("once again", "r")}


def is_repeated(lemma: str, statements: Sequence[Statement[Term]]) -> bool:
    """Whether a text says "re-elected", "her second election" or "elected for the third time"."""
    # To resign is not to sign again.
    redone = {Word(each, "v") for each in {f"re{lemma}", f"re-{lemma}"} - word_class("decisive")}
    ordinals = {Word(each, "a") for each in word_class("ordinal") - {"next"}}
    for statement in statements:
        words = {*map(word_of, constants(statement.content))}
        has_verb = Word(lemma, "v") in words
        if words & redone or (has_verb and words & _HABITS):
            return True
        for noun in _numbered(statement.content, ordinals) if words & ordinals else ():
            if lemma in verbs_of(noun) or (has_verb and noun == "time"):
                return True
    return False


def _numbered(formula: Term, ordinals: set[Word]) -> list[str]:
    """The nouns of the things that have an ordinal."""
    said = [
        (word, each.arguments)
        for each in subterms(formula)
        if isinstance(each, Apply) and (word := word_of(each.function))
    ]
    things = {of for word, of in said if word in ordinals}
    return [word.lemma for word, of in said if word.pos == "n" and of in things]
