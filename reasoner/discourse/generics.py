"""Guesses that a sentence is meant more generally than its words say."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from reasoner.discourse import guesses
from reasoner.discourse.axioms import assumption
from reasoner.discourse.formulas import formula_of
from reasoner.discourse.presuppositions import Resolution
from reasoner.discourse.referents import Individual, Referent
from reasoner.english import animacy
from reasoner.english.composition import Reading
from reasoner.english.composition.tense import tense_of
from reasoner.english.vocabulary import PRESENT, noun, word_of
from reasoner.evidence import Source, Statement
from reasoner.logic.substitution import constants, free_variables, substitute
from reasoner.logic.terms import (
    Apply,
    Constant,
    ForAll,
    Implies,
    Term,
    Variable,
    conjuncts,
    subterms,
)

_ANYONE = Variable("anyone")
_FEWEST_RULES_FOR_A_TOPIC = 2


def general_rules(
    reading: Reading, resolution: Resolution, named: Mapping[Term, Term], source: Source
) -> Iterator[Statement[Term]]:
    """Read "if you cancel, ..." and "if the tenant cancels, ..." as being about any such one."""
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
        if each.mention.position == subject.position and (kind := _kind(each, resolution)):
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


def topics(
    stated: Sequence[Statement[Term]], things: Sequence[Individual], claim: Term
) -> Iterator[Statement[Term]]:
    """Where rule after rule is about "pupils who ...", someone undescribed is taken to be a pupil.

    Nothing is assumed if the text or the claim ever treats being a pupil as open to question.
    """
    rules: Counter[Constant] = Counter()
    questioned, described = set(constants(claim)), set[Term]()
    for part in (part for statement in stated for part in conjuncts(statement.content)):
        match part:
            case ForAll((first, *_), Implies(restrictor, scope)):
                kinds = [kind for kind, thing in _nouns(restrictor) if thing == first][:1]
                rules.update(kinds if len(conjuncts(restrictor)) > 1 else ())
                questioned |= constants(scope) - {*kinds}
            case _:
                described |= {thing for _, thing in _nouns(part)}
    common = [kind for kind, count in rules.items() if count >= _FEWEST_RULES_FOR_A_TOPIC]
    if len(common) != 1 or common[0] in questioned or common[0] == noun("person"):
        return
    topic = common[0].name.removesuffix(".n")
    for each in things:
        if each.is_name and each.constant not in described and _could_be(each, topic):
            said = f'{each.label} is one of those that the rules call "{topic}"'
            yield assumption(common[0](each.constant), said, "topic", 0.3)


def _could_be(name: Individual, kind: str) -> bool:
    """Whether a name is first used as a subject, and suits the kind."""
    if not (name.source.text or "").removeprefix("If ").startswith(name.label):
        return False
    if animacy.is_animate(kind):
        return animacy.can_name_a_person(name.label)
    return not animacy.gender_of_name(name.label)


def _nouns(formula: Term) -> Iterator[tuple[Constant, Term]]:
    for part in subterms(formula):
        match part:
            case Apply(Constant() as kind, (thing,)) if (word := word_of(kind)) and word.pos == "n":
                yield kind, thing
