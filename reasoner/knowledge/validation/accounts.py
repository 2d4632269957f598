"""What several texts have in common, and where they then disagree, with no question asked."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from reasoner import prover
from reasoner.citations import conflict_message
from reasoner.discourse import Individual
from reasoner.discourse.accounts import likely_matches
from reasoner.discourse.background import background
from reasoner.discourse.formulas import constants_in
from reasoner.discourse.reference.identity import aliases
from reasoner.english import dates
from reasoner.evidence import Finding, Proof, Severity, Source, Statement
from reasoner.knowledge.accounts import chronology, is_held, is_rough
from reasoner.knowledge.contents import Contents
from reasoner.knowledge.premises import Premises
from reasoner.logic.substitution import constants
from reasoner.logic.terms import TRUE, Constant, Term
from reasoner.logic.types import EVENT

Statements = Sequence[Statement[Term]]

_MOST_TOGETHER = 150
"""Likely matches are sought among so many statements at a time."""
_MOST_SHARING = 20
"""What more texts than this speak of is no sign that two of them tell of one incident."""
_MOST_PARTNERS = 3


def compare(contents: Contents) -> Iterator[Finding]:
    """Report what was matched across texts, and each contradiction that then appears."""
    premises = contents.premises(strict=False, whole=False)
    firm = [each for each in premises.statements if not is_rough(each)]
    found = _conflicts(firm, contents.budget)
    likely: list[Statement[Term]] = []
    for part in _parts(firm, premises):
        guesses = _guesses(part, premises)
        likely += guesses
        for conflict in _conflicts([*part, *guesses], contents.budget) if guesses else ():
            told = _sentences(conflict)
            is_new = not any(_sentences(each) <= told for each in found)
            if is_new and len({each.file for each in told}) > 1:
                found.append(conflict)
    for conflict in found:
        cited = [premises.cite(statement) for statement in conflict]
        said = dict.fromkeys(each.claim.rstrip(".") for each in _stated(cited))
        assumed = [f"{each.claim} [{each.id}]" for each in Proof(cited).assumptions]
        message = f"{conflict_message(said)}. Assuming: {'; '.join(assumed)}"
        yield Finding.from_conflict("logic/contradiction", message, cited)
    yield _summary(contents, premises.statements, likely)


def _conflicts(statements: Statements, budget: int) -> list[Statements]:
    found = prover.disputes(statements, is_held, budget=budget)
    if not found and len(ordering := chronology(statements)) < len(statements):
        found = prover.disputes(ordering, is_held, budget=budget)
    return [*found]


def _stated(conflict: Statements) -> list[Statement[Term]]:
    """Its statements, and those that its guesses rest on."""
    parts = (part for each in conflict for part in (each.support() if each.is_assumed else [each]))
    return [each for each in parts if not each.is_assumed]


def _sentences(conflict: Statements) -> set[Source]:
    return {each.source for each in _stated(conflict) if each.source}


def _guesses(statements: Statements, premises: Premises) -> list[Statement[Term]]:
    """What `ask` would suppose, if it were asked about all that the texts say."""
    things, known = _things(statements, premises), {each.content for each in statements}
    told = [each for each in statements if each.source]
    usual = [each for each in background(told, things, TRUE) if each.content not in known]
    found = [*usual, *likely_matches(None, [*statements, *usual], things)]
    return premises.corrections.applied(found) if premises.corrections else found


def _things(statements: Statements, premises: Premises) -> list[Individual]:
    used = sorted(constants_in(each.content for each in statements), key=lambda each: each.name)
    return [premises.individuals[each] for each in used if each in premises.individuals]


def _parts(statements: Statements, premises: Premises) -> Iterator[Statements]:
    """All of a few short texts. Of more, each with those that it shares most with, in pairs."""
    told: defaultdict[str, list[Statement[Term]]] = defaultdict(list)
    bearing: defaultdict[Constant, list[Statement[Term]]] = defaultdict(list)
    for each in statements:
        if each.source and not each.is_assumed:
            told[each.source.file].append(each)
        else:
            for thing in constants(each.content) & premises.individuals.keys():
                bearing[thing].append(each)
    if sum(map(len, told.values())) <= _MOST_TOGETHER:
        yield statements
        return
    for one, other in _pairs(told, premises):
        if len(part := [*told[one], *told[other]]) <= _MOST_TOGETHER:
            own = dict.fromkeys(each.constant for each in _things(part, premises))
            near = dict.fromkeys(e for thing in own for e in bearing[thing][:_MOST_TOGETHER])
            yield [
                *part,
                *(e for e in near if all(t.constant in own for t in _things([e], premises))),
            ]


def _pairs(told: dict[str, list[Statement[Term]]], premises: Premises) -> list[tuple[str, str]]:
    files: defaultdict[Constant, dict[str, None]] = defaultdict(dict)
    for file, statements in told.items():
        for each in _things(statements, premises):
            files[premises.representative(each.constant)][file] = None
    shared: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for sharing in (each for each in files.values() if len(each) <= _MOST_SHARING):
        for one, other in combinations(sharing, 2):
            shared[one][other] += 1
            shared[other][one] += 1
    best = ((one, e) for one in shared for e, _ in shared[one].most_common(_MOST_PARTNERS))
    return sorted({(min(pair), max(pair)) for pair in best})


def _summary(contents: Contents, statements: Statements, likely: Statements) -> Finding:
    sure = _shared(contents, statements)
    message = f"matched {_counted(sure)} across {len(contents.texts):,} texts"
    matched = set[Constant]().union(*sure)
    guessed = _shared(contents, [*statements, *likely]) if likely else []
    if more := [each for each in guessed if matched.isdisjoint(each)]:
        message += f", and tried likely matches for {_counted(more)} besides"
    return Finding.at(Source(contents.texts[0].file), "text/matched", Severity.INFO, message)


def _counted(shared: Sequence[set[Constant]]) -> str:
    events = sum(any(form.type is EVENT for form in each) for each in shared)
    counts = (len(shared) - events, "thing"), (events, "event")
    return " and ".join(f"{n:,} {kind}{'s' * (n != 1)}" for n, kind in counts)


def _shared(contents: Contents, statements: Statements) -> list[set[Constant]]:
    """The forms of each event, and each thing but a date, that more than one text speaks of."""
    same = aliases(statements, lambda _: 0)
    files: defaultdict[Constant, set[str]] = defaultdict(set)
    forms: defaultdict[Constant, set[Constant]] = defaultdict(set)
    for text in contents.texts:
        for each in text.document.individuals:
            if not (each.is_name and dates.period(each.label)):
                one = same[each.constant].representative if each.constant in same else each.constant
                files[one].add(text.file)
                forms[one].add(each.constant)
    return [forms[each] for each, where in files.items() if len(where) > 1]
