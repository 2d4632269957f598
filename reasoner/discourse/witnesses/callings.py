"""What someone was called before they died or left their post, which they need not be now."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from reasoner.discourse.referents import are_alike
from reasoner.discourse.witnesses.passages import Edit, Passage, is_fact, unnamed, words
from reasoner.english.composition import Reading
from reasoner.english.composition.nodes import lemma_of
from reasoner.english.composition.time.tense import is_finite
from reasoner.english.syntax import Node
from reasoner.english.vocabulary import PRESENT
from reasoner.english.words.animacy import must_be_person
from reasoner.logic.terms import Term


def edits(claim: Sequence[Reading], told: Sequence[Passage]) -> Iterator[Edit]:
    """If a claim is that someone is a judge, take that noun from all who have since left off."""
    roots = (each.tree.root for each in claim if each.is_state and each.tense == PRESENT)
    asked = {lemma_of(each) for root in roots for each in (root, *root.all("nsubj"))}
    for noun in sorted(filter(must_be_person, asked)):
        for index, last in enumerate(told):
            for verb, who in _departures(last):
                for passage in (each for each in told[: index + 1] if each.history is last.history):
                    if _is_outdated(noun, passage, verb if passage is last else None):
                        yield passage.source, partial(unnamed, noun, _terms_for(who, passage))


def _departures(passage: Passage) -> Iterator[tuple[Node, Term]]:
    """Each verb that ends someone's life or post, and whose."""
    root = passage.root
    for verb in filter(is_fact, (root, *root.all("conj"))):
        ending = words("endings", "ousting" if verb.first("passive") else "departing")
        subject = verb.first("nsubj") or root.first("nsubj")
        if subject and lemma_of(verb) in ending and is_finite(verb) and not verb.first("obj"):
            yield from ((verb, passage.history.meant(each)) for each in passage.terms_at(subject))


def _is_outdated(noun: str, passage: Passage, ending: Node | None) -> bool:
    """Whether the noun is not something that they went on to be: "retired and became a cook"."""
    later = passage.root.all("conj") if ending else ()
    return not any(
        lemma_of(each) == noun
        for verb in later
        if ending and verb.position > ending.position
        for each in verb.walk()
    )


def _terms_for(who: Term, passage: Passage) -> set[Term]:
    terms = (each.term for each in passage.referents)
    return {each for each in terms if are_alike(passage.history.meant(each), who)}
