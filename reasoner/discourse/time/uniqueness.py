"""Taking a claim about when something happened to be about the occasion that the text reports.

Without this, "it closed in May" could never refute "it closed before April": it may have closed
twice.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, product

from reasoner.discourse.axioms import assumption, rule
from reasoner.discourse.events.mentions import SAME_EVENT, are_far_apart, events_in
from reasoner.discourse.events.repetition import is_repeated
from reasoner.discourse.formulas import closed
from reasoner.discourse.referents import Individual
from reasoner.discourse.time.atoms import is_temporal, period_of, recurring, timed
from reasoner.english import vocabulary
from reasoner.english.dates import Period
from reasoner.english.meanings import word_class
from reasoner.english.vocabulary import (
    CONTENT,
    OBJECT,
    PAST,
    ROLES,
    SUBJECT,
    TENSES,
    adverb,
    lemma_as,
    noun,
    preposition,
    word_of,
)
from reasoner.english.words.animacy import can_be_person, is_animal
from reasoner.english.words.wordnet import senses
from reasoner.evidence import Statement
from reasoner.logic.substitution import constants, free_variables, substitute
from reasoner.logic.symbols import INTERVAL_RELATIONS, MEMBER
from reasoner.logic.terms import (
    And,
    Apply,
    Constant,
    Count,
    Equals,
    Exists,
    Implies,
    Term,
    Variable,
    conjuncts,
    subterms,
)
from reasoner.logic.types import EVENT
from reasoner.temporal.calendar.gregorian import DAY

_EXTREMES = (adverb("first"), adverb("last"))
_LOCATING = (INTERVAL_RELATIONS["within"], *map(preposition, ("in", "on", "at")))
_CONCRETE = ("noun.artifact", "noun.person", "noun.group", "noun.location", "noun.animal")
_CONFIDENCE = 0.35


def one_occasion(
    stated: Sequence[Statement[Term]], claim: Term, *, same_scene: bool
) -> Iterator[Statement[Term]]:
    parts = [*subterms(claim)]
    if any(isinstance(each, Count) and each.variable.type is EVENT for each in parts):
        return
    atoms = [each for part in parts if isinstance(part, Exists) for each in conjuncts(part.body)]
    for it in dict.fromkeys(each for atom in atoms for each in timed(atom)):
        about = [each for each in dict.fromkeys(atoms) if it in free_variables(each)]
        core = [each for each in about if isinstance(each, Apply) and not is_temporal(each)]
        core = [each for each in core if each.arguments[0] == it and each.function != MEMBER]
        if not isinstance(it, Variable) or not core:
            continue
        if same_scene:
            words = "the claim speaks of the same occasion as the text"
            yield _only_one(it, core, words, _contents(core, atoms))
        elif any(each.function in _EXTREMES for each in core):
            yield _only_one(it, core, "there is only one first time, and one last")
        elif (verb := _verb(core)) and _is_named_by_object(verb, core, stated):
            yield _only_one(it, core, "such a thing happens only once")
        elif (verb := _verb(core)) and PAST(it) in core and _happened_once(verb, stated):
            has_participant = any(each.function in ROLES for each in core)
            is_routine = _is_another_day(verb, core, about, stated)
            is_routine = is_routine or _is_another_year(verb, about, stated)
            if has_participant and not is_routine and not _is_repeatable(verb, core, stated):
                words = f'the claim\'s "{_lemma(verb)}" is the one occasion that the text reports'
                said = [each for each in core if each.function not in TENSES]
                yield _only_one(it, said, words, _kinds(said, atoms))


def once_only(claim: Term, things: Sequence[Individual]) -> Iterator[Statement[Term]]:
    """Who was born in 2011 was not born in 2012."""
    used = constants(claim)
    if used.isdisjoint(INTERVAL_RELATIONS.values()):
        return
    names = [each for each in things if each.is_name and each.constant in used]
    schema = "∀d:v e:v. V(d) ∧ V(e) ∧ R(d, a) ∧ R(e, a) → d = e"
    for kind, role in (("final", SUBJECT), ("once_only", OBJECT)):
        lemmas = sorted(each for each in word_class(kind) if vocabulary.verb(each) in used)
        for lemma, name in product(lemmas, names):
            once = rule(schema, V=vocabulary.verb(lemma), R=role, a=name.constant)
            yield assumption(
                once, f"that happens to {name.label} only once", SAME_EVENT, _CONFIDENCE
            )


def _kinds(core: Sequence[Apply], atoms: Sequence[Term]) -> list[Apply]:
    """What is said of "lorries" in "closed to lorries". Other lorries make no other closing."""
    others = {a.arguments[1:] for a in core if a.function not in ROLES}
    facts = (each for each in atoms if isinstance(each, Apply) and each.arguments in others)
    return [each for each in facts if isinstance(each.arguments[0], Variable)]


def _contents(core: Sequence[Apply], atoms: Sequence[Term]) -> list[Term]:
    """What is begun in "began to sing". Two mentions of it have a context each."""
    contexts = {each.arguments[1] for each in core if each.function == CONTENT}
    said = (each for each in atoms if not contexts.isdisjoint(free_variables(each)))
    return [each for each in said if each not in core and not _is_inside(each, atoms)]


def _is_inside(atom: Term, atoms: Sequence[Term]) -> bool:
    return any(isinstance(each, Exists) and atom in conjuncts(each.body) for each in atoms)


def _only_one(
    it: Variable, core: Sequence[Term], words: str, kinds: Sequence[Term] = ()
) -> Statement[Term]:
    other, description = Variable(f"{it.name}'", it.type), And((*core, *kinds))
    loose = {v for each in kinds for v in free_variables(each)}
    copies: dict[Term, Term] = {v: Variable(f"{v.name}'", v.type) for v in loose}
    both = And((*core, *kinds, *conjuncts(substitute(description, copies | {it: other}))))
    return assumption(closed(Implies(both, Equals(it, other))), words, SAME_EVENT, _CONFIDENCE)


def _lemma(predicate: Term) -> str:
    word = word_of(predicate)
    return word.lemma if word else ""


def _verb(core: Sequence[Apply]) -> Term | None:
    return next((each.function for each in core if lemma_as(each.function, "v")), None)


def _is_named_by_object(
    verb: Term, core: Sequence[Apply], stated: Sequence[Statement[Term]]
) -> bool:
    """In "had its premiere" or "made her debut", the noun names the one event."""
    things = {each.arguments[1:] for each in core if each.function == OBJECT}
    atoms = (a for each in stated for a in conjuncts(each.content) if isinstance(a, Apply))
    kinds = {_lemma(each.function) for each in atoms if each.arguments in things}
    return _lemma(verb) in word_class("light") and not kinds.isdisjoint(word_class("milestones"))


def _is_repeatable(verb: Term, core: Sequence[Apply], stated: Sequence[Statement[Term]]) -> bool:
    """Who visited Rome in May may well have done so in June too. A phone can die twice."""
    if _lemma(verb) in word_class("final"):
        nouns = _nouns_for((SUBJECT,), core, stated)
        return bool(nouns) and not any(can_be_person(each) or is_animal(each) for each in nouns)
    return _lemma(verb) not in word_class("decisive")


def _nouns_for(
    roles: Sequence[Term], core: Sequence[Apply], stated: Sequence[Statement[Term]]
) -> list[str]:
    """What the texts call an event's participants."""
    fillers = {each.arguments[1:] for each in core if each.function in roles}
    atoms = (a for each in stated for a in conjuncts(each.content) if isinstance(a, Apply))
    kinds = [a.function for a in atoms if a.arguments in fillers]
    return [_lemma(each) for each in kinds if each == noun(_lemma(each))]


