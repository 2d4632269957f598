"""Questions of number: the most that can be proved, and whether there could be more."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from reasoner.discourse.formulas import simplified
from reasoner.discourse.sets.sizes import group_sizes
from reasoner.english.vocabulary import SUBJECT, TENSES
from reasoner.evidence import Answer, Verdict
from reasoner.knowledge.asking.values.search import MOST_DISPUTED, Search, Value
from reasoner.knowledge.asking.values.times import timed
from reasoner.logic.substitution import constants, substitute
from reasoner.logic.symbols import AT_MOST, MEMBER
from reasoner.logic.terms import (
    TRUE,
    And,
    Count,
    Equals,
    Exists,
    ForAll,
    Implies,
    Not,
    Number,
    Term,
    Variable,
    subterms,
)
from reasoner.prover import Judgement
from reasoner.prover.formulas import has_count

_MOST_LIMITS = 3


def how_many(search: Search) -> Answer:
    formula, asked = search.question.formula, search.question.variable
    if asked is None:
        return Answer(Verdict.UNKNOWN)
    some, total = Exists((asked,), formula), Count(asked, formula)
    there_are = search.judge(some)
    if there_are.verdict is Verdict.NO:
        return _none(search, some, there_are)

    sizes, individuals = group_sizes(search.facts), search.premises.individuals
    member = Variable("member")
    all_are = ForAll(
        (member,), Implies(MEMBER(member, asked), substitute(formula, {asked: member}))
    )
    groups = search.among([each for each in search.things if individuals[each].is_group], all_are)
    sized = [(sizes[each.thing], each) for each in groups if each.thing in sizes]
    if groups and not sized:
        return Answer(Verdict.UNKNOWN, f'the source says only "{groups[0].label}"')
    singles = search.among([e for e in search.things if not individuals[e].is_group], formula)

    if rivals := _rival_counts(search, sized):
        return search.answer(rivals)
    least, best = 0, None
    if sized:
        least, group = max(sized, key=lambda pair: pair[0])
        best = _of_size(search, least, group)
    stated = [int(p.value) for each in there_are.support for p in _numbers(each.content)]
    ceiling = max([sum(size for size, _ in sized) + len(singles), *(stated if not sized else ())])
    while least < ceiling:  # groups and individuals add up only where they are known to differ
        trial = (
            least + 1 if best is None or least == _largest(sized) else (least + ceiling + 1) // 2
        )
        if value := search.prove(str(trial), AT_MOST(_number(trial), total)):
            least, best = trial, value
        else:
            ceiling = trial - 1
    if best is None or not (sized or singles or least > 1):
        return search.nothing(there_are, some, "how many")
    larger = sorted({size for size in sizes.values() if size > least})
    answer = _with_limits(search, best, total, larger[:_MOST_LIMITS])
    if answer.reason and len(sized) > 1 and least < sum(size for size, _ in sized):
        labels = " and ".join(f'"{each.label}"' for _, each in sized[:_MOST_LIMITS])
        return replace(answer, reason=f"{answer.reason}; {labels} may overlap")
    return answer


def _of_size(search: Search, size: int, group: Value) -> Value | None:
    assert group.thing
    member = Variable("member")
    count = Equals(Count(member, MEMBER(member, group.thing)), _number(size))
    told = [e for e in search.premises.statements if group.thing in group_sizes([e.content])]
    known = [*group.judgement.support, *group.judgement.refutation, *told]
    return search.prove(str(size), And((count, group.claim)), known=known)


def _rival_counts(search: Search, sized: list[tuple[int, Value]]) -> list[Value]:
    """Each account's number, if the accounts dispute it."""
    by_size = dict(sized)
    files = {e.source.file for _, group in sized for e in group.judgement.support if e.source}
    if not 1 < len(by_size) <= MOST_DISPUTED or len(files) < 2:
        return []
    values = filter(None, (_of_size(search, size, by_size[size]) for size in sorted(by_size)))
    judged = (e._replace(judgement=search.disputed(e.claim, e.judgement)) for e in values)
    disputed = [each for each in judged if each.judgement.refutation]
    return disputed if disputed[1:] else []


def _with_limits(search: Search, best: Value, total: Term, larger: list[int]) -> Answer:
    least = int(best.label)
    most, known = None, [*best.judgement.support, *best.judgement.refutation]
    # As a rule nothing limits the number, and the widest limit is enough to show that.
    for number in reversed((least, *larger)):
        if not (limit := search.prove("", AT_MOST(total, _number(number)))):
            break
        most, bound = number, limit
    if most == least:
        known += (*bound.judgement.support, *bound.judgement.refutation)
        exact = search.prove(best.label, And((best.claim, bound.claim)), known=known)
        return search.answer([exact or best], complete=exact is not None)
    upper = f" and at most {most}" if most else "; the sources do not rule out more"
    return search.answer([best], f"at least {least}{upper}")


def how_often(search: Search) -> Answer:
    """Count events as "three times" does: only a number that the sources state is proposed."""
    about = timed(search)
    if about is None or not isinstance(about.subject, Variable):
        return Answer(Verdict.UNKNOWN)
    event, once = Variable("occasion", about.subject.type), about.saying(TRUE)
    happened = search.judge(once)
    if happened.verdict is Verdict.NO:
        return _none(search, once, happened)
    total = Count(event, simplified(about.saying(Equals(about.subject, event))))
    counted = (each.content for each in search.premises.statements if has_count([each.content]))
    alike = (each for each in counted if constants(once) & constants(each) - {*TENSES, SUBJECT})
    stated = {int(p.value) for each in alike for p in subterms(each) if isinstance(p, Number)}
    for number in sorted(stated, reverse=True)[: 2 * _MOST_LIMITS]:
        if number > 0 and (value := search.prove(str(number), AT_MOST(_number(number), total))):
            return _with_limits(search, value, total, [])
    return search.nothing(happened, once, "how many times")


def _none(search: Search, some: Term, denied: Judgement) -> Answer:
    proved = Judgement(Verdict.YES, denied.refutation)
    return search.answer([Value("0", Not(some), proved)], complete=True)


def _largest(sized: list[tuple[int, Value]]) -> int:
    return max((size for size, _ in sized), default=0)


def _numbers(formula: Term) -> list[Number]:
    """The numbers that a formula says a count is."""
    equations = (part for part in subterms(formula) if isinstance(part, Equals))
    return [e.right for e in equations if isinstance(e.left, Count) and isinstance(e.right, Number)]


def _number(value: int) -> Number:
    return Number(Fraction(value))
