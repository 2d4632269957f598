"""How proofs and conflicts cite their grounds, on a terminal and in a notebook alike."""

from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import PurePath

from reasoner.evidence import Source, Step


class Places:
    """Cites a file by its name alone, unless another cited file has that name too."""

    def __init__(self, sources: Iterable[Source]) -> None:
        self._names = Counter(PurePath(file).name for file in {each.file for each in sources})

    def __call__(self, source: Source) -> str:
        if source.file.startswith(("http://", "https://")):
            return str(source)
        name = PurePath(source.file).name
        return str(Source(name, source.line) if self._names[name] == 1 else source)


def grounds(step: Step) -> str:
    """Why a step holds, or nothing if its source says it all.

    >>> grounds(Step("Bo sang", "each of them sang", premises=(0, 2)))
    'from 1, 3: each of them sang'
    """
    if step.premises:
        return f"from {', '.join(str(index + 1) for index in step.premises)}: {step.rule}"
    return "" if step.rule == "stated" and step.source else step.rule


def conflict_message(claims: Collection[str]) -> str:
    """Quote the claims of a conflict.

    >>> conflict_message(["Bo sang", "Bo did not sing"])
    'these cannot all hold: Bo sang; Bo did not sing'
    >>> conflict_message(["a is before a"])
    'this cannot hold: a is before a'
    """
    heading = "these cannot all hold" if len(claims) > 1 else "this cannot hold"
    return f"{heading}: {'; '.join(claims)}"
