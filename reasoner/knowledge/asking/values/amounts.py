"""Questions of measure, such as how much and how tall, answered in the words of the source."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from fractions import Fraction
from itertools import islice

from reasoner.discourse.formulas import replaced
from reasoner.english import dates, meanings
from reasoner.english.composition.nodes import is_a
from reasoner.english.meanings import DIMENSIONS_OF_TIME
from reasoner.english.vocabulary import OBJECT, SUBJECT, degree, lemma_as, preposition
from reasoner.evidence import Answer, Verdict
from reasoner.knowledge.asking.values.search import Search, Value
from reasoner.knowledge.asking.values.written import amounts_in, figure
from reasoner.logic.substitution import constants
from reasoner.logic.terms import (
    And,
    Apply,
    Constant,
    Equals,
    Exists,
    Number,
    Or,
    Term,
    Variable,
    subterms,
)

_MOST_PROPOSALS = 12
_FOR, _BY = preposition("for"), preposition("by")
_BARE = preposition("at")  # what a phrase with no preposition is given


def how_much(search: Search) -> Answer:
    unit = meanings.unit(search.question.sought.unit or "")
    found = _amounts(search, _wordings(search), [unit.dimension] if unit else None)
    return _answer(search, found or _size_of_a_sum(search) or _sum_settled(search), "how much")


def by_how_much(search: Search) -> Answer:
    """Only of a change: who raised a price by $5 did not raise $5."""
    used = constants(search.question.formula)
    is_change = _has_verb(used, "rising") or (OBJECT in used and _has_verb(used, "varying"))
    return _answer(search, _amounts(search, _wordings(search)) if is_change else [], "how much")


def what_share(search: Search) -> Answer:
    return _answer(search, _amounts(search, _wordings(search), ["share"]), "how much")


def how_much_time(search: Search) -> Answer:
    return _answer(search, _amounts(search, _wordings(search), DIMENSIONS_OF_TIME), "how long")


def how_far(search: Search) -> Answer:
    """The question has been put as if the distance were the verb's object."""
    formula, unit = search.question.formula, meanings.unit(search.question.sought.unit or "mile")
    if not unit or unit.dimension != "length":
        return Answer(Verdict.UNKNOWN)
    links = (OBJECT, _FOR, _BARE)
    wordings = [w for link in links for w in _relinked(formula, OBJECT, link, search.asked)]
    return _answer(search, _amounts(search, wordings, ["length"]), "how far")


def stated_lengths(search: Search, event: Term, saying: Callable[[Term], Term]) -> list[Value]:
    """The time in "closed it for a day", "delayed it by a day" or "waited a day".

    None of these need be how long the event itself took, so its endpoints do not show them.
    """
    used = constants(search.question.formula)
    links = [_FOR, _BY] if _has_verb(used, "rescheduling") else [_FOR]
    if _has_verb(used, "taking_a_length"):
        links += [OBJECT, _BARE]
    return _amounts(
        search, [saying(link(event, search.asked)) for link in links], DIMENSIONS_OF_TIME
    )


def to_what_degree(search: Search) -> Answer:
    """The question has been put as "what is it?"."""
    formula, asked = search.question.formula, search.question.variable
    adjective = search.question.sought.word or ""
    if asked is None:
        return Answer(Verdict.UNKNOWN)
    scale, dimension = degree(adjective), meanings.table("measured")[adjective]
    for number in islice(_degrees(search, scale), _MOST_PROPOSALS):
        claim = Exists((asked,), And((formula, Equals(scale(asked), Number(number)))))
        if value := search.prove("", claim):
            written = (
                each.words
                for each in amounts_in(value.sentences)
                if each.unit.dimension == dimension and each.number * each.unit.size == number
            )
            is_in_years = dimension == "months" and number % 12 == 0
            label = figure(number / 12) if is_in_years else next(written, figure(number))
            return search.answer([value._replace(label=label)], complete=True)
    return Answer(Verdict.UNDECIDED if search.ran_out else Verdict.UNKNOWN)


def measured(search: Search, dimensions: Sequence[str] | None = None) -> set[Term]:
    """The individuals that are amounts, such as "three hours"."""
    return {each for fact in search.facts for each in _measured(fact, dimensions)}


def _answer(search: Search, found: list[Value], lacking: str) -> Answer:
    if found:
        return search.answer(found)
    if search.question.variable is None:
        return Answer(Verdict.UNKNOWN)
    something = Exists((search.asked,), search.question.formula)
    return search.nothing(search.judge(something), something, lacking)


