"""What the lines of a lexicon say, in logic."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from reasoner.discourse import Question
from reasoner.discourse.background import background
from reasoner.english.vocabulary import (
    OBJECT,
    PAST,
    PRESENT,
    SUBJECT,
    TENSES,
    adjective,
    adverb,
    noun,
    preposition,
    verb,
    word_of,
)
from reasoner.english.words.morphology import inflect
from reasoner.evidence import Standing, Statement
from reasoner.formats.lexicon import VERBAL, Category, Entry, Lexeme, Relation
from reasoner.knowledge.words.lexicon import Lexicon
from reasoner.knowledge.words.mentions import predications
from reasoner.knowledge.words.standins import said_of_someone
from reasoner.logic.substitution import constants, free_variables
from reasoner.logic.symbols import SYMBOLS, contextual, is_contextual, without_context
from reasoner.logic.terms import (
    Apply,
    Constant,
    Equals,
    Exists,
    ForAll,
    Implies,
    Not,
    Term,
    Variable,
    conjoin,
    map_children,
)
from reasoner.logic.types import EVENT

LEXICON = "the lexicon"
GLOSSARY = "the glossary"
WORD_SENSE = "word-sense"

_X, _Y, _CONTEXT = Variable("x"), Variable("y"), Variable("p")
_E, _F = Variable("e", EVENT), Variable("f", EVENT)
_OF = preposition("of")
_SIGNS = {Relation.SAME: "means", Relation.KIND: "implies", Relation.EXCLUDES: "rules out"}


def sentences_of(question: Question) -> list[Statement[Term]]:
    """What the texts themselves state."""
    stated = (each for each in question.statements if each.standing is Standing.STATED)
    return [each for each in stated if each.rule not in (LEXICON, GLOSSARY)]


def inform(question: Question, lexicon: Lexicon, *, has_graph: bool) -> Question:
    """Add the lines that matter, in place of any guess about the words that they relate."""
    stated = sentences_of(question)
    formulas = [question.formula, *(each.content for each in stated)]
    # A graph may have instances of a narrower word that no sentence uses.
    entries = lexicon.bearing_on(_lemmas(conjoin(formulas)), or_narrower=has_graph)
    usage = _Usage.of(formulas, entries)
    lines = [
        Statement(rule, _wording_of(entry), entry.source, rule=LEXICON)
        for entry in entries
        for rule in _rules_for(entry, usage)
    ]
    guesses = guesses_beyond(lines, question, WORD_SENSE)
    related = {frozenset((each.first.lemma, each.second.lemma)) for each in entries}
    kept = (
        each
        for each in dict.fromkeys([*question.statements, *guesses])
        if each.standing is not Standing.ASSUMED or _lemmas(each.content) not in related
    )
    return replace(question, statements=(*kept, *lines))


def guesses_beyond(
    lines: Sequence[Statement[Term]], question: Question, *kinds: str
) -> list[Statement[Term]]:
    """The guesses of some kinds that only these lines give rise to."""
    if not lines:
        return []
    stated, known = sentences_of(question), set(question.statements)
    wider = background([*stated, *lines], question.individuals, question.formula)
    new = [each for each in wider if each.rule in kinds and each not in known]
    if not new:
        return []
    # A guess that the texts alone suggest, and that the question lacks, was dropped on purpose.
    dropped = set(background(stated, question.individuals, question.formula))
    return [each for each in new if each not in dropped]


def _lemmas(formula: Term) -> frozenset[str]:
    words = (word_of(without_context(each)) for each in constants(formula))
    return frozenset(word.lemma for word in words if word)


class _Usage(NamedTuple):
    """How one problem uses its words, which decides the forms of a line that it needs."""

    predicates: frozenset[Constant]
    has_contexts: bool
    roles: tuple[Constant, ...]
    """Whether the lexicon's verbs come with a subject, an object or both."""

    @classmethod
    def of(cls, formulas: Sequence[Term], entries: Sequence[Entry]) -> _Usage:
        used = constants(conjoin(formulas))
        verbs = {verb(each.lemma) for entry in entries for each in (entry.first, entry.second)}
        atoms = [atom for formula in formulas for atom, _ in predications(formula)]
        events = {atom.arguments[0] for atom in atoms if atom.function in verbs}
        roles = {atom.function for atom in atoms if atom.arguments[0] in events}
        return cls(
            frozenset(map(without_context, used)),
            any(map(is_contextual, used)),
            tuple(each for each in (SUBJECT, OBJECT) if each in roles) or (SUBJECT, OBJECT),
        )


def _wording_of(entry: Entry) -> str:
    return f'"{_phrase(entry.first)}" {_SIGNS[entry.relation]} "{_phrase(entry.second)}"'


def _rules_for(entry: Entry, usage: _Usage) -> Iterator[Term]:
    """The formulas that an entry states, of the world and of whatever is said or believed."""
    if entry.relation is Relation.EXCLUDES and _are(entry, Category.VERB):
        rules = list(_opposite_verbs(entry, usage))
    else:
        rules = [rule for pair in _pairs(entry, usage) for rule in _relate(entry.relation, *pair)]
    for rule in dict.fromkeys(rules):
        yield rule
        if usage.has_contexts:
            yield in_any_context(rule)


