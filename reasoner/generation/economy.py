"""Tidying facts: like goes with like, nothing is said twice, and long lists are cut."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from reasoner.generation.facts import Fact, Predicate, Thing
from reasoner.generation.labels import RDF_TYPE, DefaultClause, default_clause

MOST_VALUES = 8
"""A longer list ends in a count of the others."""
_CONTEXT = 64  # so that an entity with very many facts takes linear time


def without_repetition(facts: list[Fact]) -> list[Fact]:
    """Merge facts that would read alike. The one that is kept has the triples of both."""
    frames: dict[tuple[Thing, DefaultClause], Predicate] = {}
    kept: dict[tuple[Thing, DefaultClause, object], Fact] = {}
    for fact in facts:
        clause = default_clause([fact], facts[:_CONTEXT])
        if not fact.object.is_literal and not clause.tail:
            # Predicates that are worded alike share a list: "is part of A and B".
            frame = fact.subject, replace(clause, objects="")
            fact = replace(fact, predicate=frames.setdefault(frame, fact.predicate))
        is_named = fact.object.is_literal or fact.predicate.iri == RDF_TYPE
        key = fact.subject, clause, None if is_named else fact.object.iri
        first = kept.get(key)
        kept[key] = replace(first, triples=first.triples + fact.triples) if first else fact
    return _without_wholes([*kept.values()])


def _without_wholes(facts: list[Fact]) -> list[Fact]:
    """Who was born in "Wichita, Kansas" need not be said to have been born in Kansas."""
    parts = {
        (fact.subject, fact.predicate, fact.object.label.rpartition(", ")[2].lower()): index
        for index, fact in enumerate(facts)
        if ", " in fact.object.label and not fact.object.is_literal
    }
    classes = (each for each in enumerate(facts) if each[1].predicate.iri == RDF_TYPE)
    parts |= {
        (f.subject, f.predicate, f.object.label.rpartition(" ")[2]): i
        for i, f in classes
        if " " in f.object.label
    }
    kept = dict(enumerate(facts))
    for index, fact in enumerate(facts):
        part = parts.get((fact.subject, fact.predicate, fact.object.label.lower()), index)
        if part != index and part in kept:
            kept[part] = replace(kept[part], triples=kept[part].triples + kept.pop(index).triples)
    return [*kept.values()]


def in_order(facts: list[Fact]) -> list[Fact]:
    """What a thing is and does comes before what it has. Facts with one verb come together."""
    subjects = {subject: at for at, subject in enumerate(dict.fromkeys(f.subject for f in facts))}

    def rank(fact: Fact) -> tuple[int, bool, bool, bool, list[str]]:
        clause = default_clause([fact], facts[:_CONTEXT])
        is_had = clause.verb in ("has", "have", "had")
        verb = (
            clause.lead.split()[:1]
            if clause.verb in ("is", "are", "was", "were")
            else [clause.verb]
        )
        return (
            subjects[fact.subject],
            fact.predicate.is_inverse,
            bool(clause.attribute),
            is_had,
            verb,
        )

    return sorted(facts, key=rank)


def shortened(facts: list[Fact]) -> list[Fact]:
    """Count the values past MOST_VALUES. Facts with a subject each cannot be counted, and go."""
    lists: dict[tuple[Thing, Predicate], list[Fact]] = {}
    for fact in facts:
        lists.setdefault((fact.subject, fact.predicate), []).append(fact)
    kept: list[Fact] = []
    subjects: Counter[tuple[Predicate, Thing]] = Counter()
    for (subject, predicate), values in lists.items():
        subjects[predicate, values[0].object] += 1
        if subjects[predicate, values[0].object] > MOST_VALUES:
            continue
        rest = values[MOST_VALUES:]
        if rest[1:] and predicate.iri != RDF_TYPE:
            others = Thing(f"_:others-{len(kept)}", f"{len(rest):,} others")
            triples = tuple(triple for fact in rest for triple in fact.triples)
            values = [*values[:MOST_VALUES], Fact(subject, predicate, others, triples)]
        kept += values
    return kept
