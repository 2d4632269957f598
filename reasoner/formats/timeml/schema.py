"""Each element's ids, references and attributes, against the table in ontologies/timeml.toml."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from reasoner.evidence import Finding, Severity
from reasoner.formats.timeml.index import FROM, SUBORDINATE, TO, Index, suggestion
from reasoner.formats.timeml.variants import COARSE, During, Variant, fine
from reasoner.formats.xml import Element, attributes_of, name_of
from reasoner.resources import ONTOLOGIES

# The index has reported these references if they lead nowhere.
_INDEXED = {"TLINK": FROM + TO, "SLINK": FROM + SUBORDINATE, "MAKEINSTANCE": ("eventID",)}


class Attribute(NamedTuple):
    id: str | None = None
    refers: str | None = None
    values: tuple[str, ...] = ()
    absent: str | None = None


class _Fault(NamedTuple):
    code: str
    severity: Severity
    message: str


@cache
def attributes(variant: Variant) -> Mapping[str, Mapping[str, Attribute]]:
    """The attributes that each element can have."""
    data = tomllib.loads((ONTOLOGIES / "timeml.toml").read_text(encoding="utf-8"))
    table = {
        element: {"comment": Attribute()} | {name: Attribute(**each) for name, each in row.items()}
        for element, row in data["timeml"].items()
    }
    for name, attribute in table["MAKEINSTANCE"].items():
        if name != "eventID":
            table["EVENT"][name] = attribute._replace(absent=None)
    for element, row in data["tempeval1"].items() if variant is Variant.TEMPEVAL1 else ():
        table[element] |= {name: Attribute(**each) for name, each in row.items()}
    return table


def check(index: Index, variant: Variant) -> Iterator[Finding]:
    """Find what the index does not. A lesser fault that recurs is one finding, which cites all."""
    checker = _Checker(index, variant)
    recurring = defaultdict(list)
    for element, fault in checker.faults():
        source = index.tree.source(element)
        if fault.severity is Severity.ERROR:
            yield Finding.at(source, f"time/{fault.code}", fault.severity, fault.message)
        else:
            recurring[fault].append(source)
    for (code, severity, message), (first, *others) in recurring.items():
        more = f" (and {len(others):,} more like it)" if others else ""
        yield Finding.at(first, f"time/{code}", severity, message + more, others)


class _Checker:
    def __init__(self, index: Index, variant: Variant) -> None:
        self._index = index
        self._table = attributes(variant)
        self._is_coarse = variant is Variant.TEMPEVAL1
        self._declared = dict(index.declared)

    def faults(self) -> Iterator[tuple[Element, _Fault]]:
        yield from self._declare("sid", Severity.ERROR, "{*}SIGNAL")
        # A repeated lid leaves no doubt about what the links mean.
        yield from self._declare("lid", Severity.WARNING, "{*}TLINK", "{*}SLINK", "{*}ALINK")
        for element in self._index.tree.root.iter(*(f"{{*}}{name}" for name in self._table)):
            yield from ((element, fault) for fault in self._element(element))
        own = COARSE if self._is_coarse else fine(During.EQUALS)
        for element, _, kind, _ in self._index.links:
            if not kind:
                message = "this TLINK has no relation yet, so it says nothing"
                yield element, _Fault("untyped-link", Severity.WARNING, message)
            elif kind not in own and kind in self._index.relations:
                message = f"{kind} is a relType of {'TimeML' if self._is_coarse else 'TempEval-1'}"
                yield element, _Fault("foreign-relation", Severity.WARNING, message)

    def _declare(
        self, key: str, severity: Severity, *tags: str
    ) -> Iterator[tuple[Element, _Fault]]:
        for element in self._index.tree.root.iter(*tags):
            name = element.get(key, "").strip()
            if name and (earlier := self._declared.setdefault(name, element)) is not element:
                line = self._index.tree.source(earlier).line
                message = f"the id {name} is also used on line {line}"
                yield element, _Fault("duplicate-id", severity, message)

    def _element(self, element: Element) -> Iterator[_Fault]:
        tag = name_of(element)
        known = self._table[tag]
        given = {name: value.strip() for name, value in attributes_of(element).items()}
        for name, attribute in known.items():
            if value := given.get(name):
                yield from self._value(tag, name, attribute, value)
            elif attribute.absent:
                yield _Fault("missing-attribute", Severity(attribute.absent), f"{tag} needs {name}")
        for name in given:
            if name not in known and not name.startswith("{"):  # other namespaces are free
                message = f"{tag} has no attribute {name}{suggestion(name, known)}"
                yield _Fault("unknown-attribute", Severity.WARNING, message)
        if tag in ("TLINK", "SLINK"):
            for end in (FROM, TO):
                if len(named := [name for name in end if given.get(name)]) > 1:
                    message = f"{' and '.join(named)} name the same end; only {named[0]} is read"
                    yield _Fault("ambiguous-link", Severity.ERROR, message)
        elif tag == "ALINK" and (first := given.get(FROM[0])) and first == given.get(TO[0]):
            yield _Fault("self-link", Severity.WARNING, f"{first} is linked to itself")

    def _value(self, tag: str, name: str, attribute: Attribute, value: str) -> Iterator[_Fault]:
        if attribute.id and not re.fullmatch(f"{attribute.id}[0-9]+", value):
            message = f'the {name} of {tag} is usually "{attribute.id}" and a number'
            yield _Fault("id-form", Severity.INFO, message)
        if attribute.refers:
            yield from self._reference(tag, name, attribute.refers, value)
        if (allowed := attribute.values) and value.upper() not in map(str.upper, allowed):
            advice = suggestion(value, allowed) or f"; use one of {', '.join(allowed)}"
            code = "unknown-relation" if name == "relType" else "unknown-value"
            yield _Fault(code, Severity.ERROR, f"{value} is no {name} of {tag}{advice}")

    def _reference(self, tag: str, name: str, wanted: str, value: str) -> Iterator[_Fault]:
        target = self._declared.get(value)
        if name in _INDEXED.get(tag, ()) and (
            tag == "MAKEINSTANCE" or not self._index.interval_named(value)
        ):
            return
        if target is None:
            yield _Fault(
                "dangling-id", Severity.ERROR, f"{name} is {value}, but nothing has that id"
            )
            return
        is_instance = wanted == "MAKEINSTANCE" and value in self._index.instances
        if wanted not in ("any element", name_of(target)) and not is_instance:
            message = f"{name} should name a {wanted}, but {value} is the id of a {name_of(target)}"
            yield _Fault("wrong-kind", Severity.WARNING, re.sub(" a (?=[AE])", " an ", message))
