"""What a formula says of each event, and whether two such mentions can be of one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from reasoner.discourse.words.nominals import synonym_head
from reasoner.discourse.words.tables import entry
from reasoner.english import dates
from reasoner.english.meanings import word_class
from reasoner.english.vocabulary import (
    CONTENT,
    OBJECT,
    RECIPIENT,
    ROLES,
    SUBJECT,
    adverb,
    preposition,
    word_of,
)
from reasoner.evidence import Statement
from reasoner.logic.symbols import (
    END,
    INTERVAL_RELATIONS,
    START,
    contextual,
)
from reasoner.logic.terms import (
    Apply,
    Constant,
    Count,
    Equals,
    ForAll,
    Implies,
    Number,
    Term,
    Variable,
    conjuncts,
    subterms,
)
from reasoner.logic.types import EVENT
from reasoner.temporal.calendar.gregorian import DAY, MINUTE

SAME_EVENT = "same-event"
"""The kind of the assumption that two mentions are of one event."""

_TIMING = frozenset((*INTERVAL_RELATIONS.values(), START, END))
_WITHIN = INTERVAL_RELATIONS["within"]
_ORDER = (INTERVAL_RELATIONS["before"], INTERVAL_RELATIONS["after"])
_PARTICLES = ("out", "off", "on", "in", "up", "down")
_PLACE = preposition("at")
_GOALS = {"arrive": ("at", "in"), "leave": ("from",), "hit": ("with", "into")}
_MONTH = 31 * DAY


@dataclass(eq=False)
class Event:
    term: Term
    statement: Statement[Term] | None = None
    verb: Constant | None = None
    atoms: list[Apply] = field(default_factory=list)
    """Its verb, and who, what and where, but not when."""
    links: dict[Constant, Term] = field(default_factory=dict)
    """For each role and preposition, the representative of what it leads to."""
    marks: set[Term] = field(default_factory=set)
    timing: list[Apply] = field(default_factory=list)
    particle: str = ""
    """The "out" of "went out", where that was read as an adverb."""

    @property
    def file(self) -> str | None:
        return self.statement.source.file if self.statement and self.statement.source else None

    @property
    def lemma(self) -> str:
        return self.verb.name.removesuffix(".v") if self.verb else ""

    @property
    def wording(self) -> str:
        return f"{self.lemma} {self.particle}".strip()

    @property
    def participants(self) -> list[Term]:
        return [self.links[each] for each in (SUBJECT, OBJECT) if each in self.links]

    @property
    def family(self) -> str:
        """One name for the verbs that tell of the same happening: "leave" for "depart"."""
        return synonym_head(self.wording)

    @property
    def key(self) -> tuple[str, Term | None]:
        return self.family, self.links.get(OBJECT) or self.links.get(SUBJECT)

    @property
    def periods(self) -> list[dates.Period]:
        times = (each.arguments[1] for each in self.timing if each.function == _WITHIN)
        return [
            p for each in times if isinstance(each, Constant) and (p := dates.period(each.name))
        ]


def events_in(
    atoms: Iterable[Term], statement: Statement[Term] | None, root: Callable[[Term], Term]
) -> list[Event]:
    """Gather what some atoms say of each event. `root` gives a thing's representative."""
    found: dict[Term, Event] = {}
    for atom in (atoms := [*atoms]):
        if not isinstance(atom, Apply) or not isinstance(symbol := atom.function, Constant):
            continue
        for place, term in enumerate(atom.arguments):
            if not isinstance(term, Constant | Variable) or term.type is not EVENT:
                continue
            event, word = found.setdefault(term, Event(term, statement)), word_of(symbol)
            if symbol in _TIMING:
                event.timing.append(atom)
            elif word and word.pos == "v":
                event.verb = event.verb or symbol
                event.atoms.append(atom)
            elif not atom.arguments[1:] or symbol == CONTENT:
                event.marks.add(symbol)
            elif place == 0 and (symbol in ROLES or not _is_time(atom.arguments[1])):
                event.links[symbol] = root(atom.arguments[1])
                event.atoms.append(atom)
    for each in found.values():
        _align(each)
        if CONTENT in each.marks and each.lemma in word_class("changing"):
            each.marks.remove(CONTENT)
            each.links[CONTENT] = _change(each.term, atoms)
    return [each for each in found.values() if each.verb and CONTENT not in each.marks]


def _change(event: Term, atoms: Sequence[Term]) -> Constant:
    """One name for what is said in the complement of "began to fall" or "went dead"."""
    said = [part for atom in atoms for part in subterms(atom) if isinstance(part, Apply)]
    inside = {a.arguments[1] for a in said if a.function == CONTENT and a.arguments[0] == event}
    words = (a.function for a in said if a.arguments[0] in inside)
    things = (
        t for a in said if a.arguments[0] in inside and _is_object(a) for t in a.arguments[2:]
    )
    return Constant(" ".join(sorted({*map(str, words), *map(str, things)})))


