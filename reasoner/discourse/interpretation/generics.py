"""Guesses that a sentence is meant more generally than its words say."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from reasoner.discourse.formulas import conjunction, formula_of
from reasoner.discourse.interpretation import guesses
from reasoner.discourse.reference.presuppositions import Resolution
from reasoner.discourse.referents import Referent
from reasoner.english.composition import Reading
from reasoner.english.composition.noun_phrases.descriptions import is_bare, is_plural
from reasoner.english.composition.time.tense import tense_of
from reasoner.english.mentions import Kind
from reasoner.english.syntax import Tree
from reasoner.english.vocabulary import PRESENT, noun
from reasoner.evidence import Source, Statement
from reasoner.logic.substitution import constants, free_variables, substitute
from reasoner.logic.terms import (
    Apply,
    Constant,
    Exists,
    ForAll,
    Implies,
    Not,
    Term,
    Variable,
    conjuncts,
)

_ANYONE = Variable("anyone")


def general_rules(
    reading: Reading, resolution: Resolution, named: Mapping[Term, Term], source: Source
) -> Iterator[Statement[Term]]:
    """Read "if you cancel, you pay" and "if the tenant cancels, she pays" as about anyone."""
    condition = next((n for n in reading.tree.root.all("advcl") if n.forms("mark") == ["if"]), None)
    subject = condition and condition.first("nsubj")
    if (
        not condition
        or not subject
        or reading.tree.is_question
        or tense_of(condition, None) != PRESENT
    ):
        return
    for each in resolution.mentioned:
        is_taken_up = sum(other.term == each.term for other in resolution.mentioned) > 1
        is_subject = each.mention.position == subject.position
        if is_subject and is_taken_up and (kind := _kind(each, resolution)):
            links = (link for link in resolution.links if link.antecedent.term == each.term)
            same = {each.term, *(link.variable for link in links if link.variable)}
            rule = Implies(kind, formula_of(resolution.asserted, {}))
            general = ForAll(
                (_ANYONE,), substitute(rule, {**named, **dict.fromkeys(same, _ANYONE)})
            )
            if not free_variables(general):
                yield guesses.reading(general, f'"{each.mention.words}" means any such one', source)


def _kind(referent: Referent, resolution: Resolution) -> Term | None:
    """What "you" is, or a definite that the text has not brought up."""
    mention = referent.mention
    if mention.head == "you":
        return noun("person")(referent.term)
    if mention.is_group or mention.owner is not None or not isinstance(referent.term, Variable):
        return None
    description = resolution.descriptions.get(referent.term)
    return description and formula_of([description], {})


def for_each_of_a_kind(
    said: Term,
    resolution: Resolution,
    named: Mapping[Term, Term],
    earlier: Sequence[Term],
    source: Source,
) -> Iterator[Statement[Term]]:
    """After "members get a rent discount", "guests never get the discount" denies them any."""
    rules = [each for each in conjuncts(said) if isinstance(each, ForAll | Not)]
    for each in resolution.mentioned:
        mention, thing = each.mention, named.get(each.term)
        is_plain = not (mention.is_plural or mention.descriptors) and mention.owner is None
        if mention.kind is not Kind.DEFINITE or not is_plain or thing is None:
            continue
        if any(link.mention is mention for link in resolution.links):
            continue
        denials = [rule for rule in rules if _is_denied_of(thing, rule)]
        kinds = {kind for text in earlier for kind in _granted(noun(mention.head), text)}
        for rule in denials if len(kinds) == 1 else ():
            kind = conjunction(word(_ANYONE) for word in next(iter(kinds)))
            general = ForAll((_ANYONE,), Implies(kind, substitute(rule, {thing: _ANYONE})))
            yield guesses.reading(general, f'"{mention.words}" means any such one', source)


def _is_denied_of(thing: Term, rule: Term) -> bool:
    denied = (
        rule.body.consequent
        if isinstance(rule, ForAll) and isinstance(rule.body, Implies)
        else rule
    )
    return isinstance(denied, Not) and {thing, PRESENT} <= constants(denied)


def _granted(head: Constant, formula: Term) -> Iterator[tuple[Term, ...]]:
    """The descriptions under which a rule gives each of its cases a thing with this noun."""
    for rule in (each for each in conjuncts(formula) if isinstance(each, ForAll)):
        if isinstance(rule.body, Implies) and isinstance(given := rule.body.consequent, Exists):
            atoms = [each for each in conjuncts(given.body) if isinstance(each, Apply)]
            for it in (each for each in given.variables if head(each) in atoms):
                yield tuple(each.function for each in atoms if each.arguments == (it,))


def some_of_the_kind(claim: Term, tree: Tree) -> Iterator[Statement[Term]]:
    """To ask if visitors get a pass takes visitors for granted. Without any, no rule denies it."""
    subject = tree.root.first("nsubj")
    if subject is None or not (is_bare(subject) and is_plural(subject)):
        return
    for part in conjuncts(claim):
        match part:
            case ForAll(variables, Implies(kind, _)) if not free_variables(part):
                words = f'"{tree.phrase(subject)}" speaks of at least one'
                yield guesses.reading(Exists(variables, kind), words, None)
