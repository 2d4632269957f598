"""What one word implies, by the senses that WordNet finds in common use."""

from __future__ import annotations

from functools import cache
from typing import cast

from reasoner.discourse.words.tables import data, listed_with
from reasoner.english.meanings import word_class
from reasoner.english.tables import listed
from reasoner.english.vocabulary import Word
from reasoner.english.words.gazetteer import office_not_held
from reasoner.english.words.wordnet import Link, PartOfSpeech, Sense, senses

_LIVING = ("noun.animal", "noun.plant")  # a sea lion is no lion
_PHYSICAL = ("verb.contact", "verb.motion", "verb.consumption", "verb.perception")
_MOST_SENSES, _MOST_RARE_SENSES = 4, 8
_MOST_TRUE_SYNONYMS = 6
# A sense is usual, or possible, if it is this frequent beside the word's first.
USUAL, POSSIBLE = 0.25, 0.08


@cache
def all_senses(word: Word) -> tuple[Sense, ...]:
    """A word's senses as a common word, without those that today's reader would not think of."""
    if word.pos not in ("n", "v", "a", "r"):
        return ()
    pos = cast(PartOfSpeech, word.pos)
    dated = {each.lemma for each in listed_with(word, "dated")}
    return tuple(
        sense
        for sense in senses(word.lemma, pos) or senses(word.lemma.replace(" ", "-"), pos)
        if not sense.related(Link.INSTANCE_HYPERNYM)
        if not dated
        or all(dated.isdisjoint(s.lemmas) for s in (sense, *sense.related(Link.HYPERNYM)))
    )


@cache
def common_senses(word: Word, share: float = USUAL) -> tuple[Sense, ...]:
    """The senses that a reader would think of: the first, and any that is nearly as frequent."""
    found = all_senses(word)[:_MOST_SENSES]
    # Counts are small, so each sense is given one more than was seen.
    counts = [sense.count(word.lemma) + 1 for sense in found]
    return tuple(s for s, count in zip(found, counts, strict=True) if count >= share * counts[0])


@cache
def implied_words(word: Word) -> frozenset[Word]:
    """A word's synonyms and hypernyms, and the parts of those that are phrases."""
    implied = _by_senses(word)
    given = listed_with(word, "implies")
    if word.pos == "v" and " " in word.lemma:
        base = Word(word.lemma.split()[0], "v")
        implied.discard(base)  # who rules something out does not rule
        if _is_literal(word, base):
            implied |= {base, *listed_with(base, "implies")}
    if word.pos == "n":
        implied.update(*map(_by_senses, given))
    return frozenset((implied | given) - {word} - _not_held(word))


def _not_held(word: Word) -> set[Word]:
    """WordNet files a vice president under "president"."""
    office = office_not_held(word.lemma) if word.pos == "n" else None
    offices = {Word(office, "n"), *synonyms(Word(office, "n"))} if office else set()
    return offices | listed_with(word, "not_implied")


def _by_senses(word: Word) -> set[Word]:
    own = _of_one_age(common_senses(word))
    wider = {*own}.union(*(sense.ancestors() for sense in own))
    wider.update(*(sense.related(Link.ENTAILMENT) for sense in own[:1]))
    if word.pos == "a":  # a satellite implies the head of its cluster: "huge" is "large"
        satellites = (each for each in own[:1] if not each.related(Link.ANTONYM))
        wider.update(*(each.related(Link.SIMILAR_TO) for each in satellites))
    implied = set()
    for sense in wider:
        for lemma in (each.replace("-", " ") for each in sense.lemmas):
            if sense in common_senses(Word(lemma, word.pos), POSSIBLE) and not _is_shade(
                lemma, sense
            ):
                implied.add(Word(lemma, word.pos))
            if word.pos == "n" and lemma.count(" ") == 1:
                is_lexical = sense not in own or sense.category in _LIVING
                implied.update(_parts(lemma, is_lexical=is_lexical))
    # A boy is a "male child", so a child, and so a kid.
    phrases = (lemma.split() for sense in own for lemma in sense.lemmas if " " in lemma)
    heads = {Word(phrase[-1], "n") for phrase in phrases} & implied
    implied.update(*map(synonyms, heads))
    if word.pos == "r":  # "cautiously" is "carefully" because "cautious" is "careful"
        qualities = linked(word, Link.PERTAINYM, "a")
        wider_qualities = (other for each in qualities for other in implied_words(each))
        implied.update(map(adverb_of, wider_qualities))
    return implied


