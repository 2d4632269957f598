"""The notation of the rule tables, which the head of owl.rules describes."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache

from reasoner.errors import InputError
from reasoner.owl.rules import PathRule, Rule, UniquenessRule, is_variable
from reasoner.rdf import OWL, RDF, XSD, Term, Triple, expand, is_blank, literal
from reasoner.resources import ONTOLOGIES

_TABLES = ("owl.rules", "sets.rules")
_COMMENT = re.compile(r"^#.*", re.MULTILINE)
_PARAGRAPH = re.compile(r"\S.*(\n[ \t]+\S.*)*")
_RULE = re.compile(
    r'rule (?P<name>\S+) "(?P<wording>.*)" if (?P<body>.*?) then (?P<head>.*?)'
    r"(?: ignoring (?P<ignoring>.*))?"
)
_UNIQUENESS = re.compile(r"one (?P<unique>\?\w+) for each (?P<key>.*)")
_LIST = re.compile(r"(?P<holder>\S+ (?P<predicate>\S+)) \( (?P<item>\S+) \)")


@dataclass(frozen=True, slots=True)
class Template:
    """A rule for each length of the lists that are objects of a predicate."""

    text: str
    predicate: Term

    def rules(self, length: int) -> list[Rule]:
        def repeated(text: str, joint: str) -> str:
            places = range(1, length + 1) if "[i" in text else [0]
            copies = (text.replace("[i]", f"{i}").replace("[i+1]", f"{i + 1}") for i in places)
            return joint.join(copies)

        cells = r"\g<holder> ?cell1 . ?cell[i] rdf:first \g<item> . ?cell[i] rdf:rest ?cell[i+1]"
        conditions, then, head = _LIST.sub(cells, self.text).rpartition(" then ")
        body = " . ".join(repeated(pattern, " . ") for pattern in conditions.split(" . "))
        head = head.replace("[1]", "1").replace("[n+1]", f"{length + 1}")
        head = " ".join(repeated(word, " ") for word in head.split())
        return _parse_rule(body.replace(f"?cell{length + 1}", "rdf:nil") + then + head)


def parse_rules(text: str, file: str) -> list[Rule | Template]:
    text = _COMMENT.sub("", text)
    rules: list[Rule | Template] = []
    for paragraph in _PARAGRAPH.finditer(text):
        words = " ".join(paragraph[0].split())
        try:
            if listed := _LIST.search(words):
                rules.append(template := Template(words, expand(listed["predicate"])))
                template.rules(1)
            else:
                rules += _parse_rule(words)
        except (InputError, ValueError) as error:
            line = text.count("\n", 0, paragraph.start()) + 1
            raise InputError(str(error), file=file, line=line) from None
    return rules


@cache
def standard_rules() -> tuple[Rule | Template, ...]:
    """The rules for RDFS, OWL and sets."""
    texts = {name: (ONTOLOGIES / name).read_text(encoding="utf-8") for name in _TABLES}
    return tuple(rule for name, text in texts.items() for rule in parse_rules(text, name))


def _parse_rule(text: str) -> list[Rule]:
    """A rule for each conclusion."""
    if not (parts := _RULE.fullmatch(text)):
        raise ValueError('expected: rule NAME "WORDING" if PATTERNS then PATTERNS')
    name, wording, conditions = parts["name"], parts["wording"], parts["body"].split(" . ")
    is_path = "+ " in conditions[-1]
    body = tuple(_parse_pattern(each.replace("+ ", " ")) for each in conditions if "!=" not in each)
    if uniqueness := _UNIQUENESS.fullmatch(parts["head"]):
        head = uniqueness["unique"], OWL.sameAs, uniqueness["unique"]
        return [UniquenessRule(name, wording, body, head, key=(*uniqueness["key"].split(),))]
    distinct = tuple(re.findall(r"(\?\w+) != (\?\w+)", parts["body"]))
    ignoring = tuple((parts["ignoring"] or "").split())
    kind = PathRule if is_path else Rule
    return [
        kind(name, wording, body, _parse_pattern(head), distinct=distinct, ignoring=ignoring)
        for head in parts["head"].split(" . ")
    ]


def _parse_pattern(text: str) -> Triple:
    match [_parse_term(word) for word in text.split()]:
        case [s, p, o]:
            return s, p, o
    raise ValueError(f"expected three terms in {text.strip()!r}")


def _parse_term(word: str) -> Term:
    if word == "a":
        return RDF.type
    if word.isdigit():
        return literal(word, datatype=XSD.integer)
    if word in ("true", "false"):
        return literal(word, datatype=XSD.boolean)
    return word if is_variable(word) or is_blank(word) else expand(word)
