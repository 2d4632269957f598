"""A glossary's entries, and what a term or definition says of itself in passing."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from reasoner.evidence import Finding, Source

PartOfSpeech: TypeAlias = Literal["n", "v", "a"]

_PARTS: dict[str, PartOfSpeech] = {
    **dict.fromkeys(("n", "noun", "nouns", "noun phrase"), "n"),
    **dict.fromkeys(("v", "vb", "vt", "vi", "verb", "verbs", "phrasal verb"), "v"),
    **dict.fromkeys(("transitive verb", "intransitive verb"), "v"),
    **dict.fromkeys(("a", "adj", "adjective", "adjectives"), "a"),
}
_BRACKETED = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]$")
_LEADING_PART = re.compile(r"(?:[(\[](\w\w+|n|v)\.?[)\]]|(n|v|adj|noun|verb|adjective)\.)\s+")
_LEAD_IN = re.compile(r"^(?:means|refers to|is defined as) (?!of |by |to )", re.IGNORECASE)
_EXAMPLE = re.compile(r"""(?:[;:]|(?<=\.)|[.;]? [Ee]xamples?:)\s+["“]([^"“”]+)["”]\.?$""")
_NUMBER = re.compile(r"(?:^|\s)(?:\(?(?:\d\d?|[a-h])\)|\d\d?\.)\s")
_FIELD = re.compile(r"(?:^|[;.]\s)\([^()]{1,40}\)\s")


@dataclass(frozen=True, slots=True)
class Entry:
    term: str
    definition: str
    source: Source
    part_of_speech: PartOfSpeech | None = None
    """None where the glossary does not say."""
    sense: str | None = None
    """What tells this sense from the term's others: an id, a SKOS concept's IRI, or a field."""
    examples: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()
    """Other terms with the same definition, such as an abbreviation."""


@dataclass(frozen=True, slots=True)
class Glossary:
    entries: tuple[Entry, ...]
    """Those that define something. A term's different definitions have different senses."""
    findings: tuple[Finding, ...] = ()
    prose: str = ""
    """The rest of a Markdown file, with each line in its place."""
    is_documentation: bool = False
    """Whether it only describes an ontology's classes, so that its wording is no fault."""


def entry(
    term: str,
    definition: str,
    source: Source,
    *,
    part: str = "",
    sense: str = "",
    examples: tuple[str, ...] = (),
    synonyms: tuple[str, ...] = (),
) -> Entry:
    """Make an entry from the words as written, taking out the labels of a dictionary.

    >>> made = entry("to page (v.)", 'call by pager; "Bo paged Ann"', Source("terms.md"))
    >>> made.term, made.part_of_speech, made.definition, made.examples
    ('page', 'v', 'call by pager', ('Bo paged Ann',))
    """
    term, definition = _tidy(term).rstrip(": ").strip('"“”'), _LEAD_IN.sub("", _tidy(definition))
    kind = _part(part)
    while (label := _BRACKETED.search(term)) and label.start():
        term, inside = term[: label.start()], label[1].strip()
        if _part(inside):
            kind = kind or _part(inside)
        elif _abbreviates(inside, term) or _abbreviates(term, inside):
            synonyms = (*synonyms, inside)
        elif inside != "s":
            sense = sense or f"{term} ({inside})"
    if (leading := _LEADING_PART.match(definition)) and (named := _part(leading[1] or leading[2])):
        kind, definition = kind or named, definition[leading.end() :]
    if term.lower().startswith("to ") and kind in (None, "v"):
        term, kind = term[3:], "v"
    if sense.strip().isdigit():
        sense = f"{term} ({sense.strip()})"
    quoted: list[str] = []
    while example := _EXAMPLE.search(definition):
        quoted.insert(0, example[1])
        definition = definition[: example.start()]
    return Entry(
        term,
        definition.rstrip(".; "),
        Source(source.file, source.line, source.column, f"{term}: {definition}".strip()),
        kind,
        _tidy(sense) or None,
        tuple(filter(None, map(_tidy, (*examples, *quoted)))),
        tuple(filter(None, map(_tidy, synonyms))),
    )


def senses_of(whole: Entry) -> list[Entry]:
    """Split a definition that numbers its senses, or opens each with its field in brackets.

    >>> bank = entry("bank", "(1) a firm; (2) a slope", Source("terms.md"))
    >>> [(each.sense, each.definition) for each in senses_of(bank)]
    [('bank (1)', 'a firm'), ('bank (2)', 'a slope')]
    """
    mark = next((each for each in (_NUMBER, _FIELD) if each.match(whole.definition)), None)
    pieces = mark.split(whole.definition)[1:] if mark else []
    # "(a) ...; and (b) ..." lists the conditions of one sense.
    if len(pieces) < 2 or any(each.endswith(" and") for each in pieces):
        return [whole]
    texts = (each.removesuffix(" or").rstrip(".;, ") for each in pieces)
    return [
        replace(whole, definition=text, sense=f"{whole.term} ({number})")
        for number, text in enumerate(texts, 1)
    ]


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).replace("\u200b", "").split())


def _part(label: str) -> PartOfSpeech | None:
    return _PARTS.get(label.lower().replace(".", "").strip())


def _abbreviates(short: str, long: str) -> bool:
    letters = iter(long.lower())
    initials = short.lower().replace(".", "")
    is_short = sum(map(str.isupper, short)) > 1 and " " not in short and len(short) < len(long)
    return is_short and all(each in letters for each in initials)
