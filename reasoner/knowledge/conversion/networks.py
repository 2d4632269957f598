"""The temporal network in a file of any format, and what is left behind in taking it out."""

from __future__ import annotations

import re
from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from reasoner.errors import InputError
from reasoner.evidence import Severity, Source, Statement
from reasoner.formats.losses import Losses
from reasoner.temporal import Constraint, Instant, Network

if TYPE_CHECKING:
    from reasoner import rdf
    from reasoner.formats import csp, timeml


class Labelled(NamedTuple):
    network: Network
    labels: Mapping[Hashable, str]


def from_timeml(document: timeml.Document, losses: Losses, *, with_dates: bool) -> Labelled:
    from reasoner.formats.timeml import values

    file = document.file
    losses.add("the text, its attributes and all links but TLINKs are dropped", Source(file))
    for fault in document.index.findings:
        if fault.severity is Severity.ERROR:
            losses.add(f"left out: {fault.message}", Source(file, fault.line, fault.column))
    for link in document.links:
        if not link.kind:
            losses.add("an untyped TLINK is dropped", link.source)
    for statement in document.constraints:
        if statement.context:
            what = "a link to an event that is only reported, supposed or denied is written as fact"
            losses.add(what, statement.source or Source(file))
    facts: list[Statement[Any]] = [*document.constraints]
    if with_dates:
        facts += values.facts(document)
    else:
        for time in document.times:
            losses.add("a time's value is dropped", time.source)
    labels: dict[Hashable, str] = {
        time.tid: time.words or time.value or time.tid for time in document.times
    }
    labels |= {eiid: event.words or eiid for event in document.events for eiid in event.eiids}
    return Labelled(Network(facts), labels)


def from_csp(document: csp.Document, losses: Losses) -> Labelled:
    """Join a file's networks. If there are several, each node is named after its own."""
    if len(document.blocks) == 1:
        if (block := document.blocks[0]).name:
            losses.add("the network's name is dropped", block.source)
        return Labelled(block.network(), {})
    statements = []
    for number, block in enumerate(document.blocks, 1):
        losses.add("a network is joined with the others, and its name dropped", block.source)
        for each in block.network().statements:
            first, relation, second = each.content
            link = Constraint(f"{number}.{first}", relation, f"{number}.{second}")
            statements.append(replace(each, content=link))
    return Labelled(Network(statements), {})


def from_rdf(document: rdf.Document, losses: Losses) -> Labelled:
    """Keep the relations between intervals: those stated, and those that dates and ends imply."""
    from reasoner.formats import owltime
    from reasoner.owl import Closure
    from reasoner.rdf import RDF, RDFS, TIME, R

    closure, file = Closure([document]), document.file
    times = owltime.Times(closure)
    if not times.readings:
        raise InputError("it relates nothing in time, so there is nothing to convert", file=file)
    for fault in times.findings():
        losses.add(f"left out: {fault.message}", Source(file, fault.line))
    used = {triple for reading in times.readings for triple in reading.triples}
    declared = TIME.ProperInterval, TIME.Interval, R.Alternatives
    for triple in document:
        is_declaration = triple[1] == RDF.type and triple[2] in declared
        if not (triple in used or is_declaration or triple[1] == RDFS.label):
            losses.add("a triple that places nothing in time is dropped", Source(file))

    facts = [reading.fact for reading in times.readings]
    links = [fact for fact in facts if isinstance(fact, Constraint) and _joins_intervals(fact)]
    if len(links) < len(facts):
        what = "dates, durations and instants are dropped, but not the relations that they imply"
        losses.add(what, Source(file))
        links += _implied(Network(facts), Network(links), file)
    terms = sorted({*map(str, Network(links).intervals), *times.proper})
    return _by_label(links, {term: closure.name(term) for term in terms})


def _by_label(links: list[Constraint], labels: Mapping[Hashable, str]) -> Labelled:
    """Name the intervals by their labels, if those differ, so that nodes keep their numbers."""
    if len({*labels.values()}) < len(labels):
        return Labelled(Network(links), labels)
    are_nodes = all(re.fullmatch("0|[1-9][0-9]{0,6}", label) for label in labels.values())
    names = {term: int(label) if are_nodes else label for term, label in labels.items()}
    network = Network(Constraint(names[one], how, names[other]) for one, how, other in links)
    return Labelled(network, {names[term]: label for term, label in labels.items()})


def _implied(whole: Network, part: Network, file: str) -> list[Constraint]:
    if not whole.is_consistent():
        raise InputError("its times cannot all hold; `reasoner validate` says why", file=file)
    return [
        link
        for link in whole.closure()
        if _joins_intervals(link)
        and str(link.first) < str(link.second)
        and part.relation(link.first, link.second) is not link.relation
    ]


def _joins_intervals(link: Constraint) -> bool:
    return not isinstance(link.first, Instant) and not isinstance(link.second, Instant)
