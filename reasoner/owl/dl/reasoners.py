"""What HermiT and Pellet are asked, and how their answers are read."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise, product
from typing import NamedTuple, TypeAlias

from reasoner.errors import ReasonerError
from reasoner.owl.dl import java
from reasoner.owl.dl.syntax import Axiom, Entity, Writer

HERMIT = java.Program(
    "HermiT", ("hermit", "hermit/HermiT.jar"), "org.semanticweb.HermiT.cli.CommandLine"
)
PELLET = java.Program("Pellet", ("pellet/*.jar",), "pellet.Pellet")

_INCONSISTENT = re.compile("InconsistentOntologyException|Ontology is inconsistent")
_ADDRESS = re.compile(r"urn:e:\d+|http://www\.w3\.org/2002/07/owl#(?:Thing|Nothing|bottom\w+)")
_INVERSE = re.compile(r"ObjectInverseOf\([^)]*\)")
_COMPLAINT = re.compile(r"(?:ERROR:|pear-shaped:|\.(?=\w+(?:Exception|Error)\b))(.+)")
_LONGEST_COMPLAINT = 300
_FILE = "ontology.ofn"

_Link: TypeAlias = tuple[str, ...]
"""The addresses of a thing and what it is under, or of a subject, a property and a value."""


class Inferences(NamedTuple):
    under: list[tuple[Entity, Entity]]
    """Classes, properties and individuals, each with what is just above it or equal to it."""
    values: list[tuple[Entity, Entity, Entity]]


class Reasoner(NamedTuple):
    program: java.Program
    arguments: tuple[str, ...]
    links: Callable[[str], Iterator[_Link]]

    def infer(self, axioms: Iterable[Axiom]) -> Inferences | None:
        """Classify and realise an ontology. The result is None if it is inconsistent."""
        writer = Writer()
        outcome = java.run(self.program, [*self.arguments, _FILE], {_FILE: writer.ontology(axioms)})
        if _is_inconsistent(self.program, outcome):
            return None
        found = Inferences([], [])
        for link in sorted(set(self.links(outcome.output))):
            match [writer.entities[address] for address in link]:
                case [lower, upper]:
                    found.under.append((lower, upper))
                case [subject, property_, target]:
                    found.values.append((subject, property_, target))
        return found


def first_inconsistent(ontologies: Sequence[Iterable[Axiom]]) -> int | None:
    """Try ontologies in turn, all in one JVM, since to start one costs more than a small test."""
    writer = Writer()
    files = {f"{number}.ofn": writer.ontology(each) for number, each in enumerate(ontologies)}
    outcome = java.run(HERMIT, ["--consistency", *files], files, brief=True)
    return outcome.output.count("is satisfiable") if _is_inconsistent(HERMIT, outcome) else None


def _is_inconsistent(program: java.Program, outcome: java.Outcome) -> bool:
    if _INCONSISTENT.search(outcome.errors):
        return True
    # HermiT reports a file that it could not load, and then carries on.
    if outcome.status or "It all went pear-shaped" in outcome.errors:
        said = f"{outcome.errors}\n{outcome.output}".strip()
        found = _COMPLAINT.search(said)
        complaint = (found[1] if found else said.partition("\n")[0])[:_LONGEST_COMPLAINT].strip()
        raise ReasonerError(
            f"{program.name} failed ({complaint or f'status {outcome.status}'}); "
            "the other DL reasoner may do better"
        )
    return False


def _hermit_links(output: str) -> Iterator[_Link]:
    for line in output.splitlines():
        known = _INVERSE.sub("", line.partition("| possible instances")[0])
        addresses = _ADDRESS.findall(known)
        if line.startswith("Equivalent"):
            yield from _ring(addresses)
        elif line.startswith(("Sub", "Type")) and len(addresses) == 2:
            yield (*addresses,)
        elif line.startswith("<urn:e:"):
            property_, *ends = addresses
            yield from ((s, property_, o) for s, o in zip(ends[::2], ends[1::2], strict=True))


def _pellet_links(output: str) -> Iterator[_Link]:
    """Pellet prints an indented tree, with lines such as `A = B - (x, y)`."""
    above: list[tuple[int, list[str]]] = []
    for line in output.splitlines():
        if line.startswith("PROPINST:"):
            if len(addresses := _ADDRESS.findall(line)) == 3:
                yield (*addresses,)
        elif _ADDRESS.match(line.lstrip()):
            classes, _, members = map(_ADDRESS.findall, line.partition(" - "))
            depth = len(line) - len(line.lstrip())
            above = [each for each in above if each[0] < depth]
            yield from _ring(classes)
            yield from product(classes, above[-1][1] if above else ())
            yield from product(members, classes)
            above.append((depth, classes))


def _ring(equals: Sequence[str]) -> Iterator[_Link]:
    return pairwise([*equals, *equals[:1]])


REASONERS: Mapping[str, Reasoner] = {
    "hermit": Reasoner(HERMIT, ("-c", "-O", "-D", "-I", "-Y"), _hermit_links),
    "pellet": Reasoner(
        PELLET, ("realize", "--ignore-imports", "--infer-prop-values"), _pellet_links
    ),
}
