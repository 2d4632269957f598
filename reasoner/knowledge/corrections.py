"""Applying what a user has decided about assumptions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from reasoner.evidence import Assumption, Finding, Severity, Standing, Statement
from reasoner.formats.corrections import Action, Correction, agree
from reasoner.logic.terms import Constant, Equals

if TYPE_CHECKING:
    from reasoner.discourse import Document, Individual

_Content = TypeVar("_Content")

_OF_REFERENCE = ("pronoun", "coreference")


class Corrections:
    def __init__(self, corrections: Iterable[Correction], documents: Sequence[Document]) -> None:
        self._all = [*corrections]
        self._documents = documents
        self._by_id = {each.id: each for each in reversed(self._all)}
        # Where two files disagree, neither is followed.
        self._disputed = [e for e in self._all if not agree(e, self._by_id[e.id])]
        self._firsts = {each.id: self._by_id[each.id] for each in self._disputed}
        for id in self._firsts:
            del self._by_id[id]

    def applied(self, statements: Iterable[Statement[_Content]]) -> list[Statement[_Content]]:
        """Leave out all that rests on a rejected assumption, and state the accepted ones."""
        return [new for each in statements if (new := self._corrected(each))]

    def findings(self) -> Iterator[Finding]:
        """The lines that have no effect, as far as that is known without a question."""
        for each in self._disputed:
            first = self._firsts[each.id].source
            message = f"{first} decides {each.id} otherwise, so neither line is followed"
            yield Finding.at(each.source, "correction/conflict", Severity.WARNING, message, [first])
        made = {_id(each): each for each in self._guesses()} if self._documents else {}
        for each in self._by_id.values():
            if fault := self._fault(each, made.get(each.id)):
                yield Finding.at(each.source, "correction/unmatched", Severity.WARNING, fault)

    def _fault(self, correction: Correction, guess: Statement[Any] | None) -> str | None:
        is_of_reference = correction.id.rpartition("-")[0] in _OF_REFERENCE
        if guess is None and is_of_reference:
            return f"no assumption about the sources has the id {correction.id}"
        if correction.antecedent is None:
            return None
        if not (guess and is_of_reference and isinstance(guess.content, Equals)):
            return f"{correction.id} is only rejected: it takes a sentence, with its full stop"
        fitting = self._called(correction.antecedent, guess)
        if len(fitting) != 1:
            amount = "several things are" if fitting else "nothing is"
            return f'{correction.id} is only rejected: {amount} called "{correction.antecedent}"'
        return None

    def _guesses(self) -> Iterator[Statement[Any]]:
        from reasoner.discourse import shared

        parts = (part for each in shared(self._documents) for part in each.support())
        yield from (each for each in parts if each.standing is Standing.ASSUMED)
        for document in self._documents:
            yield from document.runners_up.values()

    def _corrected(self, statement: Statement[Any]) -> Statement[Any] | None:
        if not statement.is_assumed:
            return statement
        premises = [self._corrected(each) for each in statement.premises]
        if None in premises:
            return None
        new = replace(statement, premises=tuple(each for each in premises if each))
        correction = statement.standing is Standing.ASSUMED and self._by_id.get(_id(statement))
        if not correction:
            return new
        if correction.action is Action.ACCEPT:
            return _decided(new, correction, "accepted")
        if correction.antecedent:
            return self._redirected(new, correction, correction.antecedent)
        if correction.action is Action.REJECT:
            for document in self._documents:
                if other := document.runners_up.get(statement):
                    return self._corrected(other)
        return None

    def _redirected(
        self, guess: Statement[Any], correction: Correction, words: str
    ) -> Statement[Any] | None:
        match guess.content, self._called(words, guess):
            case Equals(Constant() as mention, _), [meant] if guess.rule in _OF_REFERENCE:
                claim = f'{guess.claim.partition(" is ")[0]} is "{meant.label}"'
                new = replace(guess, content=Equals(mention, meant.constant), claim=claim)
                return _decided(new, correction, "corrected")
        return None

    def _called(self, words: str, guess: Statement[Any]) -> list[Individual]:
        """What has those words: in the guess's own file, if anything there does."""
        everyone = {each.constant: each for d in self._documents for each in d.individuals}
        fitting = [each for each in everyone.values() if _plain(each.label) == _plain(words)]
        own = [each for each in fitting if guess.source and each.source.file == guess.source.file]
        return own or fitting


def _decided(guess: Statement[Any], correction: Correction, rule: str) -> Statement[Any]:
    return replace(
        guess, source=correction.source, standing=Standing.CONVENTION, rule=rule, confidence=1.0
    )


def _id(guess: Statement[Any]) -> str:
    return Assumption.from_statement(guess).id


def _plain(label: str) -> list[str]:
    words = label.casefold().replace("’", "'").rstrip(".").split()
    return words[1:] if words[:1] in (["the"], ["a"], ["an"]) else words
