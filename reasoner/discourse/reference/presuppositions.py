"""Binding and accommodating a sentence's presuppositions (van der Sandt 1992)."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from reasoner.discourse.reference import anaphora, bridging
from reasoner.discourse.reference.links import Link
from reasoner.discourse.referents import History, Referent
from reasoner.discourse.sets import groups
from reasoner.english.composition import Reading
from reasoner.english.composition.time.aspect import tells_of_a_happening
from reasoner.english.meanings import word_class
from reasoner.english.mentions import Kind, Mention
from reasoner.english.words.morphology import lemma
from reasoner.logic.substitution import free_variables, substitute
from reasoner.logic.symbols import MEMBER
from reasoner.logic.terms import (
    IMPLICATED,
    And,
    Apply,
    Box,
    Constant,
    Count,
    Equals,
    Implies,
    Or,
    Pointed,
    Term,
    Variable,
    children,
    map_children,
    subterms,
)

_PREDICATES = ("root", "appos")


@dataclass
class Resolution:
    """A sentence's top level, with everything that projects there."""

    referents: list[Variable] = field(default_factory=list)
    asserted: list[Term] = field(default_factory=list)
    presupposed: list[Term] = field(default_factory=list)
    implicated: list[Term] = field(default_factory=list)
    descriptions: dict[Variable, Box] = field(default_factory=dict)
    """For each definite that is new, what the sentence takes for granted of it."""
    links: list[Link] = field(default_factory=list)
    mentioned: list[Referent] = field(default_factory=list)
    """What later sentences can refer to."""


class _Site(NamedTuple):
    """Where a referent is introduced, and what is accessible from there."""

    variable: Variable
    pointer: int
    box: int
    path: tuple[int, ...]
    accessible: tuple[Variable, ...]


def resolve(
    reading: Reading, histories: Sequence[History], *, is_claim: bool, same_scene: bool = False
) -> Resolution:
    """Resolve a sentence against the texts before it. Pronouns reach only into the last text."""
    return _Resolver(reading, histories, is_claim, same_scene).run()


def _affirmed(term: Term) -> Iterator[Variable]:
    """The referents that a sentence says there are, outright or for each member of a group."""
    match term:
        case Box(_, referents, conditions):
            yield from (each.item for each in referents)
            for condition in conditions:
                yield from _affirmed(condition.item)
        case Implies(Box(_, _, (Pointed(_, Apply(function)),)), each) if function == MEMBER:
            yield from _affirmed(each)


