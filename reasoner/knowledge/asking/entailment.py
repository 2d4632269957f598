"""Whether one text follows from another, for one pair or for many on several cores."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reasoner.errors import InputError, require_strings
from reasoner.evidence import Answer, Verdict
from reasoner.formats.pairs import BadRow, Pair
from reasoner.knowledge.contents import Contents
from reasoner.knowledge.loading.files import Paths
from reasoner.knowledge.loading.sources import TextSource
from reasoner.knowledge.parallel import Workers
from reasoner.knowledge.words.lexicon import Lexicon
from reasoner.prover import DEFAULT_BUDGET

_PAIRS_WORTH_A_PROCESS = 25
_PAIRS_IN_A_TASK = 4


def entail(
    premise: str,
    hypothesis: str,
    *,
    same_scene: bool = False,
    strict: bool = False,
    budget: int = DEFAULT_BUDGET,
    lexicon: Paths = (),
) -> Answer:
    """Judge a hypothesis by a premise of one or more sentences.

    With `same_scene`, the two describe one situation, as two captions of a picture do.
    `lexicon` is one or more files of word knowledge.
    """
    require_strings(premise=premise, hypothesis=hypothesis)
    return _Judge(Lexicon(lexicon), same_scene, strict, budget).pair(premise, hypothesis)


@dataclass(frozen=True)
class _Judge:
    lexicon: Lexicon
    same_scene: bool
    strict: bool
    budget: int

    def pair(self, premise: str, hypothesis: str) -> Answer:
        from reasoner.knowledge.asking.answering import answer

        contents = Contents([TextSource.from_string(premise, "<premise>")], budget=self.budget)
        return answer(
            hypothesis, contents, self.lexicon, strict=self.strict, same_scene=self.same_scene
        )

    def row(self, row: Pair | BadRow) -> Answer:
        if isinstance(row, BadRow):
            return Answer(Verdict.UNPARSED, row.error.message)
        try:
            return self.pair(row.premise, row.hypothesis)
        except InputError as error:
            return Answer(Verdict.UNPARSED, error.message)


def entail_all(
    rows: Sequence[Pair | BadRow],
    *,
    workers: Workers,
    same_scene: bool,
    strict: bool,
    budget: int,
    lexicon: Paths = (),
) -> Iterator[Answer]:
    """Answer each row in order."""
    judge = _Judge(Lexicon(lexicon), same_scene, strict, budget).row
    worthwhile = len(rows) // _PAIRS_WORTH_A_PROCESS
    return workers.map(judge, rows, worthwhile=worthwhile, batch=_PAIRS_IN_A_TASK)
