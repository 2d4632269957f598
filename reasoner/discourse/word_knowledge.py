"""What WordNet says of the words in one problem, as assumptions.

Only pairs of words that both occur are related, and only through senses that are in common use.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import combinations, permutations
from typing import cast

from reasoner.discourse.axioms import assumption, rule
from reasoner.english import animacy, vocabulary
from reasoner.english.meanings import word_class
from reasoner.english.morphology import lemma as lemma_of
from reasoner.english.vocabulary import Word, adjective, degree, word_of
from reasoner.english.wordnet import Link, PartOfSpeech, Sense, senses
from reasoner.evidence import Statement
from reasoner.logic.symbols import contextual, is_contextual
from reasoner.logic.terms import And, Apply, Constant, Term, subterms

_BUILDERS = {"n": vocabulary.noun, "v": vocabulary.verb, "a": adjective, "r": vocabulary.adverb}
_KIND = "word-sense"
_LIVING = ("noun.animal", "noun.plant")  # a sea lion is no lion
_MOST_SENSES = 4
# A sense is usual, or possible, if it is this frequent beside the word's first.
_USUAL, _POSSIBLE = 0.25, 0.08


def word_knowledge(
    used: Collection[Constant],
    wanted: Iterable[Constant],
    formulas: Iterable[Term],
) -> Iterator[Statement[Term]]:
    """Relate the words that are used to those that a proof may want."""
    words, goals, said_together = _words(used), _words(wanted), _said_together(formulas)
    in_context = _words(filter(is_contextual, used))

    def are_said_together(*pair: Word) -> bool:
        return frozenset(_BUILDERS[each.pos](each.lemma) for each in pair) in said_together

    for word in sorted(words):
        for other in sorted(implied_words(word) & (words if word in goals else goals)):
            # "Some streets are roads" shows that the text does not take one for the other.
            if " " in word.lemma or not are_said_together(word, other):
                yield _implication(word, other, False)
                if {word, other} <= in_context:
                    yield _implication(word, other, True)
        for opposite in (Word(lemma, word.pos) for lemma in _opposites(word)):
            is_new = word < opposite or word.lemma not in _opposites(opposite)
            if opposite in words and is_new and not are_said_together(word, opposite):
                yield _exclusion(word, opposite.lemma)
    yield from _derivations(words, goals)
    yield from _scales(words)
    yield from _comparison_classes(words)


def _said_together(formulas: Iterable[Term]) -> set[frozenset[Term]]:
    """The pairs of predicates that some sentence says of one thing, as in "black and white"."""
    pairs: set[frozenset[Term]] = set()
    for conjunction in (
        part for each in formulas for part in subterms(each) if isinstance(part, And)
    ):
        said: defaultdict[tuple[Term, ...], list[Term]] = defaultdict(list)
        for atom in conjunction.operands:
            if isinstance(atom, Apply):
                said[atom.arguments].append(atom.function)
        pairs.update(frozenset(pair) for each in said.values() for pair in combinations(each, 2))
    return pairs


def _words(symbols: Iterable[Constant]) -> set[Word]:
    plain = (Constant(each.name.removesuffix("@"), each.type) for each in symbols)
    words = {word for word in map(word_of, plain) if word}
    return words | {Word(w.lemma.partition(" for ")[0], "a") for w in words if w.pos == "a"}


@cache
def _common_senses(word: Word, share: float = _USUAL) -> tuple[Sense, ...]:
    """The senses that a reader would think of: the first, and any that is nearly as frequent."""
    if word.pos not in _BUILDERS:
        return ()
    found = senses(word.lemma, cast(PartOfSpeech, word.pos))
    # Counts are small, so each sense is given one more than was seen.
    counts = [sense.count(word.lemma) + 1 for sense in found]
    return tuple(
        sense
        for sense, count in zip(found[:_MOST_SENSES], counts, strict=False)
        if count >= share * counts[0] and not sense.related(Link.INSTANCE_HYPERNYM)
    )


@cache
def implied_words(word: Word) -> frozenset[Word]:
    """A word's synonyms and hypernyms, and the parts of those that are phrases."""
    own = _common_senses(word)
    if word.pos == "n":  # a boy is a man only in another sense than the first
        own = tuple(s for s in own if s is own[0] or not _is_grown_up(s) or _is_grown_up(own[0]))
    wider = {*own}.union(*(sense.ancestors() for sense in own))
    wider.update(*(sense.related(Link.ENTAILMENT) for sense in own[:1]))
    if word.pos == "a":  # a satellite implies the head of its cluster: "huge" is "large"
        satellites = (each for each in own[:1] if not each.related(Link.ANTONYM))
        wider.update(*(each.related(Link.SIMILAR_TO) for each in satellites))
    implied = set()
    for sense in wider:
        for lemma in sense.lemmas:
            if sense in _common_senses(Word(lemma, word.pos), _POSSIBLE):
                implied.add(Word(lemma, word.pos))
            if word.pos == "n" and lemma.count(" ") == 1:
                implied.update(
                    _parts(lemma, is_lexical=sense not in own or sense.category in _LIVING)
                )
    # A boy is a "male child", so a child, and so a kid.
    phrases = (lemma.split() for sense in own for lemma in sense.lemmas if " " in lemma)
    heads = {Word(phrase[-1], "n") for phrase in phrases} & implied
    implied.update(Word(lemma, "n") for head in heads for lemma in _synonyms(head))
    # Who rules something out does not rule.
    return frozenset(implied - {word, Word(word.lemma.split()[0], "v")})


