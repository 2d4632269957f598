"""How often TimeBank's links agree with what tense predicts, under five models of context.

It repeats Derczynski and Gaizauskas, "Empirical Validation of Reichenbach's Tense Framework", 2013.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from benchmarks.harness import corpora, print_table
from reasoner.formats import timeml
from reasoner.formats.timeml import tenses, variants
from reasoner.formats.timeml.tenses import Context, Verb
from reasoner.temporal import Relation, Tense

TENSES = [tense for tense in Tense if tense.aspect != "prospective"]
_ROWS = """
    *  ct sd sb sb *  pr sb <
    ct ct sv ol *  *  ol bd ol
    pr sb *  pr sb pr <  sb <
    sv yo sd ct ct sv pr ol ol
    sv *  sv ct ct sv ol bd ol
    *  *  sd sb sb *  <  sb <
    sd yo >  sd yo >  *  ct sb
    sv db sv yo db sv ct ct sv
    >  yo >  yo yo >  sb sb *
"""
_PAIRS = [(one, other) for one in TENSES for other in TENSES]
PUBLISHED = dict(zip(_PAIRS, _ROWS.split(), strict=True))
SYMBOLS = {
    "*": Relation.ANY,
    "<": Relation.BEFORE,
    ">": Relation.AFTER,
    "ol": Relation.OLDER,
    "yo": Relation.YOUNGER,
    "sv": Relation.SURVIVES,
    "sb": Relation.SURVIVED_BY,
    "pr": Relation.PRECEDES,
    "sd": Relation.SUCCEEDS,
    "ct": Relation.CONTEMPORARY,
    "bd": Relation.BORN_BEFORE_DEATH,
    "db": Relation.DIED_AFTER_BIRTH,
}

_MEANINGS = variants.fine(timeml.During.EQUALS)
_INVERSES = {
    "BEFORE": "AFTER",
    "IBEFORE": "IAFTER",
    "INCLUDES": "IS_INCLUDED",
    "BEGINS": "BEGUN_BY",
    "ENDS": "ENDED_BY",
    "DURING": "DURING_INV",
}
_INVERSES |= {inverse: kind for kind, inverse in _INVERSES.items()}
# The paper's own lists of relTypes, which are not quite what the relations mean.
_LISTS = {
    "*": {*_MEANINGS},
    "ct": {*_MEANINGS} - {"BEFORE", "AFTER", "IBEFORE", "IAFTER"},
    "<": {"BEFORE"},
    "ol": {"BEFORE", "IBEFORE", "ENDED_BY", "INCLUDES", "DURING"},
    "sv": {"INCLUDES", "BEGUN_BY", "IAFTER", "AFTER"},
    "pr": {"BEFORE", "IBEFORE", "ENDED_BY", "INCLUDES", "DURING_INV"},
}
_LISTS["bd"] = _LISTS["ol"] | {"IS_INCLUDED", "ENDS", "DURING_INV"}
_LISTS |= {
    converse: {_INVERSES[kind] for kind in _LISTS[symbol]}
    for symbol, converse in {"<": ">", "ol": "yo", "sv": "sb", "pr": "sd", "bd": "db"}.items()
}

_PAPER = {
    Context.DOCUMENT: ("none", "1,167", "81.5%", "481", "55.1%"),
    Context.SENTENCE: ("same sentence", "600", "71.2%", "346", "50.0%"),
    Context.SENTENCE_SAME_TIME: ("same sentence, same SR", "300", "88.0%", "95", "62.1%"),
    Context.ADJACENT: ("same or adjacent", "913", "78.3%", "422", "53.1%"),
    Context.ADJACENT_SAME_TIME: ("same or adjacent, same SR", "566", "91.9%", "143", "67.8%"),
}


class Linked(NamedTuple):
    first: Verb
    kind: str
    second: Verb


def _kinds_in(relation: Relation) -> set[str]:
    return {kind for kind, meaning in _MEANINGS.items() if meaning in relation}


_METHODS: dict[str, Callable[[Tense, Tense], set[str]]] = {
    "published table, its lists": lambda *pair: _LISTS[PUBLISHED[pair]],
    "published table, exact": lambda *pair: _kinds_in(SYMBOLS[PUBLISHED[pair]]),
    "computed table, exact": lambda one, other: _kinds_in(one.relation_to(other)),
}


def main() -> None:
    paths = sorted((corpora() / "time" / "timebank").glob("*.tml"))
    documents = [timeml.loads(path.read_bytes(), path.name) for path in paths]
    links = [link for document in documents for link in _between_verbs(document)]
    rows: list[Sequence[object]] = []
    for context, (name, *figures) in _PAPER.items():
        joined = [link for link in links if context.joins(link.first, link.second)]
        rows.append((name, "the paper", *figures))
        rows += (("", method, *_agreement(joined, each)) for method, each in _METHODS.items())
    print_table(["Context", "Method", "Links", "Agree", "Constrained", "Of those, agree"], rows)
    print_table(["Suggestions", "Made", "Linked", "Of those, agree", "Kept"], _product(documents))


def _between_verbs(document: timeml.Document) -> Iterator[Linked]:
    verbs = {verb.eiid: verb for verb in tenses.verbs(document)}
    for link in document.links:
        if link.kind and link.first in verbs and link.second in verbs:
            yield Linked(verbs[link.first], link.kind, verbs[link.second])


def _agreement(links: list[Linked], predict: Callable[[Tense, Tense], set[str]]) -> list[str]:
    predicted = [(link.kind, predict(link.first.tense, link.second.tense)) for link in links]
    constrained = [(kind, kinds) for kind, kinds in predicted if kinds != {*_MEANINGS}]
    return [
        cell
        for some in (predicted, constrained)
        for cell in (f"{len(some):,}", f"{sum(k in kinds for k, kinds in some) / len(some):.1%}")
    ]


def _product(documents: list[timeml.Document]) -> Iterator[Sequence[object]]:
    """Judge what `tenses.suggestions` says of the pairs that the corpus links."""
    counts = {"verb to creation time": Counter[str](), "verb to verb": Counter[str]()}
    for document in documents:
        links = [each.content for each in document.constraints]
        stated = {(a, b): relation for link in links for a, relation, b in (link, link.converse)}
        kept, times = set(tenses.assumptions(document)), {time.tid for time in document.times}
        for suggestion in tenses.suggestions(document):
            first, relation, second = suggestion.content
            count = counts["verb to creation time" if second in times else "verb to verb"]
            count.update(made=1, kept=suggestion in kept)
            if known := stated.get((first, second)):
                count.update(linked=1, agree=known in relation)
    for name, count in counts.items():
        made, linked, agree, kept_count = (count[k] for k in ("made", "linked", "agree", "kept"))
        yield name, f"{made:,}", f"{linked:,}", f"{agree / linked:.1%}", f"{kept_count:,}"


if __name__ == "__main__":
    main()
