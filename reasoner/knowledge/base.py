"""Sources in, answers out."""

from __future__ import annotations

import datetime
import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self

from reasoner.errors import InputError
from reasoner.evidence import Answer, Finding, Source, Unread
from reasoner.formats.detection import UnsupportedFormatError
from reasoner.knowledge.contents import Contents
from reasoner.knowledge.files import files_in
from reasoner.knowledge.lexicon import Lexicon, Paths
from reasoner.knowledge.sources import (
    LoadedSource,
    TextSource,
    during_reading,
    iso_date,
    load_source,
)
from reasoner.knowledge.validation import findings, omissions
from reasoner.prover import DEFAULT_BUDGET

if TYPE_CHECKING:
    from rdflib.query import Result

    from reasoner.knowledge.graph import Dataset
    from reasoner.knowledge.timeline import Timeline

TOLD = "<told>"


class KnowledgeBase:
    """English, TimeML and RDF, held in memory. Reasoning waits until something is asked.

    `budget` is the work that the solver may spend on one test. `lexicon` is one or more files of
    word knowledge for `ask` and `check`.

    >>> with KnowledgeBase() as kb:
    ...     kb.tell("Every server failed. Atlas is a server.")
    ...     print(kb.ask("Did Atlas fail?").verdict)
    yes
    """

    def __init__(
        self,
        store: str | os.PathLike[str] | None = None,
        *,
        budget: int = DEFAULT_BUDGET,
        lexicon: Paths = (),
        dl: bool | str = False,
    ) -> None:
        if store is not None:
            raise InputError("a store cannot be opened", file=os.fspath(store))
        self._dl = _dl_reasoner(dl)
        self._lexicon = Lexicon(lexicon)
        self._budget = budget
        self._files: dict[Path, LoadedSource | Unread] = {}
        self._told = TextSource(TOLD, ())
        self._told_lines = 0
        self._cached: Contents | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._cached = None

    def load(
        self,
        path: str | os.PathLike[str],
        *,
        date: str | datetime.date | None = None,
        during: str = "equals",
    ) -> list[Unread]:
        """Read a file or folder, in place of whatever was read from it before.

        Return the files of a folder that were skipped for their format. If any other cannot be
        read, raise `InputError` and change nothing. `date` is the texts' date of writing, and
        `during` the reading of TimeML's DURING: "equals", "during" or "within".
        """
        path, date, during = os.fspath(path), iso_date(date), during_reading(during)
        loaded: dict[Path, LoadedSource | Unread] = {}
        for file in files_in(path):
            try:
                loaded[_key(file)] = load_source(file, date=date, during=during)
            except UnsupportedFormatError as error:
                if file == path:
                    raise
                loaded[_key(file)] = Unread(Source(file), f"skipped: {error.message}")
        self._files = self._files_outside(path) | loaded
        self._cached = None
        return [each for each in loaded.values() if isinstance(each, Unread)]

    def tell(self, text: str) -> None:
        """Add sentences. All that is told is one text, so a pronoun can look back a call."""
        new = TextSource.from_string(text, TOLD)

        def below(source: Source) -> Source:
            return replace(source, line=(source.line or 1) + self._told_lines)

        sentences = (*self._told.sentences, *map(below, new.sentences))
        skipped = (replace(each, source=below(each.source)) for each in new.skipped)
        self._told = TextSource(TOLD, sentences, (*self._told.skipped, *skipped))
        self._told_lines += len(text.splitlines())
        self._cached = None

    def remove(self, path: str | os.PathLike[str]) -> None:
        """Forget a file, a folder or "<told>", and all that followed from it."""
        if path == TOLD:
            self._told, self._told_lines = TextSource(TOLD, ()), 0
        elif len(rest := self._files_outside(path)) < len(self._files):
            self._files = rest
        else:
            raise InputError("nothing was loaded from there", file=os.fspath(path))
        self._cached = None

    def refresh(self) -> bool:
        """Take up what others have written to the store. Return whether there was anything."""
        return False

    def ask(self, question: str, *, strict: bool = False, countermodel: bool = False) -> Answer:
        """Answer a question, or judge a statement. `strict` does without assumptions.

        With `countermodel`, an unknown comes with a situation in which the claim is false.
        """
        from reasoner.knowledge.answering import answer

        return answer(
            question,
            self._contents,
            self._lexicon,
            strict=strict,
            budget=self._budget,
            countermodel=countermodel,
        )

    def check(self, claims: str, *, strict: bool = False) -> list[Answer]:
        """Judge each sentence on its own. None of them is added to what is known."""
        sentences = TextSource.from_string(claims, "<claims>").sentences
        return [self.ask(sentence.text or "", strict=strict) for sentence in sentences]

    def query(self, sparql: str, *, assume: bool = False) -> Result:
        """Run SPARQL over what is stated and derived. `assume` adds what rests on assumptions."""
        return self._dataset(assume).query(sparql)

    def explain(self, s: str, p: str, o: str, *, assume: bool = False) -> Answer:
        """Prove a triple that `query` would find: the verdict is yes or unknown.

        A term is an rdflib term, or is written as in Turtle, or is a resource's label.
        """
        return self._dataset(assume).explain(s, p, o)

    def timeline(self, *, strict: bool = False) -> Timeline:
        """Put the actual events in order, with their earliest and latest times.

        `strict` does without assumptions.
        """
        return self._contents.timeline(strict=strict, budget=self._budget)

    def validate(self) -> list[Finding]:
        """Check all the sources together."""
        return findings(self._contents, self._budget)

    def omissions(self, *, assume: bool = False) -> list[Finding]:
        """What `query` and `explain` do without: unread input, unused axioms and conflicts."""
        contents = self._contents
        return [*omissions(contents), *contents.faults(), *self._dataset(assume).findings()]

    @property
    def prefixes(self) -> Mapping[str, str]:
        """The prefixes that a query need not declare: the usual ones, and the sources' own."""
        return self._contents.ontology.closure.prefixes

    @property
    def _contents(self) -> Contents:
        if self._cached is None:
            sources = [each for each in self._files.values() if not isinstance(each, Unread)]
            skipped = [each for each in self._files.values() if isinstance(each, Unread)]
            told = [self._told] if self._told_lines else []
            self._cached = Contents([*sources, *told], skipped)
        return self._cached

    def _dataset(self, assume: bool) -> Dataset:
        return self._contents.dataset(assume=assume, budget=self._budget)

    def _files_outside(self, path: str | os.PathLike[str]) -> dict[Path, LoadedSource | Unread]:
        root = _key(path)
        depth = len(root.parts)
        return {
            file: each for file, each in self._files.items() if file.parts[:depth] != root.parts
        }


def _dl_reasoner(dl: bool | str) -> Literal["hermit", "pellet"] | None:
    match dl:
        case False | None:
            return None
        case True | "hermit":
            return "hermit"
        case "pellet":
            return "pellet"
    raise InputError(f'the DL reasoner can be "hermit" or "pellet", not "{dl}"')


def _key(path: str | os.PathLike[str]) -> Path:
    # Links are not followed, so that a file stays inside the folder that it was loaded from.
    return Path(os.path.normpath(Path(path).absolute()))
