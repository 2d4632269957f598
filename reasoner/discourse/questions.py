"""Turning a question, or a claim to be checked, into a formula about what the texts mention."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from reasoner.discourse.background import background
from reasoner.discourse.collection import collected
from reasoner.discourse.cues import cued
from reasoner.discourse.documents import Document
from reasoner.discourse.events.series import as_events
from reasoner.discourse.formulas import conjunction, constants_in, formula_of, simplified
from reasoner.discourse.interpretation import guesses
from reasoner.discourse.interpretation.generics import some_of_the_kind
from reasoner.discourse.interpretation.readings import interpret, rivals
from reasoner.discourse.reference.presuppositions import Resolution, resolve
from reasoner.discourse.reference.uniqueness import exhaustive
from reasoner.discourse.referents import History, Individual
from reasoner.discourse.sought import ANYTHING, Aim, Sought, aimed
from reasoner.discourse.time import dating
from reasoner.discourse.time.changes import limited_alike
from reasoner.discourse.time.phases import by_endpoints
from reasoner.discourse.time.spans import by_length
from reasoner.discourse.witnesses import weakened
from reasoner.english.composition import Reading, Recall
from reasoner.english.mentions import Kind
from reasoner.english.parsing.priming import Prime
from reasoner.english.segmentation.sentences import split
from reasoner.english.syntax import Tree
from reasoner.english.vocabulary import EXCLUSIVE, guard, word_of
from reasoner.english.words.morphology import inflect
from reasoner.errors import InputError
from reasoner.evidence import Source, Standing, Statement
from reasoner.logic.substitution import constants, free_variables, substitute
from reasoner.logic.symbols import MEMBER
from reasoner.logic.terms import (
    FALSE,
    And,
    Constant,
    Count,
    Equals,
    Exists,
    ForAll,
    Not,
    Term,
    Variable,
    subterms,
)
from reasoner.logic.types import TRUTH

_ASKED = "<asked>"
_MOST_RIVALS = 3


class Description(NamedTuple):
    """A phrase such as "the tenant who keeps bees", which no text has in those words."""

    variable: Variable
    fits: Term
    words: str


@dataclass(frozen=True)
class Question:
    formula: Term
    variable: Variable | None
    """What a wh-question asks for. It is free in the formula."""
    wording: str
    """The claim as a statement."""
    statements: tuple[Statement[Term], ...]
    """All that the texts say, and the conventions and assumptions that bear on the question."""
    individuals: tuple[Individual, ...]
    unmentioned: str | None
    """A phrase that the question takes for granted, and the texts never mention."""
    readings: tuple[Reading, ...]
    """One for each of its sentences."""
    sought: Sought = ANYTHING
    extent: str | None = None
    """How much of the texts the statements are, if not all."""
    is_thorough: bool = True
    """Whether they include all that bears directly on it."""
    descriptions: tuple[Description, ...] = ()


def pose(
    text: str, documents: Sequence[Document], *, same_scene: bool = False, sought: Sought = ANYTHING
) -> Question:
    """Raise InputError if the question is not understood. Several sentences are one claim."""
    text, (recall, primed) = " ".join(text.split()), _context(documents)
    understood = partial(interpret, recall=recall, is_claim=True, primed=primed)
    calendars = [document.calendar for document in documents]
    readings: list[Reading] = []
    dated: list[dating.Dated] = []
    for start, end in split(text) or [(0, 0)]:
        dated.append(dating.in_claim(text[start:end], calendars, understood))
        readings.append(dated[-1].reading)
        if readings[1:] and any(each.tree.is_question for each in readings):
            raise InputError("ask one question at a time", column=start + 1, text=text)
    question = _question(text, readings, documents, same_scene, sought)
    for each in dated:
        question = replace(question, wording=each.restored(question.wording))
    return question


def reread(
    question: Question, documents: Sequence[Document], *, same_scene: bool, strict: bool
) -> Iterator[Question]:
    """Pose a question in other ways. Each other tree lists its choice as an assumption."""
    if EXCLUSIVE in constants(question.formula):  # a pilot is "either a pilot or a cook"
        yield replace(question, formula=substitute(question.formula, {EXCLUSIVE: FALSE}))
    best, *others = question.readings
    if strict or others or question.variable or not _is_in_known_words(question):
        return
    seen = {question.formula}
    for rival in islice(rivals(best, *_context(documents)), _MOST_RIVALS):
        with suppress(InputError):
            posed = _question(best.tree.text, [rival], documents, same_scene)
            if posed.formula not in seen and posed.variable is None:
                seen.add(posed.formula)
                choice = guard(difference := _difference(best.tree, rival.tree))
                guess = guesses.reading(choice, difference, None)
                # Neither verdict may do without the guess.
                formula = Equals(choice, posed.formula)
                yield replace(posed, formula=formula, statements=(*posed.statements, guess))


def _context(documents: Sequence[Document]) -> tuple[Recall, frozenset[Prime]]:
    recall = documents[-1].recall if len(documents) == 1 else Recall()
    return recall, collected(documents).primes


def _is_in_known_words(question: Question) -> bool:
    """Whether nearly all its words occur in what is known. If not, no tree would help."""
    known = constants_in(each.content for each in question.statements)
    lemmas = {word.lemma for word in map(word_of, known) if word}
    asked = {word for word in map(word_of, constants(question.formula)) if word}
    return sum(word.lemma not in lemmas for word in asked if word.pos in "nva") <= 1


def _difference(best: Tree, other: Tree) -> str:
    """Say how a tree differs from the best one."""
    usual = {(n.word, c.word, c.role) for n in best.root.walk() for c in n.children}
    for node in other.root.walk():
        for child in node.children:
            if (node.word, child.word, child.role) not in usual:
                return f'in the claim, "{other.phrase(child)}" goes with "{node.word.text}"'
    return f'the claim\'s main word is "{other.root.word.text}"'


def _question(
    text: str,
    readings: Sequence[Reading],
    documents: Sequence[Document],
    same_scene: bool,
    sought: Sought = ANYTHING,
) -> Question:
    claim = _Claim(Source(_ASKED, text=text), [each.history for each in documents], same_scene)
    formula, first = conjunction(map(claim.formula, readings)), readings[0]
    if first.tree.is_question and first.tree.tokens[0].text.lower() == "how":
        raise InputError('this kind of "how" question cannot be answered', column=1, text=text)
    if not free_variables(formula) <= {first.asked}:
        raise InputError("a pronoun or question word in it could not be resolved", text=text)
    formula = aimed(formula, first.asked, sought)

    linked = And((formula, *(each.content for each in claim.links)))
    collection = collected(documents)
    excerpt = collection.about(linked, claim.own.individuals.values())
    individuals = claim.own.individuals | excerpt.individuals
    stated = excerpt.stated(first.tense if first.is_state else None)
    stated = weakened(stated, readings, collection.passages, same_scene=same_scene)
    formula = limited_alike(formula, first.tree, linked, stated, partial(_meant, documents))
    formula = formula if first.asked else by_endpoints(by_length(formula, stated), stated)
    # "Has been open for a year" says that it still is.
    tense = first.tense if {"has", "have"}.isdisjoint(first.tree.root.forms("aux")) else None
    assumed = background(
        stated,
        individuals.values(),
        formula,
        same_scene=same_scene,
        tense=tense,
        passages=collection.passages,
    )
    assumed += cued(first, formula, stated)
    assumed = [each for each in assumed if each not in excerpt.overruled]
    assumed += guesses.separated(Not(formula), None)[1]
    assumed += some_of_the_kind(formula, first.tree)
    if sought.aim in (Aim.NUMBER, Aim.OCCASIONS) or any(
        isinstance(part, Count) for part in subterms(formula)
    ):
        assumed += excerpt.uniqueness
    return Question(
        formula,
        first.asked,
        ". ".join(map(_as_statement, readings)),
        (*stated, *claim.links, *assumed),
        tuple(individuals.values()),
        claim.missing[0] if claim.missing else None,
        tuple(readings),
        sought,
        excerpt.extent,
        excerpt.is_thorough,
        tuple(claim.descriptions),
    )


def _meant(documents: Sequence[Document], term: Term) -> Term:
    histories = (each.history for each in documents)
    return next((each.meant(term) for each in histories if term in each.guessed), term)


class _Claim:
    """Resolves a claim's sentences. What they presuppose is part of what must be proved."""

    def __init__(self, source: Source, histories: Sequence[History], same_scene: bool) -> None:
        self._source, self._histories, self._same_scene = source, histories, same_scene
        self.own = History(_ASKED)
        self.links: list[Statement[Term]] = []
        self.missing: list[str] = []
        self.descriptions: list[Description] = []

    def formula(self, reading: Reading) -> Term:
        resolution = resolve(reading, self._histories, is_claim=True, same_scene=self._same_scene)
        for mention in reading.mentions:
            if mention.kind is Kind.NAME:
                self.own.name(mention, self._source)
        replaced: dict[Term, Term] = {}
        definitions = _definitions(reading, resolution, self._histories)
        for variable in resolution.referents:
            said = None if variable.anchor is None else reading.mentions[variable.anchor]
            if said and said.kind is Kind.PRONOUN:  # someone in particular, even if no one says who
                replaced[variable] = self.own.introduce(said, variable.type, self._source)
            elif said and (definition := definitions.get(variable)):
                replaced[variable] = self.own.introduce(said, variable.type, self._source)
                content = formula_of([definition], replaced)
                claim = f"{said.words} make a group"
                self.links.append(
                    Statement(content, claim, None, Standing.CONVENTION, "any things do")
                )
            elif said and (events := as_events(said, variable, self._histories, None)):
                replaced[variable] = self.own.introduce(said, variable.type, self._source)
                self.links.append(replace(events, content=substitute(events.content, replaced)))
            elif said and said.kind is Kind.DEFINITE:
                self.missing.append(said.words)
        for link in resolution.links:
            if link.variable and isinstance(link.antecedent.term, Variable):
                replaced[link.variable] = link.antecedent.term
        self.descriptions += _descriptions(reading, resolution, replaced)
        conditions = (*resolution.presupposed, *resolution.implicated, *resolution.asserted)
        referents = tuple(each for each in resolution.referents if each not in replaced)
        formula = simplified(Exists(referents, formula_of(conditions, replaced)))
        for link in resolution.links:
            if (equation := link.equation(replaced)) and not free_variables(equation):
                self.links.append(link.statement(equation, None))
            elif not link.is_certain:
                # The guess is built into the formula, so neither verdict may do without it.
                guess = Constant(f"guess {len(self.links)}", TRUTH)
                self.links.append(link.statement(guess, None))
                formula = Equals(guess, formula)
        return formula