def _has_verb(used: Collection[Constant], kind: str) -> bool:
    return any(lemma_as(each, "v") in meanings.word_class(kind) for each in used)


def _wordings(search: Search) -> list[Term]:
    """The question's formula, and the same if its passive's "by what" is about no agent."""
    formula, asked = search.question.formula, search.question.variable
    is_passive = bool(search.question.readings[0].tree.root.first("passive"))
    return [formula, *(_relinked(formula, SUBJECT, _BY, asked) if asked and is_passive else ())]


def _relinked(formula: Term, old: Constant, new: Constant, asked: Term) -> Iterator[Term]:
    for part in subterms(formula):
        if isinstance(part, Apply) and part.function == old and part.arguments[1] == asked:
            yield replaced(formula, part, new(*part.arguments))


def _amounts(
    search: Search, wordings: Sequence[Term], dimensions: Sequence[str] | None = None
) -> list[Value]:
    """The amounts that answer the first of these wordings to have any."""
    amounts = measured(search, dimensions) if search.question.variable else ()
    candidates = [each for each in search.things if each in amounts]
    unit = meanings.unit(search.question.sought.unit or "")
    for formula in wordings:
        found = search.among(candidates, formula)
        if _BARE in constants(formula) - constants(search.question.formula):
            found = [each for each in found if not _is_a_level(each)]
        if found:
            return [each._replace(label=_short(each.label, unit)) for each in found]
    return []


def _is_a_level(value: Value) -> bool:
    """Whether it is like "flew at 900 metres", which has the same formula as "flew 900 metres"."""
    words = value.label.lower()
    sentences = [each.lower() for each in value.sentences]
    return not any(words in each for each in sentences) or any(
        f"at {words}" in each for each in sentences
    )


def _size_of_a_sum(search: Search) -> list[Value]:
    """Answer "How much was the grant?" from "a grant of $500"."""
    formula, asked = search.question.formula, search.question.variable
    root = search.question.readings[0].tree.root
    if not asked or not root.first("cop") or not is_a(root, "sums"):
        return []
    equations = (e for e in subterms(formula) if isinstance(e, Equals) and e.left == asked)
    sizes = [replaced(formula, each, preposition("of")(each.right, asked)) for each in equations]
    return _amounts(search, sizes)


def _sum_settled(search: Search) -> list[Value]:
    """Answer "How much did Bo pay?" from "paid a fine of $500"."""
    formula, asked = search.question.formula, search.question.variable
    if not asked or not _has_verb(constants(formula), "settling"):
        return []
    kinds = (fact.function for fact in search.facts if isinstance(fact, Apply))
    sums = [k for k in dict.fromkeys(kinds) if lemma_as(k, "n") in meanings.word_class("sums")]
    it = Variable("sum")
    sized = And((Or(tuple(kind(it) for kind in sums)), preposition("of")(it, asked)))
    objects = (e for e in subterms(formula) if isinstance(e, Apply) and e.function == OBJECT)
    wordings = [
        replaced(formula, each, Exists((it,), And((OBJECT(each.arguments[0], it), sized))))
        for each in objects
        if sums and each.arguments[1] == asked
    ]
    return _amounts(search, wordings)


def _measured(fact: Term, dimensions: Sequence[str] | None) -> Iterator[Term]:
    match fact:
        case Apply(Constant() as kind, (thing,)):
            _, is_amount, dimension = (lemma_as(kind, "n") or "").partition("amount of ")
            if is_amount and (dimensions is None or dimension in dimensions):
                yield thing


def _short(label: str, unit: meanings.Unit | None) -> str:
    """Give "40 litres of oil" as "40 litres", or as a bare number of the unit asked for."""
    for written in amounts_in([label]):
        is_whole = label.lower().startswith(written.words) and not written.is_hedged
        if unit and unit.dimension == written.unit.dimension and is_whole:
            return figure(written.number * written.unit.size / unit.size)
    amount, _, time = label.partition(" in ")
    return (amount if dates.period(time) else label).partition(" of ")[0]


def _degrees(search: Search, scale: Constant) -> Iterator[Fraction]:
    """The numbers in statements about a scale, first those about what the question names."""
    asked = constants(search.question.formula)
    about = [
        each.content for each in search.premises.statements if scale in constants(each.content)
    ]
    about.sort(key=lambda each: -len(asked & constants(each)))
    numbers = (part.value for each in about for part in subterms(each) if isinstance(part, Number))
    yield from dict.fromkeys(numbers)
