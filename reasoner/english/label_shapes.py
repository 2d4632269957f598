"""The grammatical shape of a property's label: "works for", "located in", "birth place"."""

from __future__ import annotations

import re
import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from reasoner.english.realisation import Tense, indefinite, table, verb_group, words_for
from reasoner.english.words import wordnet
from reasoner.english.words.gazetteer import homelands
from reasoner.english.words.morphology import lemma, possible_tags, readings
from reasoner.resources import ONTOLOGIES

_FINITE = {
    **dict.fromkeys(("is", "are"), ("be", None)),
    **dict.fromkeys(("was", "were"), ("be", Tense.PAST)),
    **dict.fromkeys(("has", "have"), ("have", None)),
    "had": ("have", Tense.PAST),
    "does": ("do", None),
    "did": ("do", Tense.PAST),
}
_CAMEL_HUMP = re.compile(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_ARTICLES = ("a", "an", "the")
# WordNet's frames for a verb that has an object, such as "Somebody ----s something".
_TRANSITIVE_FRAMES = frozenset({5, 8, 9, 10, 11, *range(14, 22), 24, 25, 30, 31})


@dataclass(frozen=True, slots=True)
class Verbal:
    """A label that goes between a subject and an object as it is, once it has a finite verb."""

    verb: str
    """A lemma, or a modal."""
    rest: str = ""
    tense: Tense | None = None
    """None if it takes the tense of the text."""
    adverb: str = ""
    """One that goes before the verb."""

    def finite(self, tense: Tense = Tense.PRESENT, *, is_plural: bool = False) -> str:
        is_modal = self.verb in words_for("auxiliaries") and self.verb != "have"
        if self.adverb == "not":
            tense = self.tense or tense
            return " ".join(verb_group(self.verb, tense, is_plural=is_plural, is_negated=True))
        [verb] = (
            [self.verb]
            if is_modal
            else verb_group(self.verb, self.tense or tense, is_plural=is_plural)
        )
        return f"{self.adverb} {verb}".lstrip()

    def __str__(self) -> str:
        return f"{self.finite()} {self.rest}".rstrip()


@dataclass(frozen=True, slots=True)
class Nominal:
    """A label that says what the object is to the subject: its "colour"."""

    noun: str
    is_had: bool = False
    """Whether the label began with "has"."""

    def __str__(self) -> str:
        return f"has {self.noun}"


@cache
def _label_data() -> dict[str, Any]:
    return tomllib.loads((ONTOLOGIES / "labels.toml").read_text(encoding="utf-8"))


@cache
def label_words(name: str) -> frozenset[str]:
    """One of the lists of labels.toml."""
    return frozenset(_label_data()[name])


def event_nouns() -> dict[str, list[str]]:
    """For a noun such as "birth": its verb, that verb as cited, and the role of whose it is."""
    return dict(_label_data()["events"])


def split_identifier(identifier: str) -> str:
    return " ".join(_CAMEL_HUMP.sub(" ", identifier).replace("_", " ").split())


def words_in(identifier: str) -> str:
    """An identifier's words, in lower case but for abbreviations.

    >>> words_in("hasHTTPPort_number")
    'has HTTP port number'
    """
    words = split_identifier(identifier).split()
    return " ".join(map(_cased, words))


def _cased(word: str) -> str:
    plain = word.lower()
    if word[1:].isupper() or plain in words_for("initialisms"):
        return word.upper()
    tags = possible_tags(plain)
    is_name = tags == {"NNP"} and len(word) > 3 and not is_preposition(plain)
    if is_name and _is_an_acronym(plain):
        return word.upper()
    return word.capitalize() if is_name or (tags == {"NNP", "JJ"} and homelands(plain)) else plain


def _is_an_acronym(word: str) -> bool:
    """Whether WordNet has a synonym of which a word is the initials, as "nasa" is."""
    names = (name.split() for sense in wordnet.senses(word, "n") for name in sense.lemmas)
    minor = ("and", "of", "for", "the")
    return any("".join(each[0] for each in name if each not in minor) == word for name in names)


@lru_cache(maxsize=1 << 12)
def head_of(phrase: str) -> str:
    """The lemma of a noun phrase's head: the last word before any preposition."""
    words = phrase.lower().split(" (")[0].split() or [""]
    end = next((i for i, word in enumerate(words) if i and is_preposition(word)), len(words))
    head = words[end - 1]
    return (
        lemma(head, "NNS")
        if "NN" not in possible_tags(head) and "NNS" in possible_tags(head)
        else head
    )


def is_preposition(word: str) -> bool:
    return word in label_words("prepositions") or word in words_for("prepositions")


def is_participle(word: str) -> bool:
    """Whether a word is a past form, and not also a noun or a base form, as "cost" is."""
    tags = possible_tags(word)
    if not tags:
        return word.endswith("ed") and not word.endswith("eed")
    return (
        bool(tags & {"VBN", "VBD"})
        and _frequency(word, "NN") <= _frequency(word, "VBN", "VBD") / 4
        and not {"VB", "NN"} <= tags
    )


def is_adverb(word: str) -> bool:
    return word in words_for("adverbs") or (word.endswith("ly") and possible_tags(word) == {"RB"})


def is_active(verb: str) -> bool:
    """Whether a verb's subject is what a fact is about, when the verb has no object."""
    frames = {frame for sense in wordnet.senses(verb, "v") for frame in sense.frames}
    return verb in words_for("active") or (bool(frames) and not frames & _TRANSITIVE_FRAMES)


def passive(verb: str, rest: str) -> Verbal:
    """A verb's passive, whose participle is in `rest`."""
    return Verbal("be", rest, Tense.PAST if verb in words_for("events") else None)


@lru_cache(maxsize=1 << 12)
def shape_of(label: str) -> Verbal | Nominal:
    """Read a label by the parts of speech of its words.

    >>> for label in ("works for", "owned by", "built by", "died in", "member of", "colour"):
    ...     print(shape_of(label))
    works for
    is owned by
    was built by
    died in
    is a member of
    has colour
    """
    words = label.split() or ["value"]
    first, *rest = words
    if first in ("has", "have") and rest and not _continues_a_verb(rest):
        return Nominal(" ".join(rest[1:] if rest[0] in _ARTICLES and rest[1:] else rest), True)
    if first in words_for("auxiliaries"):
        verb, tense = _FINITE.get(first, (first, None))
        return Verbal(verb, _with_article(rest) if verb == "be" else " ".join(rest), tense)
    adverb, (head, *after) = (first, rest) if rest and is_adverb(first) else ("", words)
    if is_participle(head) and (shape := _past_form(adverb, head, after)):
        return shape
    if present := _present_form(head, after):
        return Verbal(present, " ".join(after), adverb=adverb)
    if not rest and first in table("adjectives"):
        return Verbal("be", f"{first} {table('adjectives')[first]}")
    if is_preposition(words[-1]) or words[-1] == "than" or _opens_a_phrase(words):
        return Verbal("be", _with_article(words))
    return Nominal(" ".join(words))


def converse(shape: Verbal | Nominal) -> Verbal | Nominal | None:
    """The same relation from its object's side, if English has a way to say that.

    >>> [str(converse(shape_of(label))) for label in ("feeds", "built by", "capital", "part of")]
    ['is fed by', 'built', 'is the capital of', 'has part']
    """
    if isinstance(shape, Nominal):
        words = shape.noun.split()
        is_plain = "NN" in possible_tags(words[-1]) and not any(map(is_preposition, words))
        return Verbal("be", _with_article([*words, "of"])) if is_plain else None
    words = shape.rest.split()
    if shape.verb != "be":
        if words or shape.adverb or shape.verb in words_for("auxiliaries") or is_active(shape.verb):
            return None
        return Verbal("be", f"{verb_group(shape.verb, is_passive=True)[1]} by", shape.tense)
    if len(words) == 2 and words[1] == "by" and is_participle(words[0]):
        return Verbal(lemma(words[0], "VBN"), tense=shape.tense)
    if words[1:] and words[-1] == "of" and "NN" in possible_tags(words[-2]):
        if words[-2] != "part" and words[-2] in words_for("bare_relations"):
            return None
        return Nominal(" ".join(word for word in words[:-1] if word not in _ARTICLES), True)
    return None


def _continues_a_verb(words: list[str]) -> bool:
    """Whether the words after "has" are anything but a noun: "has been", "has worked at"."""
    is_perfect = words[0] == "been" or (is_participle(words[0]) and not words[1:])
    return is_perfect or _opens_a_phrase(words) or is_preposition(words[-1])


def _past_form(adverb: str, head: str, after: list[str]) -> Verbal | None:
    verb, tags = lemma(head, "VBN"), possible_tags(head) or {"VBD", "VBN"}
    if head == "found":
        verb = "find"
    if head in table("adjectives") and not (after and is_preposition(after[0])):
        return None
    if after and not any(is_preposition(word) or word in _ARTICLES for word in after):
        return None  # "registered office"
    if after == [table("adjectives").get(head)]:  # "affiliated with" is a state
        return Verbal("be", " ".join(filter(None, [adverb, head, *after])))
    has_object = not after or after[0] in _ARTICLES
    if "VBN" not in tags or (
        "VBD" in tags and "by" not in after and (has_object or is_active(verb))
    ):
        return Verbal(lemma(head, "VBD"), " ".join(after), Tense.PAST, adverb)
    return passive(verb, " ".join(filter(None, [adverb, head, *after])))


def _present_form(head: str, after: list[str]) -> str | None:
    """The verb in "feeds", "works for", "depend on" or "starring"."""
    tags = frozenset() if head.isupper() else possible_tags(head)
    following = after[0] if after else None
    if following == "of" and tags & {"NN", "NNS"}:
        return None
    is_linked = following is not None and is_preposition(after[-1]) and len(after) == 1
    if "VBZ" in tags:
        is_noun = head in words_for("plural_nouns") or (
            bool(after) and (is_participle(after[0]) or after[0] == "per" or _is_mostly_noun(head))
        )
        return lemma(head, "VBZ") if is_linked or "NNS" not in tags or not is_noun else None
    if "VB" in tags and is_linked and "JJ" not in tags and not _is_mostly_noun(head):
        return head
    if "VBG" in tags and not after and "NN" not in tags:
        return lemma(head, "VBG")
    return None


def _opens_a_phrase(words: list[str]) -> bool:
    """Whether a label starts as "in region" does, where "inside diameter" is a noun."""
    return words[0] in ("in", "on", "at", "from", "to", "with", "for")


def _with_article(words: list[str]) -> str:
    """Add the article that "member of" and "same as" lack."""
    text = " ".join(words)
    if words[:1] == ["same"]:
        return f"the {text}"
    if len(words) < 2 or words[-1] != "of" or words[0] in _ARTICLES:
        return text
    head = words[-2]
    is_noun = "NN" in (tags := possible_tags(head) or {"NN"}) and not is_participle(head)
    is_adjective = "JJ" in tags and _frequency(head, "JJ") > _frequency(head, "NN")
    if head in words_for("shared_relations") or words[0] == "sub":
        return indefinite(text)
    if (
        not is_noun
        or is_adjective
        or head in words_for("bare_relations")
        or any(map(is_preposition, words[:-1]))
    ):
        return text
    return f"the {text}"


def _is_mostly_noun(word: str) -> bool:
    return _frequency(word, "NN", "NNS") > _frequency(word, "VB", "VBZ")


def _frequency(word: str, *tags: str) -> int:
    return max((each.frequency for each in readings(word) if each.tag in tags), default=0)