def _is_object(atom: Apply) -> bool:
    return isinstance(atom.function, Constant) and atom.function.name != contextual(SUBJECT).name


def with_nested_order(formula: Term) -> list[Term]:
    """Its conjuncts, and any order within them, as in "had not docked when the sun rose"."""
    nested = (e for e in subterms(formula) if isinstance(e, Apply) and e.function in _ORDER)
    return [*dict.fromkeys((*conjuncts(formula), *nested))]


def is_tallied(event: Event) -> bool:
    """Whether its sentence says that it happened "only once"."""
    for part in conjuncts(event.statement.content) if event.statement else ():
        match part:
            case Equals(Count() as count, Number(value)) if value == 1 and event.verb:
                return event.verb(count.variable) in subterms(count.body)
    return False


def _align(event: Event) -> None:
    """Who "reached Bath" "arrived at" it, and a bell that "rang" "was rung"."""
    links = event.links
    for particle in (each for each in _PARTICLES if adverb(each) in event.marks):
        event.particle = particle
        event.marks.remove(adverb(particle))
        event.atoms.append(Apply(adverb(particle), (event.term,)))
    if preposition("to") in links and synonym_head(f"{event.lemma} to") == "arrive":
        event.particle, links[_PLACE] = "to", links.pop(preposition("to"))
    if event.lemma == "crash" and SUBJECT not in links and OBJECT in links:
        links[SUBJECT] = links.pop(OBJECT)
    if event.family in _GOALS and (event.family != "hit" or SUBJECT in links):
        ways = (OBJECT, *map(preposition, _GOALS[event.family]))
        if way := next((way for way in ways if way in links), None):
            links[RECIPIENT if event.family == "hit" else _PLACE] = links.pop(way)
    elif event.family in entry("verbs", "signalling") and SUBJECT in links and OBJECT not in links:
        links[OBJECT] = links.pop(SUBJECT)


def says_more(one: Event, other: Event) -> bool:
    is_fuller = (
        other.links.items() <= one.links.items() and other.marks - {adverb("there")} <= one.marks
    )
    return is_fuller and one.file == other.file


def _is_time(term: Term) -> bool:
    if not isinstance(term, Constant):
        return False
    return term.type is EVENT or dates.period(term.name) is not None


def is_ordered(asked: Event) -> bool:
    """Whether a claim puts an event before or after something, and so takes it as known."""
    if asked.lemma in entry("verbs", "recurring"):
        others = (each for atom in asked.timing for each in atom.arguments)
        if any(isinstance(each, Constant) and dates.period(each.name) for each in others):
            return False
    return any(each.function in (*_ORDER, START, END) for each in asked.timing)


def is_activity(event: Event) -> bool:
    """Whether it is like working or sleeping, which stop and start again with no word of it."""
    is_single = event.family in entry("verbs", "signalling") or adverb("once") in event.marks
    if is_single and any(each.end - each.start <= MINUTE for each in event.periods):
        return False  # "it rang at 9:00" is one short occasion
    if event.lemma in word_class("activities"):
        return event.links.keys() <= {SUBJECT}
    return event.lemma in word_class("lasting") and event.lemma != "last"


def is_counted_once(event: Event) -> bool:
    """Whether this mention says "only once", which tells of no further occasion."""
    for part in subterms(event.statement.content) if event.statement else ():
        match part:
            case Equals(Count() as count, Number(value)) if count.variable == event.term:
                return value == 1
            case ForAll(variables, Implies(_, Equals())) if event.term in variables:
                return True
    return False


def distance(one: Event, other: Event) -> int | None:
    """How far apart, in seconds, their dates begin, if those cannot be the dates of one event."""
    gaps = [
        abs(first.start - second.start)
        for first in one.periods
        for second in other.periods
        if first.lacks == second.lacks and (first.end <= second.start or second.end <= first.start)
    ]
    return max(gaps, default=None)


def can_be_one(one: Event, other: Event) -> bool:
    shared = one.links.keys() & other.links.keys()
    if shared.isdisjoint(ROLES) or any(one.links[each] != other.links[each] for each in shared):
        return False
    if adverb("again") in one.marks ^ other.marks:
        return False
    return not are_far_apart(one, other)


def is_unrepeatable(event: Event) -> bool:
    single = word_class("final"), word_class("once_only"), entry("verbs", "unrepeatable")
    return any(event.lemma in each for each in single)


def are_far_apart(one: Event, other: Event) -> bool:
    """Accounts can differ by hours or days. Years apart, only a birth or the like is the same."""
    if (gap := distance(one, other)) is None or is_unrepeatable(one):
        return False
    return gap > _MONTH or one.lemma in entry("verbs", "recurring")