def _descriptions(
    reading: Reading, resolution: Resolution, replaced: Mapping[Term, Term]
) -> Iterator[Description]:
    nodes = {each.position: each for each in reading.tree.root.walk()}
    for variable, box in resolution.descriptions.items():
        mention = reading.mentions[variable.anchor or 0]
        node = nodes.get(mention.position)
        if variable in replaced or mention.is_plural or not (node and node.first("relcl", "acl")):
            continue
        fits = simplified(formula_of([box], replaced))
        if free_variables(fits) == {variable}:
            yield Description(variable, fits, reading.tree.phrase(node.without("case")))


def _definitions(
    reading: Reading, resolution: Resolution, histories: Sequence[History]
) -> dict[Variable, Term]:
    """Who is in "Ann and Bo", or in "all the pumps". That such a group exists needs no source."""
    found = exhaustive(reading, resolution, histories)
    for group, description in resolution.descriptions.items():
        match formula := formula_of([description], {}):
            case ForAll((x,), Equals(left, _)) if left == MEMBER(x, group):
                found[group] = formula
    return {group: each for group, each in found.items() if free_variables(each) == {group}}


def shared(documents: Sequence[Document]) -> list[Statement[Term]]:
    """All that the texts say, with the conventions and assumptions that need no question."""
    whole = collected(documents).whole
    stated = whole.stated(None)
    return [*stated, *background(stated, whole.individuals.values(), None)]


def _as_statement(reading: Reading) -> str:
    """Undo a yes/no question's inversion: "Did it fail?" becomes "It failed"."""
    tree, root = reading.tree, reading.tree.root
    text = tree.text.rstrip(" .?!")
    subject, first = root.first("expl", "nsubj"), root.words[0]
    if not tree.is_question or reading.asked or subject is None or first.first != 0:
        return text
    start, end = tree.tokens[subject.words[0].first].start, tree.tokens[subject.words[-1].last].end
    if text[start - 1] in '"“' and text[end : end + 1] in ('"', "”"):
        start, end = start - 1, end + 1
    auxiliary, rest = text[:start].strip().lower(), text[end:]
    if auxiliary in ("do", "does", "did") and root.position > subject.position:
        verb = tree.tokens[root.position]
        tag = {"do": "VBP", "does": "VBZ", "did": "VBD"}[auxiliary]
        if not root.first("conj") and "not" not in root.forms("advmod"):
            rest = text[end : verb.start] + inflect(verb.text, tag) + text[verb.end :]
            return text[start].upper() + text[start + 1 : end] + rest
    return f"{text[start].upper()}{text[start + 1 : end]} {auxiliary}{rest}"
