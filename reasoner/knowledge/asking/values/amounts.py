"""Questions of measure, such as how much and how tall, answered in the words of the source."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from reasoner.english import meanings
from reasoner.english.vocabulary import degree, word_of
from reasoner.evidence import Answer, Verdict
from reasoner.knowledge.asking.values.search import Search
from reasoner.knowledge.asking.values.written import amounts_in, figure
from reasoner.logic.substitution import constants
from reasoner.logic.terms import And, Apply, Constant, Equals, Exists, Number, Term, subterms

_MOST_PROPOSALS = 12


def how_much(search: Search) -> Answer:
    formula, asked = search.question.formula, search.question.variable
    if asked is None:
        return Answer(Verdict.UNKNOWN)
    measured = {each for fact in search.facts for each in _measured(fact)}
    if found := search.among([each for each in search.things if each in measured], formula):
        unit = meanings.unit(search.question.sought.unit or "")
        return search.answer([each._replace(label=_short(each.label, unit)) for each in found])
    something = Exists((asked,), formula)
    return search.nothing(search.judge(something), something, "how much")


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


def _measured(fact: Term) -> Iterator[Term]:
    match fact:
        case Apply(Constant() as kind, (thing,)):
            if (word := word_of(kind)) and word.lemma.startswith("amount of "):
                yield thing


def _short(label: str, unit: meanings.Unit | None) -> str:
    """Give "40 litres of oil" as "40 litres", or as a bare number of the unit asked for."""
    for written in amounts_in([label]):
        if unit and unit.dimension == written.unit.dimension and not written.is_hedged:
            return figure(written.number * written.unit.size / unit.size)
    return label.partition(" of ")[0]


def _degrees(search: Search, scale: Constant) -> Iterator[Fraction]:
    """The numbers in statements about a scale, first those about what the question names."""
    asked = constants(search.question.formula)
    about = [
        each.content for each in search.premises.statements if scale in constants(each.content)
    ]
    about.sort(key=lambda each: -len(asked & constants(each)))
    numbers = (part.value for each in about for part in subterms(each) if isinstance(part, Number))
    yield from dict.fromkeys(numbers)