def _synonyms(word: Word) -> list[str]:
    """The words whose first sense is this word's first sense."""
    first = _common_senses(word)[:1]
    lemmas = (lemma for sense in first for lemma in sense.lemmas)
    return [lemma for lemma in lemmas if _common_senses(Word(lemma, word.pos))[:1] == first]


def _is_grown_up(sense: Sense) -> bool:
    return any("adult male" in each.lemmas for each in sense.related(Link.HYPERNYM))


def _parts(phrase: str, *, is_lexical: bool) -> list[Word]:
    """What is a "musical instrument" is "musical" and an "instrument"."""
    modifier, head = phrase.split()
    is_headed = any(
        ancestor in senses(head, "n")
        for each in senses(phrase, "n")
        for ancestor in each.ancestors()
    )
    if is_lexical and not is_headed:
        return []
    is_relative = modifier in word_class("relative")
    return [Word(head, "n"), *[Word(modifier, "a")] * (not is_relative)]


@cache
def _opposites(word: Word) -> list[str]:
    """Antonyms that exclude each other. Opposite verbs do not: who buys can also sell."""
    if word.pos == "v":
        return []

    found = (sense.related_words(word.lemma, Link.ANTONYM) for sense in _common_senses(word))
    direct = (Word(lemma, word.pos) for pairs in found for lemma, _ in pairs)
    return sorted({lemma for each in direct for lemma in (each.lemma, *_synonyms(each))})


def _implication(word: Word, wider: Word, in_context: bool) -> Statement[Term]:
    first, second = (_BUILDERS[each.pos](each.lemma) for each in (word, wider))
    sort = ":v" * (word.pos == "v")
    if in_context:
        formula = rule(f"∀p x{sort}. A(p, x) → B(p, x)", A=contextual(first), B=contextual(second))
    else:
        formula = rule(f"∀x{sort}. A(x) → B(x)", A=first, B=second)
    return assumption(formula, f'"{word.lemma}" implies "{wider.lemma}"', _KIND, 0.5)


def _exclusion(word: Word, opposite: str) -> Statement[Term]:
    build = _BUILDERS[word.pos]
    formula = rule("∀x. A(x) → ¬B(x)", A=build(word.lemma), B=build(opposite))
    return assumption(formula, f'"{word.lemma}" rules out "{opposite}"', _KIND, 0.4)