def _is_another_day(
    verb: Term, core: Sequence[Apply], claimed: Sequence[Term], stated: Sequence[Statement[Term]]
) -> bool:
    """A shop that opened on 3 May may open on 4 May too, though an inquiry does not."""
    if _lemma(verb) not in word_class("routine"):
        return False
    firsts = (senses(each, "n")[:1] for each in _nouns_for((SUBJECT, OBJECT), core, stated))
    if any(sense.category not in _CONCRETE for each in firsts for sense in each):
        return False
    for one, other in _told_and_claimed(verb, claimed, stated):
        is_apart = one.start // DAY not in range(other.start // DAY, (other.end - 1) // DAY + 1)
        # Its hour is given where it is one of many. A day alone may be that of the opening.
        length, asked = one.end - one.start, other.end - other.start
        if is_apart and (length < DAY or (length == DAY and asked <= DAY)):
            return one.lacks == other.lacks or "day" not in (one.lacks, other.lacks)
    return False


def _is_another_year(
    verb: Term, claimed: Sequence[Term], stated: Sequence[Statement[Term]]
) -> bool:
    """Who was elected in 2005 may be elected in 2010 too. A nearer date is a mistaken one."""
    return _lemma(verb) in word_class("episodic") and any(
        one.lacks == other.lacks and max(one.start - other.end, other.start - one.end) >= 365 * DAY
        for one, other in _told_and_claimed(verb, claimed, stated)
    )


def _told_and_claimed(
    verb: Term, claimed: Sequence[Term], stated: Sequence[Statement[Term]]
) -> Iterator[tuple[Period, Period]]:
    told = (each.content for each in stated if verb in constants(each.content))
    return product(_periods(told), _periods(claimed))


def _periods(formulas: Iterable[Term]) -> Iterator[Period]:
    for atom in (part for each in formulas for part in subterms(each)):
        if isinstance(atom, Apply) and atom.function in _LOCATING:
            yield from filter(None, [period_of(atom.arguments[1]) or _undated(atom.arguments[1])])


def _undated(term: Term) -> Period | None:
    return recurring(term) if isinstance(term, Constant) else None


def _happened_once(verb: Term, stated: Sequence[Statement[Term]]) -> bool:
    """Whether some text reports it, and none speaks of its happening more than once."""
    seen: set[object] = set()
    same = {s.content.left: s.content.right for s in stated if isinstance(s.content, Equals)}
    for statement in stated:
        if verb not in (used := constants(statement.content)):
            continue
        if not word_class("repeating").isdisjoint(map(_lemma, used)):
            return False
        facts: defaultdict[Term, set[tuple[Term, ...]]] = defaultdict(set)
        for part in subterms(statement.content):
            if isinstance(part, Count) and part.variable.type is EVENT:
                return False
            if isinstance(part, Apply) and part.function in (verb, *ROLES):
                event, *others = part.arguments
                facts[event].add((part.function, *(same.get(each, each) for each in others)))
        for known in facts.values():
            if (verb,) in known:
                if (key := (statement.source and statement.source.file, frozenset(known))) in seen:
                    return False
                seen.add(key)
    if not seen or is_repeated(_lemma(verb), stated):
        return False
    return not _has_two_occasions(verb, stated, same)


def _has_two_occasions(
    verb: Term, stated: Sequence[Statement[Term]], same: Mapping[Term, Term]
) -> bool:
    """Whether sources give it dates too far apart to be two accounts of one event."""
    events = [
        event
        for each in stated
        if verb in constants(each.content)
        for event in events_in(conjuncts(each.content), each, lambda term: same.get(term, term))
        if event.verb == verb and event.periods
    ]
    pairs = combinations(events, 2)
    return any(one.key == other.key and are_far_apart(one, other) for one, other in pairs)