def _phrase(lexeme: Lexeme) -> str:
    head, *particles = lexeme.lemma.split()
    if lexeme.category is Category.SUBJECT:
        return " ".join(["one that", inflect(head, "VBD" if lexeme.is_past else "VBZ"), *particles])
    if lexeme.category is Category.OBJECT:
        passive = "one that was" if lexeme.is_past else "one that is"
        return " ".join([passive, inflect(head, "VBN"), *particles])
    return lexeme.lemma


def _are(entry: Entry, category: Category) -> bool:
    return entry.first.category is entry.second.category is category


def _pairs(entry: Entry, usage: _Usage) -> Iterator[tuple[Term, Term]]:
    """The ways of saying the first word of x, each with a way of saying the second."""
    first, second = entry.first, entry.second
    if _are(entry, Category.VERB):
        yield verb(first.lemma)(_E), verb(second.lemma)(_E)
        return
    yield from product(forms(first), forms(second))
    is_derivation = (first.category in VERBAL) != (second.category in VERBAL)
    if is_derivation and _OF in usage.predicates:
        yield from product(_forms_with_of(first), _forms_with_of(second))
    if _are(entry, Category.ADJECTIVE) and entry.relation is not Relation.EXCLUDES:
        states = verb(f"be {first.lemma}"), verb(f"be {second.lemma}")
        if usage.predicates.intersection(states):
            yield states[0](_E), states[1](_E)
    if _are(entry, Category.ADJECTIVE):
        for kind in _comparison_classes(usage):
            yield from product(*(_as_read(f"{each.lemma} {kind}") for each in (first, second)))


def _comparison_classes(usage: _Usage) -> list[str]:
    """The nouns in predicates such as "tall for farmer"."""
    adjectives = (word for word in map(word_of, usage.predicates) if word and word.pos == "a")
    return sorted({word.lemma.partition(" for ")[2] for word in adjectives} - {""})


def forms(lexeme: Lexeme) -> list[Term]:
    match lexeme.category:
        case Category.NOUN if not lexeme.lemma.isalnum():
            # A text's "solid state drive" may be read as one compound, or with an adjective.
            words = lexeme.lemma.split()
            tails = (noun(" ".join(words[start:]))(_X) for start in range(len(words)))
            is_compound = "of" not in words
            return [*_as_read(lexeme.lemma), *[conjoin(tails)] * is_compound]
        case Category.NOUN:
            return [noun(lexeme.lemma)(_X)]
        case Category.ADJECTIVE:
            return [adjective(lexeme.lemma)(_X)]
        case Category.ADVERB:
            return [adverb(lexeme.lemma)(_X)]
    return [Exists((_E,), _event(lexeme))]


def _forms_with_of(lexeme: Lexeme) -> list[Term]:
    """The owner of y owns y, the employee of y is employed by y, and the sale of y sells y."""
    if lexeme.category not in VERBAL:
        return [conjoin([form, _OF(_X, _Y)]) for form in forms(lexeme)]
    role = SUBJECT if lexeme.category is Category.OBJECT else OBJECT
    return [Exists((_E,), conjoin([_event(lexeme), role(_E, _Y)]))]


def _event(lexeme: Lexeme) -> Term:
    """That x is an event of a verb, or takes part in one."""
    happens = verb(lexeme.lemma)(_E)
    if lexeme.category is Category.VERB:
        return conjoin([happens, Equals(_E, _X), *[PAST(_E)] * lexeme.is_past])
    role = SUBJECT if lexeme.category is Category.SUBJECT else OBJECT
    return conjoin([happens, role(_E, _X), (PAST if lexeme.is_past else PRESENT)(_E)])


def _as_read(phrase: str) -> tuple[Term, ...]:
    """What the grammar takes a noun phrase to say of x, if it can read it."""
    said = said_of_someone(f"is a {phrase}")
    return (said.formula,) if said and said.is_whole else ()


def _relate(relation: Relation, first: Term, second: Term) -> Iterator[Term]:
    yield _implication(first, Not(second) if relation is Relation.EXCLUDES else second)
    if relation is Relation.SAME:
        yield _implication(second, first)


def _implication(condition: Term, conclusion: Term) -> Term:
    bound = sorted(free_variables(condition), key=lambda each: each.name)
    if isinstance(condition, Exists) and not isinstance(conclusion, Exists | Not):
        bound, condition = [*bound, *condition.variables], condition.body
    return ForAll(tuple(bound), Implies(condition, conclusion))


def _opposite_verbs(entry: Entry, usage: _Usage) -> Iterator[Term]:
    """The same participants do not do both, in one tense."""

    def happening(lexeme: Lexeme, event: Variable, tense: Constant) -> Term:
        roles = (role(event, each) for role, each in zip(usage.roles, (_X, _Y), strict=False))
        return conjoin([verb(lexeme.lemma)(event), *roles, tense(event)])

    for tense in filter(usage.predicates.__contains__, TENSES):
        first = Exists((_E,), happening(entry.first, _E, tense))
        yield _implication(first, Not(Exists((_F,), happening(entry.second, _F, tense))))


def in_any_context(rule: Term) -> Term:
    return ForAll((_CONTEXT,), _in_context(rule))


def _in_context(term: Term) -> Term:
    match term:
        case Apply(Constant() as predicate, arguments) if predicate.name not in SYMBOLS:
            if is_contextual(predicate):
                return term
            return contextual(predicate)(_CONTEXT, *map(_in_context, arguments))
    return map_children(term, _in_context)