def _derivations(words: set[Word], goals: set[Word]) -> Iterator[Statement[Term]]:
    """Relate words of one root across parts of speech: "human", "closed", "swimmer", "quickly"."""
    roles = {"S": vocabulary.SUBJECT, "O": vocabulary.OBJECT, "T": vocabulary.PRESENT}
    for word in sorted(words):
        noun, verb = Word(word.lemma, "n"), Word(lemma_of(word.lemma, "VBN"), "v")
        if word.pos == "a" and noun in words and _is_one_meaning(word.lemma):
            formula = rule(
                "∀x. N(x) ↔ A(x)", N=vocabulary.noun(word.lemma), A=adjective(word.lemma)
            )
            yield assumption(formula, f'to be "{word.lemma}" is to be a {word.lemma}', _KIND, 0.6)
        if word.pos == "a" and verb in words and verb.lemma != word.lemma and {word, verb} & goals:
            schema = "∀x. A(x) ↔ (∃e:v. V(e) ∧ O(e, x) ∧ T(e))"
            names = {"A": adjective(word.lemma), "V": vocabulary.verb(verb.lemma)}
            formula = rule(schema, O=roles["O"], T=roles["T"], **names)
            yield assumption(formula, f'"{word.lemma}" is a form of "{verb.lemma}"', _KIND, 0.6)
        is_agent = word.pos == "n" and word.lemma.endswith(("er", "or"))
        if is_agent and word in goals and animacy.must_be_person(word.lemma):
            related = (s.related_words(word.lemma, Link.DERIVATION) for s in _common_senses(word))
            for act in sorted({lemma for pairs in related for lemma, s in pairs if s.pos == "v"}):
                if Word(act, "v") in words:
                    names = {"N": vocabulary.noun(word.lemma), "V": vocabulary.verb(act)}
                    formula = rule("∀e:v x. V(e) ∧ S(e, x) → N(x)", S=roles["S"], **names)
                    yield assumption(formula, f'who does "{act}" is a "{word.lemma}"', _KIND, 0.3)


def _is_one_meaning(lemma: str) -> bool:
    """Whether a noun and an adjective that are spelt alike mean alike, as "kind" does not."""
    is_common_adjective = any(sense.count(lemma) for sense in senses(lemma, "a"))
    return animacy.is_animate(lemma) or not is_common_adjective


def _scales(words: set[Word]) -> Iterator[Statement[Term]]:
    """Tie comparatives to their plain adjectives, and to their opposites."""
    for lemma in sorted(word.lemma for word in words if word.pos == "d"):
        opposites = _opposites(Word(lemma, "a"))
        if Word(lemma, "a") in words:
            formula = rule("∀x y. A(x) ∧ D(x) ≤ D(y) → A(y)", A=adjective(lemma), D=degree(lemma))
            yield assumption(
                formula, f"what is as {lemma} as something {lemma} is {lemma}", "scale", 0.9
            )
        for opposite in opposites:
            if Word(opposite, "a") in words:
                formula = rule(
                    "∀x y. A(x) ∧ D(y) ≤ D(x) → A(y)", A=adjective(opposite), D=degree(lemma)
                )
                claim = f"what is no more {lemma} than something {opposite} is {opposite}"
                yield assumption(formula, claim, "scale", 0.8)
            if Word(opposite, "d") in words:
                formula = rule("∀x. plus(D(x), E(x)) = 0", D=degree(lemma), E=degree(opposite))
                yield assumption(formula, f"more {lemma} is less {opposite}", "scale", 0.8)


def _comparison_classes(words: set[Word]) -> Iterator[Statement[Term]]:
    """Relate "small for an elephant" to "small", and to "large for an elephant"."""
    classes = defaultdict(list)
    for word in sorted(words):
        quality, found, kind = word.lemma.partition(" for ")
        if word.pos == "a" and found:
            classes[quality].append(kind)
    for quality, kinds in classes.items():
        # Where things of different kinds are called small, "small" alone has no one standard.
        has_one_standard = all(_are_comparable(*pair) for pair in permutations(kinds, 2))
        for kind in kinds:
            relative = adjective(f"{quality} for {kind}")
            if has_one_standard:
                formula = rule(
                    "∀x. K(x) → (A(x) ↔ B(x))",
                    K=vocabulary.noun(kind),
                    A=relative,
                    B=adjective(quality),
                )
                yield assumption(formula, f'a {quality} {kind} is simply "{quality}"', "scale", 0.7)
            for opposite in _opposites(Word(quality, "a")):
                if kind in classes.get(opposite, ()) and Word(quality, "d") in words:
                    other = adjective(f"{opposite} for {kind}")
                    formula = rule(
                        "∀x y. A(x) ∧ B(y) → D(y) < D(x)", A=relative, B=other, D=degree(quality)
                    )
                    claim = f"a {quality} {kind} is more {quality} than a {opposite} one"
                    yield assumption(formula, claim, "scale", 0.8)
                if kind in classes.get(opposite, ()):
                    yield _exclusion(Word(f"{quality} for {kind}", "a"), f"{opposite} for {kind}")


def _are_comparable(one: str, other: str) -> bool:
    are_synonyms = {*_common_senses(Word(one, "n"))} & {*_common_senses(Word(other, "n"))}
    return bool(are_synonyms) or (animacy.must_be_person(one) and animacy.must_be_person(other))
