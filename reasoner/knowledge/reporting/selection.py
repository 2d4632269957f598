"""Choosing findings by their codes."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from reasoner.errors import InputError
from reasoner.evidence import Finding
from reasoner.knowledge.reporting.codes import catalogue, family_of

_UNREADABLE = ("file/malformed", "file/unsupported")


class Selection:
    """The codes and families to show. A code overrules its family, and `ignore` wins a tie.

    >>> selection = Selection(select=["time, owl/"], ignore=["time/id-form"])
    >>> "time/inconsistent" in selection, "time/id-form" in selection, "text/unread" in selection
    (True, False, False)
    """

    def __init__(self, select: str | Iterable[str] = (), ignore: str | Iterable[str] = ()) -> None:
        selected = dict.fromkeys(_names(select), True)
        self._choices = selected | dict.fromkeys(_names(ignore), False)
        self._shows_the_rest = not selected
        self.unreadable = set[str]()
        """The files that could not be read, and whose finding `select` happened to leave out."""

    def __contains__(self, code: str) -> bool:
        choice = self._choice(code)
        return self._shows_the_rest if choice is None else choice

    def filter(self, findings: Iterable[Finding]) -> Iterator[Finding]:
        for finding in findings:
            if finding.code in self:
                yield finding
            elif finding.code in _UNREADABLE and self._choice(finding.code) is None:
                self.unreadable.add(finding.file)

    def _choice(self, code: str) -> bool | None:
        return self._choices.get(code, self._choices.get(family_of(code)))


def _names(lists: str | Iterable[str]) -> Iterator[str]:
    for each in [lists] if isinstance(lists, str) else lists:
        # PowerShell passes an unquoted a,b on as "a b".
        words = each.replace(",", " ").split()
        if not words:
            raise InputError("a list of codes is empty; name a code or a family, such as time")
        yield from map(_known, words)


def _known(word: str) -> str:
    name = word.lower().removesuffix("/*").removesuffix("/")
    codes = [*catalogue()]
    families = sorted({*map(family_of, codes)})
    if name in codes or name in families:
        return name
    near = _near(name, codes, families)
    advice = f"did you mean {' or '.join(near)}?" if near else f"use one of {', '.join(families)}"
    raise InputError(f'"{word}" is no code or family of codes; {advice}')


def _near(name: str, codes: list[str], families: list[str]) -> list[str]:
    """The same word in any family, else the codes that have it, else those spelt most like it."""
    last = name.rpartition("/")[2]
    words = {code: code.partition("/")[2] for code in codes}
    alike = get_close_matches(last, {*words.values()}, n=1, cutoff=0.75)
    near = (
        [code for code in codes if words[code] == last]
        or get_close_matches(name, [*codes, *families], n=1, cutoff=0.85)
        or [code for code in codes if len(last) > 2 and last in words[code]]
        or [code for code in codes if words[code] in alike]
        or get_close_matches(name, [*codes, *families], cutoff=0.65)
    )
    return near[:4]
