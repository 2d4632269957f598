"""Who and what a text has brought up so far."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Reversible, Set
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from reasoner.discourse.reference.kinds import kinds_in
from reasoner.discourse.reference.settings import Setting
from reasoner.english import dates
from reasoner.english.mentions import Kind, Mention
from reasoner.english.words.animacy import gender_of_name
from reasoner.english.words.gazetteer import is_listed
from reasoner.evidence import Source, Statement
from reasoner.logic.terms import Constant, Term
from reasoner.logic.types import Type

SENTENCES_IN_REACH = 3
"""How far back a pronoun can refer."""
MOST_IN_REACH = 200
"""How many things of one noun, or events of one verb, a text can refer back to."""

_Item = TypeVar("_Item")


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


@dataclass(frozen=True, slots=True)
class Happening:
    """A past event, which a noun can come to name."""

    event: Referent
    participants: frozenset[Term]
    involved: Set[Term]
    """All that its clause relates it to: participants, places, times."""
    topics: frozenset[str]
    """The common nouns for those."""


def in_reach(earlier: Reversible[_Item], is_claim: bool) -> list[_Item]:
    """The latest, so that reading takes linear time. A claim has no place, and reaches them all."""
    return [*islice(reversed(earlier), None if is_claim else MOST_IN_REACH)][::-1]


def are_alike(one: Term, other: Term) -> bool:
    """Whether two terms are one, or are names like "Dr Lee" and "Ann Lee"."""
    if not isinstance(one, Constant) or not isinstance(other, Constant) or one == other:
        return one == other
    names = one.name, other.name
    if len({gender_of_name(each) for each in names} - {None}) > 1:
        return False
    first, second = ({w for w in each.split() if not is_listed(w, "titles")} for each in names)
    return first <= second or second <= first


class History:
    """The referents of one text that later sentences can reach."""

    def __init__(self, scope: str) -> None:
        self.individuals: dict[Constant, Individual] = {}
        self.sentences: list[list[Referent]] = []
        self.by_head: defaultdict[str, dict[Term, Referent]] = defaultdict(dict)
        self.nouns: defaultdict[Term, set[str]] = defaultdict(set)
        """The heads under which each thing is listed."""
        self.named: defaultdict[str, dict[Term, Referent]] = defaultdict(dict)
        """Names, by the nouns that their own words give them."""
        self.events: defaultdict[str, list[Happening]] = defaultdict(list)
        self.series: defaultdict[str, list[tuple[Term, Term]]] = defaultdict(list)
        """By verb, each formula that gives a group's members an event each, and its variable."""
        self.offices: list[tuple[Term, str, dict[Term, Term]]] = []
        """Who held which office, with the dates of its start and end."""
        self.owners: dict[Term, Term] = {}
        """Whose a thing is, for having submitted or written it."""
        self.qualities: defaultdict[Term, set[str]] = defaultdict(set)
        """What a thing can be called for what befell it: "damaged"."""
        self.guessed: dict[Term, Term] = {}
        """What each pronoun or definite that has its own constant was taken to mean."""
        self.last_seen: dict[Term, int] = {}
        self.quantified: set[tuple[str, frozenset[str]]] = set()
        """The nouns that have followed "every" or "each", with their descriptors."""
        self.exhaustive: set[Term] = set()
        """The groups that leave none out: "all the pumps"."""
        self.genders: dict[Term, str] = {}
        self.latent: dict[Term, Statement[Term]] = {}
        """What must be said of a group if a pronoun comes to mean it."""
        self.wholes: dict[Term, Referent] = {}
        """The set that each part was taken from."""
        self.counted: list[Referent] = []
        """The groups whose sizes are given."""
        self.setting = Setting()
        self.now = Constant(f"{scope}#now")
        self._scope = scope
        self._uses: Counter[str] = Counter()

    def add(self, referents: list[Referent]) -> None:
        self.sentences.append(referents)
        for referent in referents:
            if referent.mention.kind is not Kind.EVENT:
                self.list_by_head(referent)
                self.last_seen[self.meant(referent.term)] = referent.sentence
            if referent.mention.kind is Kind.NAME:
                for kind in kinds_in(referent.mention.head, referent.mention.title):
                    self.named[kind].setdefault(referent.term, referent)

    def list_by_head(self, referent: Referent) -> None:
        self.by_head[referent.mention.head].setdefault(referent.term, referent)
        self.nouns[referent.term].add(referent.mention.head)

    def note_gender(self, term: Term, pronoun: str) -> None:
        """Once Bo Lund has been "he", so is a bare "Lund"."""
        self.genders.setdefault(term, pronoun)
        known = self.individuals.get(term) if isinstance(term, Constant) else None
        if known and known.is_name and pronoun != "it":
            self.genders.setdefault(Constant(known.label.split()[-1]), pronoun)

    def called(self, noun: str, is_claim: bool) -> list[Referent]:
        return in_reach(self.by_head.get(noun, {}).values(), is_claim)

    def meant(self, term: Term) -> Term:
        while term in self.guessed:
            term = self.guessed[term]
        return term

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
        label = dates.shown(mention.head)
        self.individuals.setdefault(constant, Individual(constant, label, source, True))
        return constant


def _mid_sentence(words: str, source: Source) -> str:
    """Drop the capital that a phrase has only because it opens its sentence."""
    opens = (source.text or "").startswith(words) and not words[1:2].isupper()
    is_possessor = "'s" in words.replace("’", "'") and not words.lower().startswith("the ")
    return words[0].lower() + words[1:] if opens and not is_possessor else words
