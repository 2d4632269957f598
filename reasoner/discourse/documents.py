"""Reading a text, sentence by sentence, into statements."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from reasoner.discourse.events.alternatives import SENTENCES_SEARCHED, alternatives
from reasoner.discourse.events.happenings import link_nouns, note_events
from reasoner.discourse.events.offices import callings
from reasoner.discourse.formulas import conjunction, formula_of
from reasoner.discourse.instances.assumptions import Sentence, about_the_last
from reasoner.discourse.interpretation import guesses
from reasoner.discourse.interpretation.completion import completed
from reasoner.discourse.interpretation.concessions import without_concession
from reasoner.discourse.interpretation.generics import for_each_of_a_kind, general_rules
from reasoner.discourse.interpretation.readings import interpret
from reasoner.discourse.interpretation.roles import role_rules
from reasoner.discourse.reference.presuppositions import Resolution, resolve
from reasoner.discourse.reference.there import at_the_place
from reasoner.discourse.reference.uniqueness import distinct_conjuncts, exhaustive, uniqueness
from reasoner.discourse.referents import History, Individual, Referent
from reasoner.discourse.sets.members import named_members
from reasoner.discourse.sets.parts import divided, overfull
from reasoner.discourse.sets.sums import offer_groups
from reasoner.discourse.time import dating, life_dates
from reasoner.discourse.time.calendar import Calendar
from reasoner.discourse.time.changes import limit_overtaken
from reasoner.discourse.time.narrative import sequence
from reasoner.discourse.time.states import States, was_so
from reasoner.discourse.wording import Wording
from reasoner.english.composition import Reading, Recall
from reasoner.english.mentions import Kind, Mention
from reasoner.english.parsing.priming import Prime, primes
from reasoner.english.parsing.rewording import reworded
from reasoner.english.syntax import Tree
from reasoner.english.vocabulary import NOW, word_of
from reasoner.errors import InputError
from reasoner.evidence import Source, Statement, Unread
from reasoner.logic.substitution import free_variables, substitute
from reasoner.logic.symbols import MEMBER
from reasoner.logic.terms import TRUE, Apply, Constant, Equals, Not, Term, Variable, conjuncts
from reasoner.logic.types import ENTITY
from reasoner.watching import watched

PARTLY_READ = "it was read without"

_SENTENCES_THAT_PRIME = 8


@dataclass
class Document:
    """What a text states, and what a later sentence or a question can refer back to."""

    history: History
    statements: list[Statement[Term]] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)
    uniqueness: list[Statement[Term]] = field(default_factory=list)
    """That nothing else fits a definite, and that conjuncts differ. Only counting needs it."""
    runners_up: dict[Statement[Term], Statement[Term]] = field(default_factory=dict)
    """For a guess at what a mention means, the next best."""
    states: States = field(default_factory=States)
    recall: Recall = field(default_factory=Recall)
    primes: set[Prime] = field(default_factory=set)
    recent_primes: deque[set[Prime]] = field(
        default_factory=lambda: deque(maxlen=_SENTENCES_THAT_PRIME)
    )
    previous: Tree | None = None
    calendar: Calendar = field(default_factory=Calendar)
    sentences: list[Sentence] = field(default_factory=list)
    recent: deque[Statement[Term]] = field(default_factory=lambda: deque(maxlen=SENTENCES_SEARCHED))
    """What the last few sentences state."""

    @property
    def individuals(self) -> tuple[Individual, ...]:
        return tuple(self.history.individuals.values())


def read(sentences: Sequence[Source], scope: str, written: str | None = None) -> Document:
    """Read a text. `scope` sets its constants apart from those of other texts.

    `written` is the date of writing, as YYYY-MM-DD.
    """
    document = Document(History(scope), calendar=Calendar(written))
    for source in watched(sentences, len(sentences), "reading sentences"):
        read_on(document, source)
    return document


def read_on(document: Document, source: Source) -> None:
    try:
        _read_sentence(source, document)
    except InputError as error:
        document.unread.append(Unread(source, error.message))
        document.history.interrupt()
        document.previous = None
        document.sentences.append(Sentence(source))
        document.recent.clear()


def _read_sentence(source: Source, document: Document) -> None:
    text = source.text or ""
    given: tuple[Statement[Term], ...] = ()
    if whole := completed(text, document.previous):
        text, given = whole, (guesses.reading(TRUE, f'it is short for "{whole}"', source),)
    primed = frozenset[Prime]().union(*document.recent_primes)
    understood = partial(interpret, recall=document.recall, is_claim=False, primed=primed)
    text, spans = life_dates.bracketed(without_concession(text))
    for life in spans:
        guess = (guesses.reading(TRUE, life.guess, source),) if life.guess else ()
        for sentence in life.sentences:
            _add(understood(sentence), source, document, guess)
    reading = dating.in_source(reworded(text), document.calendar, understood)
    first = len(document.statements)
    _add(reading, source, document, given)
    document.previous = reading.tree
    document.sentences.append(Sentence(source, reading.tree, (*document.history.sentences[-1],)))
    document.statements += at_the_place(document.statements[first:], document.sentences)
    limit_overtaken(document.statements, document.sentences, document.history.meant)
    document.statements += about_the_last(document.sentences)


def _add(
    reading: Reading, source: Source, document: Document, given: tuple[Statement[Term], ...]
) -> None:
    """State a sentence. `given` holds the guesses that all of it rests on."""
    history, text = document.history, source.text or ""
    resolution = resolve(reading, [history], is_claim=False)
    # A question asserts nothing, but what it takes for granted still stands.
    is_question = reading.tree.is_question or text.endswith("?")
    asserted = TRUE if is_question else formula_of(resolution.asserted, {})
    asides = TRUE if reading.asked else formula_of(resolution.implicated, {})
    said = conjunction([formula_of(resolution.presupposed, {}), asserted])
    whole = conjunction([said, asides])
    if not free_variables(whole) <= {*resolution.referents}:
        raise InputError("a pronoun or question word in it could not be resolved")
    constants = _constants(reading, resolution, whole, source, history)
    constants[NOW] = history.now
    said = conjunction(
        [said, *_others(resolution, history), *sequence(reading, resolution, history)]
    )
    _remember(resolution, constants, whole, source, history)
    note_events(grounded := _grounded(whole, constants), history)
    history.setting.note(grounded)
    document.statements += link_nouns(history, source)
    said, guessed = guesses.separated(_grounded(said, constants), source)
    document.uniqueness += distinct_conjuncts(history.sentences[-1], source)
    offer_groups(said, reading.mentions, history, source)

    built_in = (link for link in resolution.links if not link.variable and not link.is_certain)
    given += tuple(link.statement(TRUE, source) for link in built_in)
    wording = Wording(history.individuals)
    asides, supposed = guesses.separated(_grounded(asides, constants), source)
    guessed += supposed
    for aside in _apart(asides):
        claim = wording([aside]) or text
        document.statements.append(Statement(aside, claim, source, premises=given))
        if was_so(aside, reading.tree.root):
            document.states.past.add(document.statements[-1])
    if said != TRUE:
        stated = Statement(said, text, source, premises=given)
        _state(stated, _grounded(asserted, constants), reading, document)
        given = (stated,)  # a guess at what it means rests on the sentence
    document.statements += divided(history, source)
    document.statements += overfull(asides, history, source)

    guessed += named_members(_grounded(whole, constants), reading.tree, history, source)
    guessed += general_rules(reading, resolution, constants, source)
    earlier = [each.content for each in document.recent]
    guessed += for_each_of_a_kind(said, resolution, constants, earlier, source)
    guessed += role_rules(said, reading, resolution, constants, source)
    guessed += _leaving_none_out(reading, resolution, constants, source, history)
    document.statements += (replace(each, premises=given) for each in guessed)
    for calling in callings(said, source):
        document.statements.append(replace(calling, premises=given))
        document.states.note(document.statements[-1], calling.content, reading.tense)

    _state_links(resolution, constants, source, document)
    document.uniqueness += uniqueness(reading, resolution, constants, source)
    _carry_forward(reading, document)
    if reading.omitted:
        left_out = " and ".join(f'"{words}"' for words in reading.omitted)
        document.unread.append(Unread(source, f"{PARTLY_READ} {left_out}"))


def _state(stated: Statement[Term], asserted: Term, reading: Reading, document: Document) -> None:
    """Add what a sentence says outright, and what an "instead" in it rules out."""
    history, earlier = document.history, [*document.recent]
    document.statements.append(stated)
    document.recent.append(stated)
    if reading.is_state:
        document.states.note(stated, asserted, reading.tense)
    events = {
        each.mention.position: each.term
        for each in history.sentences[-1]
        if each.mention.kind is Kind.EVENT
    }
    document.statements += alternatives(reading.tree, events, stated, earlier, history)


def _leaving_none_out(
    reading: Reading,
    resolution: Resolution,
    constants: Mapping[Term, Term],
    source: Source,
    history: History,
) -> Iterator[Statement[Term]]:
    for group, members in exhaustive(reading, resolution, [history]).items():
        if not free_variables(members := substitute(members, constants)):
            words = reading.mentions[group.anchor or 0].words
            history.exhaustive.add(constants.get(group, group))
            yield guesses.reading(members, f'"{words}" leaves none out', source)


def _state_links(
    resolution: Resolution, constants: Mapping[Term, Term], source: Source, document: Document
) -> None:
    """Say what each pronoun and definite was taken to mean."""
    history = document.history
    for link in resolution.links:
        if link.mention.kind is Kind.PRONOUN and link.antecedent.term in history.latent:
            document.statements.append(history.latent.pop(link.antecedent.term))
        # An antecedent may have turned out to exist only under a quantifier.
        if (equation := link.equation(constants)) and not free_variables(equation):
            document.statements.append(link.statement(equation, source))
            document.runners_up.update(link.runners_up(constants, source))


def _carry_forward(reading: Reading, document: Document) -> None:
    """Keep what the wording of this sentence suggests about the next."""
    document.history.quantified.update(
        (each.head, each.descriptors)
        for each in reading.mentions
        if each.words.lower().startswith(("every ", "each ")) and each.kind is Kind.INDEFINITE
    )
    document.recall = reading.recall
    document.recent_primes.append(primes(reading.tree.root))
    document.primes |= document.recent_primes[-1]


def _others(resolution: Resolution, history: History) -> Iterator[Term]:
    """Say that "another pump" is not the last pump, or one of the last pumps."""
    for index, new in enumerate(resolution.mentioned):
        if new.mention.is_another and not new.mention.is_group and isinstance(new.term, Variable):
            earlier = (*history.called(new.mention.head, False), *resolution.mentioned[:index])
            for old in [each for each in earlier if each.mention.head == new.mention.head][-1:]:
                yield Not((MEMBER if old.mention.is_group else Equals)(new.term, old.term))


def _apart(asides: Term) -> Iterator[Term]:
    """Yield each aside that can be worded alone, then the others together."""
    rest = []
    for aside in conjuncts(asides):
        is_simple = isinstance(aside, Apply) and all(
            isinstance(each, Constant) and each.type is ENTITY for each in aside.arguments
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


def _remember(
    resolution: Resolution,
    constants: Mapping[Term, Term],
    formula: Term,
    source: Source,
    history: History,
) -> None:
    referents = []
    for link in resolution.links:
        meant = history.meant(constants.get(link.antecedent.term, link.antecedent.term))
        if link.variable and link.variable in constants and constants[link.variable] != meant:
            history.guessed[constants[link.variable]] = meant
    for each in resolution.mentioned:
        if each.mention.kind is Kind.NAME:
            history.name(each.mention, source)
        term = constants.get(each.term, each.term)
        owner = each.owner and constants.get(each.owner, each.owner)
        referents.append(replace(each, term=term, owner=owner))
        if each.mention.kind is Kind.PRONOUN and each.mention.head in ("he", "she", "it"):
            history.note_gender(term, each.mention.head)
    history.add(referents)
    # "Atlas is a server" lets "the server" be Atlas.
    for part in conjuncts(substitute(formula, constants)):
        match part:
            case Apply(Constant() as predicate, (Constant() as thing,)):
                word, named = word_of(predicate), history.individuals.get(thing)
                if word and word.pos == "n" and named and named.is_name:
                    mention = Mention(Kind.NAME, word.lemma, named.label, 0)
                    referent = Referent(thing, mention, len(history.sentences) - 1)
                    history.list_by_head(referent)