@cache
def suggested_words(word: Word) -> frozenset[Word]:
    """A word's synonyms and nearest hypernyms in its rarer senses, or in theirs."""
    # A sense from another field is another word: the stock that one owns is no broth.
    fields = {sense.category for sense in common_senses(word)}
    rare = _of_one_age(all_senses(word)[:_MOST_RARE_SENSES])
    own = [sense for sense in rare if sense.category in fields]
    wider = {*own}.union(*(sense.related(Link.HYPERNYM) for sense in own))
    if word.pos == "n":
        wider.update(*(sense.ancestors() for sense in own[:1]))
    found = ((Word(lemma, word.pos), sense) for sense in wider for lemma in sense.lemmas)
    known = {
        each
        for each, sense in found
        if sense in all_senses(each)[:_MOST_RARE_SENSES] and not _is_shade(each.lemma, sense)
    }
    return frozenset(
        each for each in known - _not_held(word) if each.lemma not in word.lemma.split()
    )


def _is_shade(lemma: str, sense: Sense) -> bool:
    """Whether an adjective is one of the many finer words that WordNet files under "red"."""
    return (
        sense.pos == "a" and lemma in sense.lemmas[1:] and len(sense.lemmas) > _MOST_TRUE_SYNONYMS
    )


def _is_literal(phrasal: Word, base: Word) -> bool:
    """Whether a verb keeps its meaning before a particle, as in "chop up" but not "give up"."""
    kinds = {sense.category for sense in common_senses(base)[:1]}.intersection(_PHYSICAL)
    own = common_senses(phrasal)
    is_light = base.lemma in listed(data("paraphrases/classes")["classes"]["IDIOMATIC"])
    return bool(kinds) and not is_light and (not own or own[0].category in kinds)


def synonyms(word: Word) -> set[Word]:
    """The words whose first sense is this word's first sense."""
    first = common_senses(word)[:1]
    others = (Word(lemma, word.pos) for sense in first for lemma in sense.lemmas)
    return {other for other in others if common_senses(other)[:1] == first}


def linked(word: Word, link: Link, pos: str, share: float = USUAL) -> set[Word]:
    """The words of one part of speech that a link leads to from a word's common senses."""
    found = (sense.related_words(word.lemma, link) for sense in common_senses(word, share))
    return {Word(lemma, pos) for pairs in found for lemma, sense in pairs if sense.pos == pos}


def adverb_of(adjective: Word) -> Word:
    lemma = adjective.lemma
    for ending, adverbial in (("y", "ily"), ("ic", "ically"), ("le", "ly"), ("ll", "lly")):
        if lemma.endswith(ending):
            return Word(lemma.removesuffix(ending) + adverbial, "r")
    return Word(f"{lemma}ly", "r")


def is_adjective(lemma: str) -> bool:
    """Whether a word is in real use as an adjective, as the numeral "cd" is not."""
    found = senses(lemma, "a")
    return any(sense.count(lemma) or sense.category == "adj.pert" for sense in found)


def _of_one_age(own: tuple[Sense, ...]) -> tuple[Sense, ...]:
    """A boy is a man only in another sense than the first."""
    return tuple(each for each in own if not _is_grown_up(each) or _is_grown_up(own[0]))


def _is_grown_up(sense: Sense) -> bool:
    return any("adult male" in each.lemmas for each in sense.related(Link.HYPERNYM))


def _parts(phrase: str, *, is_lexical: bool) -> list[Word]:
    """What is a "musical instrument" is "musical" and an "instrument"."""
    modifier, head = phrase.split()
    is_headed = any(
        ancestor in senses(head, "n")
        for each in senses(phrase, "n")
        for ancestor in (each, *each.ancestors())
    )
    if is_lexical and not is_headed:
        return []
    is_quality = modifier not in word_class("relative") and (
        is_adjective(modifier) or modifier.endswith(("ed", "ing", "ble"))
    )
    return [Word(head, "n"), *[Word(modifier, "a")] * is_quality]
