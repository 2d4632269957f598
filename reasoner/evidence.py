"""What every reader and reasoner shares: statements, proofs, answers and findings."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any, Generic, TypeVar

from reasoner.errors import InputError
from reasoner.styles import plain

Content = TypeVar("Content", covariant=True)

JSON_SCHEMA = 1


@dataclass(frozen=True, slots=True)
class Source:
    """A place in the input. Lines and columns count characters from 1."""

    file: str
    line: int | None = None
    column: int | None = None
    text: str | None = None

    def __str__(self) -> str:
        return self.file if self.line is None else f"{self.file}:{self.line}"

    @property
    def position(self) -> tuple[str, int, int]:
        """A key that sorts sources into reading order."""
        return self.file, self.line or 0, self.column or 0


class Standing(StrEnum):
    """Why a statement may be used."""

    STATED = "stated"
    CONVENTION = "convention"  # how any reader takes the text; holds in strict mode
    ASSUMED = "assumed"  # a guess, which is listed with every answer that uses it
    DERIVED = "derived"  # follows from its premises


@dataclass(frozen=True, slots=True)
class Statement(Generic[Content]):
    """One formula, triple or temporal constraint, and what it rests on.

    A statement with its premises is a proof tree. Whatever a reasoner derives is a statement
    too, so one reasoner's conclusion can be another's premise.
    """

    content: Content
    claim: str
    """The content in words."""
    source: Source | None = None
    standing: Standing = Standing.STATED
    rule: str = "stated"
    """Why it holds, in a few words. For an assumption, its kind: "pronoun", "word-sense"."""
    premises: tuple[Statement[Any], ...] = field(default=(), hash=False, repr=False)
    context: str | None = None
    """Who or what holds it, where it is only said, believed or planned. None if it is actual."""
    confidence: float = 1.0
    """Orders assumptions: the least confident is dropped first in a conflict."""

    def support(self) -> Iterator[Statement[Any]]:
        """Yield all that this rests on, once each, premises first and itself last."""
        return _premises_first([self])

    @property
    def is_assumed(self) -> bool:
        """Whether this is an assumption or rests on one."""
        if self.standing is Standing.ASSUMED or not self.premises:
            return self.standing is Standing.ASSUMED
        return any(statement.standing is Standing.ASSUMED for statement in self.support())

    def _repr_html_(self) -> str:
        from reasoner.notebook import proof_html

        return proof_html(Proof([self]))


def _premises_first(roots: Iterable[Statement[Any]]) -> Iterator[Statement[Any]]:
    # Iterative, since a derivation can be deeper than Python's stack.
    seen: set[object] = set()
    stack = [(root, False) for root in reversed(list(roots))]
    while stack:
        statement, expanded = stack.pop()
        if expanded:
            yield statement
        elif (key := _identity(statement)) not in seen:
            seen.add(key)
            stack.append((statement, True))
            stack.extend((premise, False) for premise in reversed(statement.premises))


def _identity(statement: Statement[Any]) -> object:
    # A conclusion may repeat an assumption word for word, and must not hide it.
    is_guess = statement.standing is Standing.ASSUMED
    return statement.content, statement.claim, statement.source, is_guess


@dataclass(frozen=True, slots=True)
class Step:
    """One line of a proof. `premises` holds indexes of earlier steps; in JSON it is "from"."""

    claim: str
    rule: str
    premises: tuple[int, ...] = ()
    source: Source | None = None

    def to_json(self) -> dict[str, Any]:
        source = self.source and asdict(self.source)
        return {"claim": self.claim, "rule": self.rule, "from": [*self.premises], "source": source}


@dataclass(frozen=True, slots=True)
class Assumption:
    """A guess that an answer rests on. Its id is the same on every run."""

    id: str
    kind: str
    claim: str
    source: Source | None = None

    @classmethod
    def from_statement(cls, statement: Statement[Any]) -> Assumption:
        # The sentence's words, not its path or line, so that the id survives moves and edits.
        words = statement.source.text if statement.source else None
        digest = hashlib.sha256(f"{statement.claim}\n{words or ''}".encode()).hexdigest()
        return cls(
            f"{statement.rule}-{digest[:8]}", statement.rule, statement.claim, statement.source
        )


class Proof:
    """Proof trees laid out as numbered steps, with their assumptions set apart."""

    def __init__(self, conclusions: Iterable[Statement[Any]] = ()) -> None:
        self._indexes: dict[object, int] = {}
        steps: list[Step] = []
        assumptions: dict[Assumption, None] = {}
        for statement in _premises_first(conclusions):
            if statement.standing is Standing.ASSUMED:
                assumptions[Assumption.from_statement(statement)] = None
                continue
            # A guess at what a sentence means is no step, but the sentence is.
            guessed = (
                p
                for each in statement.premises
                if each.standing is Standing.ASSUMED
                for p in each.premises
            )
            cited = (self._indexes.get(_identity(each)) for each in (*statement.premises, *guessed))
            premises = tuple(sorted({index for index in cited if index is not None}))
            self._indexes[_identity(statement)] = len(steps)
            steps.append(Step(statement.claim, statement.rule, premises, statement.source))
        self.steps = tuple(steps)
        self.assumptions = tuple(assumptions)

    def index(self, statement: Statement[Any]) -> int | None:
        """Find the step that concludes a statement. An assumption has none."""
        return self._indexes.get(_identity(statement))

    def _repr_html_(self) -> str:
        from reasoner.notebook import proof_html

        return proof_html(self)


class Verdict(StrEnum):
    YES = "yes"
    NO = "no"
    UNKNOWN = "unknown"
    INCONSISTENT = "inconsistent"
    UNDECIDED = "undecided"
    UNPARSED = "unparsed"


@dataclass(frozen=True, slots=True)
class Binding:
    """One answer to a wh-question, and the index of the proof step that concludes it."""

    label: str
    iri: str
    step: int | None


@dataclass(frozen=True, slots=True)
class Unread:
    """Input that was not understood. It is `relevant` if it may bear on the question."""

    source: Source
    reason: str
    relevant: bool = False


@dataclass(frozen=True, slots=True)
class Answer:
    """A verdict and the evidence for it. The attributes are the keys of its JSON."""

    verdict: Verdict
    reason: str | None = None
    bindings: tuple[Binding, ...] = ()
    complete: bool = False
    proof: tuple[Step, ...] = ()
    assumptions: tuple[Assumption, ...] = ()
    unread: tuple[Unread, ...] = ()
    countermodel: tuple[str, ...] = ()
    """If one was asked for and found, a situation that fits the sources but not the claim."""

    @property
    def schema(self) -> int:
        return JSON_SCHEMA

    @property
    def values(self) -> list[str]:
        return [binding.label for binding in self.bindings]

    def to_json(self) -> dict[str, Any]:
        return {
            "schema": self.schema,
            "verdict": self.verdict.value,
            "reason": self.reason,
            "values": self.values,
            "bindings": [asdict(binding) for binding in self.bindings],
            "complete": self.complete,
            "proof": [step.to_json() for step in self.proof],
            "assumptions": [asdict(assumption) for assumption in self.assumptions],
            "unread": [asdict(unread) for unread in self.unread],
            "countermodel": [*self.countermodel],
        }

    def __str__(self) -> str:
        from reasoner.layout import answer_text

        return plain(answer_text(self))

    def _repr_html_(self) -> str:
        from reasoner.notebook import answer_html

        return answer_html(self)


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFO = "info"


@dataclass(frozen=True, slots=True)
class Finding:
    """Something that `validate` reports. The attributes are the keys of its JSON."""

    code: str
    severity: Severity
    message: str
    file: str
    line: int | None = None
    column: int | None = None
    related: tuple[Source, ...] = ()

    @classmethod
    def at(
        cls,
        source: Source,
        code: str,
        severity: Severity,
        message: str,
        related: Iterable[Source] = (),
    ) -> Finding:
        return cls(code, severity, message, source.file, source.line, source.column, (*related,))

    @classmethod
    def from_conflict(cls, code: str, message: str, conflict: Iterable[Statement[Any]]) -> Finding:
        """Report statements that cannot all hold, at the last of the sources that they rest on."""
        cited = {part.source for part in _premises_first(conflict) if part.source}
        sources = sorted(cited, key=lambda source: (source.position, source.text or ""))
        return cls.at(sources[-1], code, Severity.ERROR, message, sources)

    @classmethod
    def from_error(cls, error: InputError, file: str) -> Finding:
        source = Source(error.file or file, error.line, error.column)
        return cls.at(source, "file/malformed", Severity.ERROR, error.message)

    def to_json(self) -> dict[str, Any]:
        related = [asdict(source) for source in self.related]
        return asdict(self) | {"severity": self.severity.value, "related": related}

    def __str__(self) -> str:
        from reasoner.layout import finding_text

        return plain(finding_text(self))

    def _repr_html_(self) -> str:
        from reasoner.notebook import finding_html

        return finding_html(self)
