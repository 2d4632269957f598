"""Nouns for the ends of a time: "the start of the trial", "the end of the strike"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from reasoner.discourse.axioms import assumption
from reasoner.discourse.time.atoms import INSTANT, is_date, timed
from reasoner.english.composition.time.durations import shifted
from reasoner.english.vocabulary import noun, preposition
from reasoner.evidence import Statement
from reasoner.logic.symbols import END, INTERVAL_RELATIONS, START
from reasoner.logic.terms import And, Apply, Constant, Equals, Term, conjuncts, subterms

_EDGES = {
    **dict.fromkeys(("start", "beginning", "outbreak", "onset", "commencement"), START),
    **dict.fromkeys(("end", "conclusion", "completion", "close"), END),
}
_ORDERS = (INTERVAL_RELATIONS["before"], INTERVAL_RELATIONS["after"])


def named_edges(stated: Sequence[Statement[Term]]) -> Iterator[Statement[Term]]:
    """What comes before or after "the end of the strike" is counted from the strike's last moment.

    What happens "at" or "during" its end may take a while, and is left alone.
    """
    facts = {a for each in stated for a in conjuncts(each.content) if isinstance(a, Apply)}
    for statement in stated:
        for link in conjuncts(statement.content):
            if not isinstance(link, Apply) or link.function != preposition("of"):
                continue
            part, whole = link.arguments
            word = next((each for each in _EDGES if noun(each)(part) in facts), None)
            if word and isinstance(part, Constant) and not is_date(whole):
                atoms = (each for each in subterms(statement.content) if isinstance(each, Apply))
                if any(each.function in _ORDERS and part in timed(each) for each in atoms):
                    edge = _EDGES[word]
                    is_brief = Equals(END(part), shifted(START(part), INSTANT))
                    formula = And((Equals(edge(part), edge(whole)), is_brief))
                    claim = f'the "{word}" is a moment in the time of what it belongs to'
                    yield assumption(formula, claim, "date", 0.7, statement.source)
