"""Making each sentence of a summary stand alone, so that it can be judged alone."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from reasoner.discourse.documents import Document, read_on
from reasoner.discourse.interpretation.readings import interpret
from reasoner.discourse.reference.links import Link
from reasoner.discourse.reference.presuppositions import resolve
from reasoner.discourse.referents import History, Individual, Referent
from reasoner.english.mentions import Kind
from reasoner.english.syntax import Tree
from reasoner.errors import InputError
from reasoner.evidence import Source, Standing, Statement
from reasoner.logic.terms import TRUE, Constant, Equals, Or, Term

_THIRD_PERSON = ("he", "she", "it", "they")
_PRONOUNS = (*_THIRD_PERSON, "him", "his", "her", "its", "them", "their")


class Claim(NamedTuple):
    text: str
    """The sentence, with what looks back replaced by the words that it looks back to."""
    links: tuple[Statement[Term], ...] = ()
    """Why each replacement was made."""


def claims(sentences: Sequence[Source]) -> Iterator[Claim]:
    summary = Document(History("<summary>"))
    guesses: dict[Term, list[Statement[Term]]] = {}
    for source in sentences:
        first = len(summary.statements)
        joint = _joint_links(summary, source)
        read_on(summary, source)
        text, tree = source.text or "", summary.previous
        if tree is None or tree.text != text:
            yield Claim(text)
            continue
        own = [each for each in summary.statements[first:] if _is_link(each)]
        links: list[Statement[Term]] = []
        own += [link.statement(TRUE, source) for link in joint]
        referents = [replace(link.antecedent, mention=link.mention) for link in joint]
        referents += summary.history.sentences[-1]
        for referent in sorted(referents, key=lambda each: -each.mention.position):
            meant = _looked_back_to(referent, summary.history, source)
            if meant and (place := _place(referent, tree)):
                text = _rewritten(text, place, meant)
                said = f'"{referent.mention.words}" is '
                made = [each for each in own if each.claim.startswith(said)]
                # "She" after "she" is no surer than the first was.
                earlier = guesses.setdefault(summary.history.meant(referent.term), [])
                is_chained = not made or any(_is_chained(each, meant) for each in made)
                earlier[:] = [*earlier, *made] if is_chained else made
                links += earlier
        yield Claim(text, tuple(dict.fromkeys(links)))


def _joint_links(summary: Document, source: Source) -> list[Link]:
    """Find each "they" that stands for "Ann and Bo", of which a history keeps no trace."""
    if not re.search(r"(?i)\b(they|them|their)\b", text := source.text or ""):
        return []
    try:
        reading = interpret(text, summary.recall, is_claim=False)
        links = resolve(reading, [summary.history], is_claim=False).links
    except InputError:
        return []
    return [each for each in links if isinstance(each.antecedent.term, Or)]


def _is_link(statement: Statement[Term]) -> bool:
    return isinstance(statement.content, Equals) and statement.standing is not Standing.STATED


def _is_chained(link: Statement[Term], meant: list[Individual]) -> bool:
    """Whether a link leads to another mention that looks back, not to the thing's own words."""
    return not link.claim.lower().endswith(f'{meant[-1].label}"'.lower())


def _looked_back_to(referent: Referent, history: History, source: Source) -> list[Individual]:
    mention, term = referent.mention, history.meant(referent.term)
    terms = term.operands if isinstance(term, Or) else (term,)
    found = [history.individuals.get(each) for each in terms if isinstance(each, Constant)]
    meant = [each for each in found if each and each.source != source]
    if len(meant) != len(terms) or any(each.label.lower() in _PRONOUNS for each in meant):
        return []
    if mention.kind is Kind.PRONOUN:
        is_reflexive = mention.words.lower().endswith(("self", "selves"))
        return meant if mention.head in _THIRD_PERSON and not is_reflexive else []
    # A description with more in it than its noun claims something, which must be checked.
    is_bare = mention.kind is Kind.DEFINITE and mention.words.lower() == f"the {mention.head}"
    return meant if is_bare else []


def _place(referent: Referent, tree: Tree) -> tuple[int, int, bool] | None:
    """Where a mention's words start and end, and whether they are a possessive pronoun."""
    for node in tree.root.walk():
        if node.position == referent.mention.position:
            is_pronoun = referent.mention.kind is Kind.PRONOUN
            first = node if is_pronoun else node.first("det") or node
            span = tree.tokens[first.word.first].start, tree.tokens[node.word.last].end
            return *span, is_pronoun and node.role == "poss"
    return None


def _rewritten(text: str, place: tuple[int, int, bool], meant: list[Individual]) -> str:
    start, end, is_possessive = place
    words = " and ".join(map(_definite, meant)) + "'s" * is_possessive
    return text[:start] + (words[0].upper() + words[1:] if start == 0 else words) + text[end:]


def _definite(individual: Individual) -> str:
    """Refer again to "a faulty pump" as "the faulty pump"."""
    label = individual.label
    if individual.is_name or re.match(r"(?i)(the|his|her|its|their|this|these) |.*['’]s ", label):
        return label
    return "the " + re.sub(r"(?i)^(an?|some|several|many|another) ", "", label)
