"""Build the table that reasoner.discourse.words.verb_links reads, from the glosses of verbs.

A row is a verb, and the verbs that it is a kind of ("@") or causes (">"). A text's words carry no
senses, so a link is kept only where its senses are those that the two words usually have.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from reasoner.discourse.words.senses import implied_words
from reasoner.discourse.words.verb_links import CAUSES, KIND_OF, LINKS_FILE, LINKS_HEADER
from reasoner.english.meanings import implications, word_class
from reasoner.english.parsing.lexicon import lexicon
from reasoner.english.tables import write_table
from reasoner.english.vocabulary import Word
from reasoner.english.words.wordnet import Sense, sense_named, senses
from reasoner.formats import wordnet
from reasoner.learning.definitions.links import DerivedLink, Relation, derive_links
from reasoner.learning.definitions.senses import Frame, Senses

_DOMINANT = 0.6
"""The share of a word's uses that must be in the linked sense."""


def _is_dominant(sense: Sense, lemma: str, frame: Frame | None) -> bool:
    # Counts are small, so a sense that was never seen still has some weight.
    weights = {
        each: each.count(lemma) + 0.5
        for each in senses(lemma, "v")
        if frame is None or frame.fits(each)
    }
    return sense in weights and weights[sense] >= _DOMINANT * sum(weights.values())


def _needs_a_complement(verb: str) -> bool:
    """Who stops working, or causes a fire, does not simply stop or cause."""
    return verb in implications("to") or verb in word_class("changing") | word_class("linking")


def _is_one_predicate(lemma: str) -> bool:
    """Whether a text's verb can be this lemma: "give up" can, and "have a fit" cannot."""
    _, *rest = lemma.split()
    return not rest or (len(rest) == 1 and "PARTICLE" in lexicon().closed.get(rest[0], ()))


def between_words(link: DerivedLink) -> Iterator[tuple[str, str]]:
    """Yield each verb that has a link, and the link as the table writes it."""
    source, target = sense_named(link.source), sense_named(link.target)
    is_vague = link.lemma == "change" or _needs_a_complement(link.lemma)
    if not (source and target and _is_one_predicate(link.lemma)) or is_vague:
        return
    is_cause = link.relation is Relation.CAUSES
    keeps_roles = is_cause or link.keeps_arguments
    if not keeps_roles or not _is_dominant(
        target, link.lemma, Frame.INTRANSITIVE if is_cause else None
    ):
        return
    for lemma in filter(_is_one_predicate, source.lemmas):
        is_usual = _is_dominant(source, lemma, Frame.TRANSITIVE if is_cause else None)
        if is_usual and not _is_known(lemma, link):
            yield lemma, f"{CAUSES if is_cause else KIND_OF} {link.lemma}"


def _is_known(verb: str, link: DerivedLink) -> bool:
    """Whether the reasoner draws this inference without the table."""
    if link.relation is Relation.CAUSES:
        return verb == link.lemma and verb in word_class("alternating")
    return verb == link.lemma or Word(link.lemma, "v") in implied_words(Word(verb, "v"))


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the table of links between verbs.")
    parser.add_argument("wordnet", type=Path, help="the folder of WordNet 3.0's database")
    verbs = wordnet.entries(parser.parse_args().wordnet, "v")
    rows = defaultdict(set)
    for link in derive_links(verbs, Senses(verbs)):
        for lemma, field in between_words(link):
            rows[lemma].add(field)
    write_table(LINKS_FILE, LINKS_HEADER, {lemma: sorted(rows[lemma]) for lemma in rows})


if __name__ == "__main__":
    main()
