"""The facts that a network holds, as they were given."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from reasoner.evidence import Statement
from reasoner.temporal.constraints import Constraint, Gap, Label
from reasoner.temporal.relations import Relation

if TYPE_CHECKING:
    from numpy.typing import NDArray

Array: TypeAlias = "NDArray[Any]"
Fact: TypeAlias = Constraint | Gap | Statement[Constraint] | Statement[Gap]
Evidence: TypeAlias = Callable[[], Iterable[Statement[Any]]]
Statements: TypeAlias = tuple[Statement[Any], ...]


@dataclass(frozen=True, eq=False)
class Columns:
    """Constraints between whole numbers, in arrays. A row's statement is made only on request."""

    first: Array
    relations: Array
    """The `value` of each row's relation."""
    second: Array
    statement: Callable[[int], Statement[Constraint]]

    def __len__(self) -> int:
        return len(self.relations)

    def __getitem__(self, row: int) -> Statement[Constraint]:
        return self.statement(row)

    def __iter__(self) -> Iterator[Statement[Constraint]]:
        return map(self.statement, range(len(self)))


class Facts:
    """A bag of facts. The first change indexes it, and each after that takes constant time."""

    def __init__(self, facts: Iterable[Fact], label: Label, evidence: Evidence | None) -> None:
        self._given: list[Fact] | Columns | None = facts if isinstance(facts, Columns) else [*facts]
        self._size = len(self._given)
        if isinstance(self._given, list) and self._given:
            check_type(self._given[0])  # a mistake of this kind is nearly always in all of them
        self._label = label
        self._evidence = evidence
        self._by_content: dict[Constraint | Gap, list[Fact]] | None = None

    def __len__(self) -> int:
        return self._size

    @property
    def given(self) -> list[Fact] | Columns:
        if self._given is None:
            self._given = [fact for alike in self._index().values() for fact in alike]
        return self._given

    def contents(self) -> list[Constraint | Gap]:
        given = self.given
        if isinstance(given, list) and set(map(type, given)) <= {Constraint, Gap}:
            return cast(list[Constraint | Gap], given)
        return [fact.content if isinstance(fact, Statement) else fact for fact in given]

    def statement(self, place: int) -> Statement[Any]:
        fact = self._with_evidence()[place]
        return fact if isinstance(fact, Statement) else Statement(fact, fact.describe(self._label))

    def statements(self) -> Iterator[Statement[Any]]:
        return iter(self._evidence()) if self._evidence else map(self.statement, range(self._size))

    def add(self, fact: Fact) -> None:
        self._index().setdefault(content_of(fact), []).append(fact)
        self._given, self._size = None, self._size + 1

    def remove(self, fact: Fact) -> None:
        """Remove a statement, or else the latest fact with some content."""
        content = content_of(fact)
        alike = self._index().get(content, [])
        places = (i for i in reversed(range(len(alike))) if fact is content or fact == alike[i])
        if (place := next(places, None)) is None:
            raise ValueError(f"it was not stated that {content.describe(self._label)}")
        del alike[place]
        if not alike:
            del self._index()[content]
        self._given, self._size = None, self._size - 1

    def _with_evidence(self) -> list[Fact] | Columns:
        if self._evidence:
            # Each statement takes the place of a fact that says the same.
            alike = _by_content(self._evidence())
            self._given, self._evidence = [alike[each].pop() for each in self.contents()], None
        return self.given

    def _index(self) -> dict[Constraint | Gap, list[Fact]]:
        if self._by_content is None:
            self._by_content = _by_content(self._with_evidence())
        return self._by_content


def content_of(fact: Fact) -> Constraint | Gap:
    return fact.content if isinstance(fact, Statement) else fact


def check_type(fact: Fact) -> None:
    content = content_of(fact)
    if not isinstance(content, Constraint | Gap):
        raise TypeError(f"expected a Constraint or a Gap, not {content!r}")
    if isinstance(content, Constraint) and not isinstance(content.relation, Relation):
        raise TypeError(f"expected a Relation, such as Relation.parse({content.relation!r})")


def precedence(statement: Statement[Any]) -> tuple[Any, ...]:
    """A key that sorts statements of one thing: the most confident first, then the earliest."""
    position = statement.source.position if statement.source else ()
    return -statement.confidence, position, statement.claim, statement.rule


def _by_content(facts: Iterable[Fact]) -> dict[Constraint | Gap, list[Fact]]:
    alike: dict[Constraint | Gap, list[Fact]] = {}
    for fact in facts:
        alike.setdefault(content_of(fact), []).append(fact)
    return alike