class _Resolver:
    def __init__(
        self, reading: Reading, histories: Sequence[History], is_claim: bool, same_scene: bool
    ) -> None:
        self._reading, self._histories = reading, histories
        self._is_claim, self._same_scene = is_claim, same_scene
        self._top = reading.pdrs.label
        self._sites: dict[Variable, _Site] = {}
        self._labels: set[int] = set()
        self._conditions: defaultdict[int, list[Term]] = defaultdict(list)
        self._lifted: defaultdict[int, list[Term]] = defaultdict(list)
        self._bound: dict[Variable, Referent] = {}
        self._dropped: set[int] = set()
        self._copies: list[_Site] = []
        self._kept_local: set[int] = set()
        self._result = Resolution()
        self._affirmed = set(_affirmed(reading.pdrs))
        self._survey(reading.pdrs, (), ())

    def _survey(self, term: Term, path: tuple[int, ...], accessible: tuple[Variable, ...]) -> None:
        if isinstance(term, Implies) and isinstance(term.antecedent, Box):
            self._survey(term.antecedent, path, accessible)
            self._survey(term.consequent, *self._entering(term.antecedent, path, accessible))
            return
        if isinstance(term, Box):
            self._labels.add(term.label)
            path, accessible = self._entering(term, path, accessible)
            for each in term.referents:
                self._sites[each.item] = _Site(
                    each.item, each.pointer, term.label, path, accessible
                )
            for condition in term.conditions:
                self._conditions[condition.pointer].append(condition.item)
        elif isinstance(term, Count):
            self._sites[term.variable] = _Site(term.variable, -1, -1, path, accessible)
            self._labels.add(-1)
            accessible = (*accessible, term.variable)
        for child in children(term):
            self._survey(child, path, accessible)

    @staticmethod
    def _entering(
        box: Box, path: tuple[int, ...], accessible: tuple[Variable, ...]
    ) -> tuple[tuple[int, ...], tuple[Variable, ...]]:
        path = (*path, box.label)
        return path, (*accessible, *(each.item for each in box.referents if each.pointer in path))

    def run(self) -> Resolution:
        sentence = len(self._histories[-1].sentences) if self._histories else 0
        mentions = self._reading.mentions
        sites = defaultdict(list)
        for site in self._sites.values():
            sites[site.variable.anchor].append(site)
        seen: list[Referent] = []
        for anchor in sorted(range(len(mentions)), key=lambda each: mentions[each].position):
            mention = mentions[anchor]
            if mention.kind is Kind.NAME:
                seen.append(Referent(Constant(mention.head), mention, sentence))
            for site in sites[anchor]:
                owners = (each.term for each in seen if each.mention.position == mention.owner)
                referent = Referent(site.variable, mention, sentence, next(owners, None))
                seen.append(self._refer(referent, site, seen))
        self._part_local_copies()
        self._lift(self._reading.pdrs, self._trapped())
        top = {*self._result.referents}
        for variable in self._result.referents:
            pointer = self._sites[variable].pointer
            if variable.anchor is not None and mentions[variable.anchor].kind is Kind.DEFINITE:
                others = [v for v in self._result.referents if self._sites[v].pointer == pointer]
                self._result.descriptions[variable] = Box(
                    pointer,
                    tuple(Pointed(pointer, other) for other in others if other != variable),
                    tuple(Pointed(pointer, each) for each in self._lifted[pointer]),
                )
        self._result.mentioned = [
            each for each in seen if isinstance(each.term, Constant) or each.term in top
        ]
        return self._result

    def _refer(self, referent: Referent, site: _Site, seen: list[Referent]) -> Referent:
        """Bind a mention to its antecedent, if it has one, and say what it then stands for."""
        mention = referent.mention
        is_presupposed = site.pointer not in self._labels
        # Two descriptions of one scene speak of the same things, whatever their articles.
        is_in_scene = self._same_scene and (is_presupposed or site.variable in self._affirmed)

        if mention.kind is Kind.EVENT or not (is_presupposed or is_in_scene):
            return referent
        trapped = self._trapped()
        nearby = [each for each in seen if self._is_accessible(each.term, site, trapped)]
        nearby = [each for each in nearby if not anaphora.is_part_of(mention, each.mention)]
        if is_presupposed and (copy := next((r for r in nearby if r.mention is mention), None)):
            self._bound[site.variable] = copy  # the phrase was composed twice
            self._dropped.add(site.pointer)
            self._copies.append(site)
            return copy
        candidates = self._candidates(referent, nearby if is_presupposed else [], is_in_scene)
        if not is_in_scene and self._calls_another_so(mention, candidates):
            return referent
        if is_presupposed and mention.kind is Kind.DEFINITE and not self._same_scene:
            others = {each.head for each in self._reading.mentions}
            histories, is_claim = self._histories, self._is_claim
            found = None if candidates or is_claim else bridging.just_submitted(referent, seen)
            found = found if found in nearby else None
            found = found or bridging.antecedent(referent, candidates, others, histories, is_claim)
            if found:
                return self._bridge(referent, found, site)
        if not candidates:
            # "Bo never swims in the rain" claims no more than "Bo never swims".
            is_incidental = mention.kind is Kind.DEFINITE and mention.role in ("obl", "nmod")
            if self._is_claim and is_incidental and site.box != self._top:
                self._kept_local.add(site.pointer)
            return referent
        antecedent = candidates[0]
        is_same_word = mention.head in (antecedent.mention.head, groups.NO_NOUN)
        is_certain = len(candidates) == 1
        is_certain &= is_same_word or is_in_scene or mention.kind is Kind.PRONOUN
        is_like = mention.is_group == antecedent.mention.is_group
        can_equate = is_like and self._is_global(antecedent.term, trapped)
        can_equate &= not isinstance(antecedent.term, Or)
        is_plain = is_certain and (is_same_word or self._is_claim)
        # An equation can be withdrawn without losing the sentence; a substitution cannot.
        is_equated = (
            can_equate and not is_plain and (mention.kind is Kind.PRONOUN or not self._is_claim)
        )
        if not is_plain:
            variable = site.variable if is_equated else None
            rivals = tuple(e for e in candidates[1:] if e.mention.is_group == mention.is_group)
            self._result.links.append(Link(mention, antecedent, is_certain, variable, rivals))
        if not is_equated:
            self._bound[site.variable] = antecedent
        if is_plain and mention.kind is Kind.DEFINITE and antecedent in nearby:
            self._copies.append(site)
        if is_presupposed and not can_equate:
            self._dropped.add(site.pointer)
        if is_equated and not is_certain and mention.kind is Kind.DEFINITE:
            return referent  # so that later mentions do not take the guess for granted
        if mention.kind is Kind.PRONOUN and not isinstance(antecedent.term, Or):
            mention = replace(mention, is_group=antecedent.mention.is_group)
        return replace(referent, term=antecedent.term, mention=mention)

    def _calls_another_so(self, mention: Mention, candidates: Sequence[Referent]) -> bool:
        """Whether it is like "Bo is Al's friend" after "Ann is Al's friend", who is not Bo."""
        if (
            mention.kind is not Kind.DEFINITE
            or mention.is_plural
            or mention.role not in _PREDICATES
        ):
            return False
        phrases = (n for n in self._reading.tree.root.walk() if n.position == mention.position)
        if any(each.first("case") for each in phrases):  # many can be "in the shed"
            return False
        called = [each for each in candidates if each.mention.role in _PREDICATES]
        if not self._is_claim:
            return bool(called)
        can_be_several = mention.head in word_class("ties") or mention.head in word_class("kin")
        if can_be_several and mention.owner is not None:
            return bool(candidates)
        return bool(called) and any(
            sum(each.mention.role in _PREDICATES for each in past.called(mention.head, True)) > 1
            for past in self._histories
        )

    def _part_local_copies(self) -> None:
        """Only once "their" is bound is it known that "the head of their team" is no one thing."""
        for site in reversed(self._copies):
            if not self._is_accessible(self._bound[site.variable].term, site, self._trapped()):
                del self._bound[site.variable]
                self._dropped.discard(site.pointer)

    def _bridge(self, referent: Referent, antecedent: Referent, site: _Site) -> Referent:
        """Take a definite for what was called something else, which is always a guess."""
        variable = None if self._is_claim else site.variable
        self._result.links.append(Link(referent.mention, antecedent, False, variable))
        if not self._is_claim:
            return referent
        self._bound[site.variable] = antecedent
        self._dropped.add(site.pointer)
        return replace(referent, term=antecedent.term)

    def _candidates(
        self, referent: Referent, nearby: list[Referent], is_in_scene: bool
    ) -> list[Referent]:
        mention = referent.mention
        if mention.kind is Kind.PRONOUN:
            history = self._histories[-1] if self._histories else None
            verbs = (n for n in self._reading.tree.root.walk() if n.position == mention.clause)
            takes_time = mention.role == "nsubj" and any(map(tells_of_a_happening, verbs))
            found = anaphora.for_pronoun(
                mention, nearby, history, self._undergone(mention), takes_time=takes_time
            )
            # A claim that names someone who fits is about them.
            own = [each for each in found if any(each.term == near.term for near in nearby)]
            return (own if self._is_claim else None) or found
        if mention.kind is not Kind.DEFINITE and not is_in_scene:
            return []
        found = anaphora.for_definite(
            mention, referent.owner, nearby, self._histories, self._is_claim
        )
        if mention.kind is Kind.DEFINITE:
            histories, is_claim = self._histories, self._is_claim
            found = groups.for_group(mention, found, nearby, histories, is_claim=is_claim)
        # "The cat chased the lion" does not call the lion a cat.
        others = {each.head for each in self._reading.mentions} - {mention.head}
        found = [each for each in found if each.mention.head not in others]
        if is_in_scene:
            found = [
                each for each in found if each.term not in {b.term for b in self._bound.values()}
            ]
        if self._is_claim and bridging.are_rivals(found, self._histories):
            return []
        if len({each.mention.words.lower() for each in found}) == 1 and all(
            each.mention.kind is Kind.DEFINITE for each in found
        ):
            return found[:1]  # several texts say "the storm", which are taken to be one
        # Where several things fit what is asked about, the question is whether any of them does.
        return [] if self._is_claim and len(found) > 1 else found

    def _undergone(self, subject: Mention) -> str:
        verbs = (each for each in self._reading.tree.root.walk() if each.position == subject.clause)
        passive = next((each for each in verbs if each.first("passive")), None)
        return lemma(passive.form, "VBN") if passive and subject.role == "nsubj" else ""

    def _is_global(self, term: Term, trapped: set[int]) -> bool:
        if isinstance(term, Or):
            return all(self._is_global(part, trapped) for part in term.operands)
        if not isinstance(term, Variable) or term not in self._sites:
            return True
        pointer = self._sites[term].pointer
        return pointer == self._top or not (pointer in self._labels or pointer in trapped)

    def _is_accessible(self, term: Term, site: _Site, trapped: set[int]) -> bool:
        if not isinstance(term, Variable) or self._is_global(term, trapped):
            return True
        origin = self._sites[term]
        return term in site.accessible or (origin.pointer in trapped and origin.box in site.path)

    def _depends_on_local(self, condition: Term, trapped: set[int]) -> bool:
        inside = [part for part in subterms(condition) if isinstance(part, Variable)]
        declared = {*inside} - free_variables(condition)
        terms = (self._bound[each].term if each in self._bound else each for each in inside)
        return not all(term in declared or self._is_global(term, trapped) for term in terms)

    def _trapped(self) -> set[int]:
        """The presuppositions that depend on a quantified variable, and so stay where they are."""
        free = self._conditions.keys() - self._labels - self._dropped - {IMPLICATED}
        trapped = set(self._kept_local)
        while caught := {
            pointer
            for pointer in free - trapped
            if any(self._depends_on_local(each, trapped) for each in self._conditions[pointer])
        }:
            trapped |= caught
        return trapped

    def _individuals_for(self, group: Term) -> tuple[Term, ...]:
        if not isinstance(group, Variable) or group.anchor is None or group not in self._bound:
            return ()
        antecedent = self._bound[group]
        if antecedent.mention.is_group or not self._reading.mentions[group.anchor].is_group:
            return ()
        return antecedent.term.operands if isinstance(antecedent.term, Or) else (antecedent.term,)

    def _lift(self, term: Term, trapped: set[int]) -> Term:
        """Apply the bindings, and move to the result whatever belongs at the top."""
        if isinstance(term, Variable) and term in self._bound:
            antecedent = self._bound[term].term
            # "Ann and Bo sold their house" is at least of Ann's house.
            return antecedent.operands[0] if isinstance(antecedent, Or) else antecedent
        match term:  # "they" for one thing, or for a few that are no group
            case Implies(Box(_, (each,), (Pointed(_, Apply(function, (_, group))),)), body):
                if function == MEMBER and (ones := self._individuals_for(group)):
                    said = self._lift(body, trapped)
                    return And(tuple(substitute(said, {each.item: one}) for one in ones))
            case Apply(function, (member, group)) if function == MEMBER:
                if ones := self._individuals_for(group):
                    tests = tuple(Equals(self._lift(member, trapped), one) for one in ones)
                    return Or(tests) if tests[1:] else tests[0]
        if not isinstance(term, Box):
            return map_children(term, lambda child: self._lift(child, trapped))
        result, referents, conditions = self._result, [], []
        is_aside_local = any(
            each.pointer == IMPLICATED and self._depends_on_local(each.item, trapped)
            for each in term.conditions
        )

        def stays(pointer: int) -> bool:
            is_local = pointer in self._labels or pointer in trapped
            return pointer != self._top and (is_local or (pointer == IMPLICATED and is_aside_local))

        for referent in term.referents:
            if referent.item in self._bound or referent.pointer in self._dropped:
                continue
            if stays(referent.pointer):
                referents.append(Pointed(term.label, referent.item))
            else:
                result.referents.append(referent.item)
        for condition in term.conditions:
            if condition.pointer in self._dropped:
                continue
            item = self._lift(condition.item, trapped)
            if stays(condition.pointer):
                conditions.append(Pointed(term.label, item))
            else:
                targets = {self._top: result.asserted, IMPLICATED: result.implicated}
                targets.get(condition.pointer, result.presupposed).append(item)
                self._lifted[condition.pointer].append(item)
        return Box(term.label, tuple(referents), tuple(conditions))
