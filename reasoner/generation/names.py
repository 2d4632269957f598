"""What a text calls a thing: a name with its article, a kind, or a literal in words."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import pairwise
from urllib.parse import unquote

from reasoner.english.label_shapes import Nominal, head_of, shape_of
from reasoner.english.realisation import indefinite, words_for
from reasoner.english.words import gazetteer, wordnet
from reasoner.english.words.morphology import possible_tags
from reasoner.generation.facts import Predicate, Thing
from reasoner.generation.literals import Sort, is_identifier, value_of, without_unit

_QUALIFIER = re.compile(r" \([^()]*\)(?=,|$)")


def name(thing: Thing, predicate: Predicate | None = None) -> str:
    """What a text calls a thing, as the object of a predicate or else as a subject.

    >>> name(Thing("urn:uk", "United Kingdom")), name(Thing("_:b1", "", ("pump",)))
    ('the United Kingdom', 'the pump')
    """
    words = bare_name(thing, predicate)
    if thing.is_literal:
        is_text = value_of(thing, predicate.label if predicate else "").sort is Sort.TEXT
        is_known = is_text and gazetteer.bearer(words) is not None
        return f"the {words}" if is_known and _takes_the(words) else words
    if not thing.label:
        is_countable = head_of(words) not in words_for("uncountable")
        return f"the {words}" if not predicate else indefinite(words) if is_countable else words
    # A title such as "King of the Hill (film)" has all the articles that it needs.
    is_complete = (
        thing.gender or "person" in thing.classes or re.search(r" \([\da-z ]+\)$", thing.label)
    )
    return f"the {words}" if _takes_the(words) and not is_complete else words


@lru_cache(maxsize=1 << 14)
def bare_name(thing: Thing, predicate: Predicate | None = None) -> str:
    """As `name`, with no article.

    >>> bare_name(Thing("urn:x", "Folk rock"), Predicate("urn:genre", "genre"))
    'folk rock'
    """
    label = predicate.label if predicate else ""
    if thing.is_literal:
        words, sort = value_of(thing, label)
        if sort is not Sort.TEXT:
            return words
        if _is_a_token(words, label):
            return words.replace("_", " ")
    elif not thing.label:
        return thing.classes[0] if thing.classes else "unnamed thing"
    else:
        words = _unqualified(thing)
        is_phrase = " " in words and words.replace(" ", "").isalpha()
        if is_phrase and words == thing.label and _is_a_title(thing):
            return in_lower_case(words)
    return in_lower_case(words) if _names_a_kind(label) else words


def _is_a_token(text: str, label: str) -> bool:
    """Whether a text is words joined for a program's sake, and need not be given exactly."""
    words = text.split("_")
    if not words[1:] or not text.islower() or is_identifier(label) or label.endswith("name"):
        return False
    return all(word.isalpha() and possible_tags(word) for word in words)


def in_lower_case(title: str) -> str:
    """Take the capital from a common noun, which had it only as a title.

    >>> [in_lower_case(title) for title in ("Test pilot", "French horn", "Rolls-Royce Merlin")]
    ['test pilot', 'French horn', 'Rolls-Royce Merlin']
    """
    first = re.split("[ ,/-]", title)[0]
    is_plain = title[1:] == title[1:].lower() and first[1:] and first.isalpha()
    return title.lower() if is_plain and is_common_word(first) else title


def is_common_word(word: str) -> bool:
    """Whether the dictionary has a word, other than as a name or as the adjective of one."""
    tags = possible_tags(word)
    if "NNP" not in tags:
        return bool(tags) and not gazetteer.homelands(word.lower())
    return (
        bool(tags & {"NN", "NNS", "VB"})
        and not gazetteer.homelands(word.lower())
        and not _is_mostly_a_name(word)
    )


def _is_mostly_a_name(word: str) -> bool:
    return any(
        sense.related(wordnet.Link.INSTANCE_HYPERNYM) for sense in wordnet.senses(word, "n")[:1]
    )


def _names_a_kind(label: str) -> bool:
    shape = shape_of(without_unit(label)[0])
    return isinstance(shape, Nominal) and head_of(shape.noun) in words_for("kinds")


def _is_a_title(thing: Thing) -> bool:
    """Whether a label is an encyclopedia's title, of which the IRI is made."""
    return unquote(thing.iri or "").endswith("/" + thing.label.replace(" ", "_"))


def _unqualified(thing: Thing) -> str:
    """Drop the "(band)" by which titles are told apart."""
    label = " ".join(thing.label.split())
    return _QUALIFIER.sub("", label) if _is_a_title(thing) else label


@lru_cache(maxsize=1 << 14)
def _takes_the(title: str) -> bool:
    words = title.split(", ")[0].split()
    if not words or words[0].lower() in ("the", "a", "an") or words[0].islower():
        return False
    if title.lower() in words_for("definite_names"):
        return len(title) > 3 or title.isupper()
    if not words[1:] or "'s" in words[0] or ":" in title:
        return False
    heads = [word.lower() for word, after in pairwise(words) if after in ("of", "for")]
    if heads:
        # "The Bank of England", but "Joan of Arc" and "King of Prussia, Pennsylvania".
        is_common = (
            len(heads[0]) > 2 and "NN" in possible_tags(heads[0]) and is_common_word(heads[0])
        )
        is_town = ", " in title and len(words) == 3 and not gazetteer.is_listed(heads[0], "kinds")
        return heads[0] in words_for("definite_heads") or (
            is_common and words[-1][0].isupper() and not is_town
        )
    is_national = "national" in words and words[-1].islower()
    return (
        is_national
        or words[-1] in words_for("definite_kinds")
        or words[-1].lower() in words_for("definite_heads")
    )
