"""Turning a question, or a claim to be checked, into a formula about what the texts mention."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from reasoner.discourse.background import background
from reasoner.discourse.documents import Document, link_statements
from reasoner.discourse.formulas import conjunction, formula_of, simplified
from reasoner.discourse.interpretation import interpret
from reasoner.discourse.presuppositions import resolve
from reasoner.discourse.referents import History, Individual
from reasoner.discourse.states import in_force
from reasoner.english.composition import Reading, Recall
from reasoner.english.mentions import Kind
from reasoner.english.morphology import inflect
from reasoner.english.preferences import Prime
from reasoner.english.sentences import split
from reasoner.errors import InputError
from reasoner.evidence import Source, Statement
from reasoner.logic.substitution import free_variables
from reasoner.logic.terms import Constant, Count, Exists, Term, Variable, subterms

_ASKED = "<asked>"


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
    reason: str | None
    """What the question takes for granted that the texts never mention."""


def pose(text: str, documents: Sequence[Document], *, same_scene: bool = False) -> Question:
    """Raise InputError if the question is not understood. Several sentences are one claim."""
    own, text = History(_ASKED), " ".join(text.split())
    histories = [document.history for document in documents]
    recall = documents[-1].recall if len(documents) == 1 else Recall()
    source = Source(_ASKED, text=text)
    primed = frozenset[Prime]().union(*(document.primes for document in documents))
    parts: list[Term] = []
    wordings, links, missing, asked = [], [], [], None
    for start, end in split(text) or [(0, 0)]:
        reading = interpret(text[start:end], recall, is_claim=True, primed=primed)
        if parts and reading.tree.is_question:
            raise InputError("ask one question at a time", column=start + 1, text=text)
        resolution = resolve(reading, histories, is_claim=True, same_scene=same_scene)
        mentions = {
            v: reading.mentions[v.anchor] for v in resolution.referents if v.anchor is not None
        }
        linked = {link.variable for link in resolution.links}
        # A pronoun is someone in particular, even where nothing says who.
        constants: dict[Term, Term] = {
            variable: own.introduce(mention, variable.type, source)
            for variable, mention in mentions.items()
            if mention.kind is Kind.PRONOUN or variable in linked
        }
        for link in resolution.links:
            if link.variable and isinstance(link.antecedent.term, Variable):
                constants[link.variable] = link.antecedent.term
        guesses, equations = link_statements(resolution.links, constants, None)
        links += [*guesses, *(each for each in equations if not free_variables(each.content))]
        conditions = (*resolution.presupposed, *resolution.implicated, *resolution.asserted)
        referents = tuple(each for each in resolution.referents if each not in constants)
        parts.append(simplified(Exists(referents, formula_of(conditions, constants))))
        wordings.append(_as_statement(reading))
        missing += [
            m.words for v, m in mentions.items() if m.kind is Kind.DEFINITE and v in referents
        ]
        for mention in reading.mentions:
            if mention.kind is Kind.NAME:
                own.name(mention, source)
        asked = asked or reading.asked
    formula = conjunction(parts)
    if not free_variables(formula) <= {asked}:
        raise InputError("a pronoun or question word in it could not be resolved", text=text)
    individuals = own.individuals.copy()
    for document in reversed(documents):
        individuals |= document.history.individuals
    stated = _stated(documents, reading.tense if reading.is_state else None)
    extra = background(stated, individuals.values(), formula)
    if any(isinstance(part, Count) for part in subterms(formula)):
        extra += [each for document in documents for each in document.uniqueness]
    return Question(
        formula,
        asked,
        ". ".join(wordings),
        (*stated, *links, *extra),
        tuple(individuals.values()),
        f'No source mentions "{missing[0]}" in those words.' if missing else None,
    )


def shared(documents: Sequence[Document]) -> list[Statement[Term]]:
    """All that the texts say, with the conventions and assumptions that need no question."""
    stated = _stated(documents, None)
    individuals = {each.constant: each for d in reversed(documents) for each in d.individuals}
    return [*stated, *background(stated, individuals.values(), None)]


def _stated(documents: Sequence[Document], tense: Constant | None) -> list[Statement[Term]]:
    statements = (statement for document in documents for statement in document.statements)
    return in_force(statements, [document.states for document in documents], tense)


def _as_statement(reading: Reading) -> str:
    """Undo a yes/no question's inversion: "Did it fail?" becomes "It failed"."""
    tree, root = reading.tree, reading.tree.root
    text = tree.text.rstrip(" .?!")
    subject, first = root.first("expl", "nsubj"), root.words[0]
    if not tree.is_question or reading.asked or subject is None or first.first != 0:
        return text
    start, end = tree.tokens[subject.words[0].first].start, tree.tokens[subject.words[-1].last].end
    auxiliary, rest = text[:start].strip().lower(), text[end:]
    if auxiliary in ("do", "does", "did") and root.position > subject.position:
        verb = tree.tokens[root.position]
        tag = {"do": "VBP", "does": "VBZ", "did": "VBD"}[auxiliary]
        if not root.first("conj") and "not" not in root.forms("advmod"):
            rest = text[end : verb.start] + inflect(verb.text, tag) + text[verb.end :]
            return text[start].upper() + text[start + 1 : end] + rest
    return f"{text[start].upper()}{text[start + 1 : end]} {auxiliary}{rest}"
