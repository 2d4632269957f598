"""Who and what a text has brought up so far."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from reasoner.english.mentions import Kind, Mention
from reasoner.evidence import Source, Statement
from reasoner.logic.terms import Constant, Term
from reasoner.logic.types import Type

SENTENCES_IN_REACH = 3
"""How far back a pronoun can refer."""


@dataclass(frozen=True, slots=True)
class Individual:
    """A thing, group or event that a text speaks of, and the words that first do."""

    constant: Constant
    label: str
    source: Source
    is_name: bool = False
    is_group: bool = False


@dataclass(frozen=True, slots=True)
class Referent:
    """One mention, and what it stands for."""

    term: Term
    mention: Mention
    sentence: int
    owner: Term | None = None


class History:
    """The referents of one text that later sentences can reach."""

    def __init__(self, scope: str) -> None:
        self.individuals: dict[Constant, Individual] = {}
        self.sentences: list[list[Referent]] = []
        self.by_head: defaultdict[str, dict[Term, Referent]] = defaultdict(dict)
        self.genders: dict[Term, str] = {}
        self.latent: dict[Term, Statement[Term]] = {}
        """What must be said of a group if a pronoun comes to mean it."""
        self.now = Constant(f"{scope}#now")
        self._scope = scope
        self._uses: Counter[str] = Counter()

    def add(self, referents: list[Referent]) -> None:
        self.sentences.append(referents)
        for referent in referents:
            if referent.mention.kind is not Kind.EVENT:
                self.by_head[referent.mention.head].setdefault(referent.term, referent)

    def interrupt(self) -> None:
        """Note an unread sentence. A pronoun after it may mean something in it, not before it."""
        self.sentences += [[]] * SENTENCES_IN_REACH

    def introduce(self, mention: Mention | None, type: Type, source: Source) -> Constant:
        """Make a constant for a new referent."""
        slug = re.sub(r"\W+", "-", mention.head if mention else "context").strip("-")
        self._uses[slug] += 1
        suffix = f"-{self._uses[slug]}" if self._uses[slug] > 1 else ""
        constant = Constant(f"{self._scope}#{slug}{suffix}", type)
        if mention:
            label = _mid_sentence(mention.words, source)
            self.individuals[constant] = Individual(
                constant, label, source, False, mention.is_group
            )
        return constant

    def name(self, mention: Mention, source: Source) -> Constant:
        constant = Constant(mention.head)
        self.individuals.setdefault(constant, Individual(constant, mention.head, source, True))
        return constant


def _mid_sentence(words: str, source: Source) -> str:
    """Drop the capital that a phrase has only because it opens its sentence."""
    opens = (source.text or "").startswith(words) and not words[1:2].isupper()
    is_possessor = "'s" in words.replace("’", "'") and not words.lower().startswith("the ")
    return words[0].lower() + words[1:] if opens and not is_possessor else words
