"""What "instead" rules out, and what happened in its place.

The cues are those of Webber 2013, "What excludes an Alternative in Coherence Relations?".
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from reasoner.discourse.axioms import assumption, rule
from reasoner.discourse.formulas import conjunction
from reasoner.discourse.referents import History
from reasoner.english.meanings import word_class
from reasoner.english.mentions import Kind, Mention
from reasoner.english.syntax import Node, Tree
from reasoner.english.vocabulary import (
    CONTENT,
    OBJECT,
    PAST,
    SUBJECT,
    TENSES,
    adverb,
    preposition,
    verb,
    word_of,
)
from reasoner.evidence import Source, Standing, Statement
from reasoner.logic.substitution import constants
from reasoner.logic.symbols import INTERVAL_RELATIONS, as_actual, contextual, is_contextual
from reasoner.logic.terms import (
    And,
    Apply,
    Constant,
    Exists,
    Not,
    Term,
    conjuncts,
    map_children,
    subterms,
)
from reasoner.logic.types import ENTITY, EVENT

SENTENCES_SEARCHED = 2
"""How far back a bare "instead" looks."""

_PREPOSITIONS = ("instead of", "rather than")
_LINKS = dict(zip("PQ", map(preposition, _PREPOSITIONS), strict=True))
_INSTEAD = adverb("instead")
_OBLIGATIONS = ("should", "ought", "could")


def alternatives(
    tree: Tree,
    events: Mapping[int, Term],
    said: Statement[Term],
    earlier: Sequence[Statement[Term]],
    history: History,
) -> Iterator[Statement[Term]]:
    """`events` are a sentence's, by their verbs' positions. `earlier` ends with the latest."""
    facts = [*conjuncts(said.content)]
    for node in (tree.root, *tree.root.all("conj")):
        event, markers = events.get(node.position), [*filter(_is_marker, node.children)]
        if not markers or not isinstance(event, Constant) or PAST(event) not in facts:
            continue
        words = tree.phrase(node.without("nsubj", "cc", "conj", *markers))
        mention = Mention(Kind.EVENT, "alternative", words, node.position)
        act = history.introduce(mention, ENTITY, said.source or Source(""))
        yield _in_its_place(event, act, facts, said)
        if markers[0].role == "advmod":
            searched = [*earlier, said] if node.role == "conj" else earlier
            yield from _excluded(event, searched, said, history)


def _is_marker(node: Node) -> bool:
    word = " ".join(node.forms("mark", "case"))
    return word in _PREPOSITIONS or (node.role == "advmod" and node.form == "instead")


def _in_its_place(
    event: Constant, act: Constant, facts: Sequence[Term], said: Statement[Term]
) -> Statement[Term]:
    """`act` is the chosen event as a thing: what happened, and what its agent did."""
    agents = [
        each.arguments[1]
        for each in facts
        if isinstance(each, Apply) and each.function == SUBJECT and each.arguments[0] == event
    ]
    synonyms = rule("∀c. P(d, c) ↔ Q(d, c)", d=event, **_LINKS)
    parts = [_INSTEAD(event), synonyms, _wrapping(event, act, "happen", SUBJECT, None)]
    parts += (_wrapping(event, act, "do", OBJECT, agent) for agent in agents)
    return replace(
        said,
        content=conjunction(parts),
        claim="That is what happened instead",
        standing=Standing.CONVENTION,
        rule='what "instead" means',
        premises=(said,),
    )


def _wrapping(
    event: Constant, act: Constant, lemma: str, role: Constant, agent: Term | None
) -> Term:
    names = {"V": verb(lemma), "R": role, "T": PAST, "I": _INSTEAD, "a": act, "d": event}
    text = "∃e:v. V(e) ∧ R(e, a) ∧ T(e) ∧ I(e) ∧ (∀c. P(d, c) → P(e, c) ∧ Q(e, c))"
    names |= _LINKS
    if isinstance(agent, Constant):
        return rule(f"{text} ∧ S(e, b)", **names, S=SUBJECT, b=agent)
    return rule(f"{text} ∧ W(e, a)", **names, W=INTERVAL_RELATIONS["equals"])


def _excluded(
    event: Constant, searched: Sequence[Statement[Term]], said: Statement[Term], history: History
) -> Iterator[Statement[Term]]:
    """Take the nearest thing that was denied, or only wanted or due, for what is replaced."""
    for statement in reversed(searched):
        if (option := _option(statement.content)) is not None:
            context = history.introduce(None, ENTITY, said.source or Source(""))
            links = (link(event, context) for link in _LINKS.values())
            undone = Exists(option.variables, And((option.body, PAST(option.variables[0]))))
            content = conjunction([*links, Not(_held(option, context)), Not(undone)])
            claim = f'"instead" rules out what is raised in "{statement.claim}"'
            guess = assumption(content, claim, "alternative", 0.6, said.source)
            yield replace(guess, premises=(statement, said))
            return


def _option(formula: Term) -> Exists | None:
    """The last event that a formula raises and does not assert. Its event variable is first."""
    facts = [*conjuncts(formula)]
    for fact in reversed(facts):
        match fact:
            case Not(Exists() as denied) if not any(map(is_contextual, constants(denied))):
                return _about_an_event(denied)
            case Exists():
                for context in (each for each in _prospects(facts) if _is_held_in(fact, each)):
                    return _about_an_event(as_actual(fact, context))
    return None


def _prospects(facts: Sequence[Term]) -> Iterator[Term]:
    """The contexts of plans, wishes, efforts and duties. Reports and beliefs are no cue."""
    words = [
        (word, each.arguments[0])
        for each in facts
        if isinstance(each, Apply) and (word := word_of(each.function))
    ]
    yield from (of for word, of in words if word.pos == "m" and word.lemma in _OBLIGATIONS)
    holders = {of for word, of in words if word.lemma in word_class("anticipating")}
    for each in facts:
        if isinstance(each, Apply) and each.function == CONTENT and each.arguments[0] in holders:
            yield each.arguments[1]


def _is_held_in(formula: Term, context: Term) -> bool:
    """Whether a formula speaks of that context, and of nothing else."""
    atoms = [each for each in subterms(formula) if isinstance(each, Apply)]
    return all(
        isinstance(each.function, Constant)
        and is_contextual(each.function)
        and each.arguments[0] == context
        for each in atoms
    )


def _about_an_event(formula: Term) -> Exists | None:
    if not isinstance(formula, Exists):
        return None
    events = [each for each in formula.variables if each.type is EVENT]
    parts = [
        each
        for each in conjuncts(formula.body)
        if not (isinstance(each, Apply) and each.function in TENSES)
    ]
    if len(events) != 1 or not all(isinstance(each, Apply) for each in parts):
        return None
    others = (each for each in formula.variables if each not in events)
    return Exists((*events, *others), conjunction(parts))


def _held(term: Term, context: Constant) -> Term:
    match term:
        case Apply(Constant() as predicate, arguments):
            return contextual(predicate)(context, *arguments)
    return map_children(term, lambda child: _held(child, context))
