"""Reading a text, sentence by sentence, into statements."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from reasoner.discourse.formulas import conjunction, formula_of
from reasoner.discourse.interpretation import interpret
from reasoner.discourse.presuppositions import Link, Resolution, resolve
from reasoner.discourse.referents import History, Individual, Referent
from reasoner.discourse.states import States
from reasoner.discourse.uniqueness import UNIQUENESS, uniqueness
from reasoner.discourse.wording import Wording
from reasoner.english.composition import Reading, Recall
from reasoner.english.mentions import Kind, Mention
from reasoner.english.preferences import Prime, primes
from reasoner.english.vocabulary import word_of
from reasoner.errors import InputError
from reasoner.evidence import Source, Standing, Statement, Unread
from reasoner.logic.substitution import free_variables, substitute
from reasoner.logic.terms import TRUE, Apply, Constant, Equals, Term, Variable, conjuncts

PARTLY_READ = "it was read without"

_PRONOUN_CONFIDENCE = 0.6


@dataclass(frozen=True)
class Document:
    statements: tuple[Statement[Term], ...]
    unread: tuple[Unread, ...]
    history: History
    uniqueness: tuple[Statement[Term], ...]
    """That nothing else fits a definite. It is assumed only for questions of number."""
    states: States
    recall: Recall
    primes: frozenset[Prime]

    @property
    def individuals(self) -> tuple[Individual, ...]:
        return tuple(self.history.individuals.values())


def read(sentences: Sequence[Source], scope: str) -> Document:
    """Read a text. `scope` sets its constants apart from those of other texts."""
    history, recall, states = History(scope), Recall(), States()
    statements: list[Statement[Term]] = []
    unread, primed = [], set()
    for source in sentences:
        try:
            reading = interpret(source.text or "", recall, is_claim=False)
            statements += _statements(reading, source, history, states)
            recall = reading.recall
            primed |= primes(reading.tree.root)
            if reading.omitted:
                left_out = " and ".join(f'"{words}"' for words in reading.omitted)
                unread.append(Unread(source, f"{PARTLY_READ} {left_out}"))
        except InputError as error:
            unread.append(Unread(source, error.message))
            # What it mentioned is not known, so a pronoun must not reach past it unchallenged.
            history.add([])
    unique = tuple(each for each in statements if each.rule == UNIQUENESS)
    said = tuple(each for each in statements if each.rule != UNIQUENESS)
    return Document(said, tuple(unread), history, unique, states, recall, frozenset(primed))


def _statements(
    reading: Reading, source: Source, history: History, states: States
) -> list[Statement[Term]]:
    resolution = resolve(reading, [history], is_claim=False)
    # A question asserts nothing, but what it takes for granted still stands.
    asserted = [] if reading.tree.is_question else resolution.asserted
    said = formula_of([*resolution.presupposed, *asserted], {})
    asides = formula_of(resolution.implicated, {}) if reading.asked is None else TRUE
    used = free_variables(conjunction([said, asides]))
    if not used <= {*resolution.referents}:
        raise InputError("a pronoun or question word in it could not be resolved")
    constants = _constants(reading, resolution, conjunction([said, asides]), source, history)
    guesses, links = link_statements(resolution.links, constants, source)
    remember(resolution, constants, conjunction([said, asides]), source, history)
    text, wording = source.text or "", Wording(history.individuals)
    statements = []
    for aside in _apart(_grounded(asides, constants)):
        statements.append(Statement(aside, wording([aside]) or text, source, premises=guesses))
    if (whole := _grounded(said, constants)) != TRUE:
        statements.append(Statement(whole, text, source, premises=guesses))
        if reading.is_state:
            state = _grounded(formula_of(asserted, {}), constants)
            states.note(statements[-1], state, reading.tense)
    # A guess may turn out to involve something that exists only under a quantifier.
    extras = (*links, *uniqueness(reading, resolution, constants, source))
    return [*statements, *(each for each in extras if not free_variables(each.content))]


def _apart(asides: Term) -> Iterator[Term]:
    """Yield each aside that can be worded alone, then the others together."""
    rest = []
    for aside in conjuncts(asides):
        is_simple = isinstance(aside, Apply) and all(
            isinstance(each, Constant) and each.type is Constant("").type
            for each in aside.arguments
        )
        if is_simple:
            yield aside
        else:
            rest.append(aside)
    if conjunction(rest) != TRUE:
        yield conjunction(rest)


def _grounded(formula: Term, constants: Mapping[Term, Term]) -> Term:
    parts = conjuncts(substitute(formula, constants))
    return conjunction(p for p in parts if not (isinstance(p, Equals) and p.left == p.right))


def _constants(
    reading: Reading, resolution: Resolution, formula: Term, source: Source, history: History
) -> dict[Term, Term]:
    """Give each top-level referent a constant: a name, if the sentence says which it is."""
    constants: dict[Term, Term] = {}
    for part in conjuncts(formula):
        if isinstance(part, Equals):
            for one, other in ((part.left, part.right), (part.right, part.left)):
                if isinstance(one, Variable) and isinstance(other, Constant):
                    constants.setdefault(one, other)
    for link in resolution.links:
        constants.pop(link.variable or TRUE, None)
    for variable in resolution.referents:
        if variable not in constants:
            mention = None if variable.anchor is None else reading.mentions[variable.anchor]
            constants[variable] = history.introduce(mention, variable.type, source)
    return constants


def link_statements(
    links: Sequence[Link], constants: Mapping[Term, Term], source: Source | None
) -> tuple[tuple[Statement[Term], ...], list[Statement[Term]]]:
    """Word the links: guesses that are built into the sentence, and equations beside it."""
    built_in, equations = [], []
    for link in links:
        words, antecedent = link.mention.words, link.antecedent.mention.words
        kind = "pronoun" if link.mention.kind is Kind.PRONOUN else "coreference"
        standing = Standing.CONVENTION if link.is_certain else Standing.ASSUMED
        rule = "nothing else fits" if link.is_certain else kind
        statement: Statement[Term] = Statement(
            TRUE,
            f'"{words}" is "{antecedent}"',
            source,
            standing,
            rule,
            (),
            None,
            _PRONOUN_CONFIDENCE,
        )
        if link.variable:
            equation = substitute(Equals(link.variable, link.antecedent.term), constants)
            equations.append(replace(statement, content=equation))
        elif not link.is_certain:
            built_in.append(statement)
    return tuple(built_in), equations


def remember(
    resolution: Resolution,
    constants: Mapping[Term, Term],
    formula: Term,
    source: Source,
    history: History,
) -> None:
    referents = []
    for each in resolution.mentioned:
        if each.mention.kind is Kind.NAME:
            history.name(each.mention, source)
        term = constants.get(each.term, each.term)
        owner = each.owner and constants.get(each.owner, each.owner)
        referents.append(replace(each, term=term, owner=owner))
        if each.mention.kind is Kind.PRONOUN and each.mention.head in ("he", "she", "it"):
            history.genders.setdefault(term, each.mention.head)
    history.add(referents)
    # "Atlas is a server" lets "the server" be Atlas.
    for part in conjuncts(substitute(formula, constants)):
        match part:
            case Apply(Constant() as predicate, (Constant() as thing,)):
                word, named = word_of(predicate), history.individuals.get(thing)
                if word and word.pos == "n" and named and named.is_name:
                    mention = Mention(Kind.NAME, word.lemma, named.label, 0)
                    referent = Referent(thing, mention, len(history.sentences) - 1)
                    history.by_head[word.lemma].setdefault(thing, referent)
