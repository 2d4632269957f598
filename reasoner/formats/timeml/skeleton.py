"""A network as a document whose only text is the names of its intervals."""

from collections.abc import Hashable, Mapping

from reasoner.errors import InputError
from reasoner.evidence import Finding, Source
from reasoner.formats.losses import Losses
from reasoner.formats.timeml.conversion import convert
from reasoner.formats.timeml.marks import Mark, render
from reasoner.formats.timeml.reader import loads
from reasoner.formats.timeml.variants import COARSE, During, Variant, coarsen, fine
from reasoner.formats.xml import serialise
from reasoner.temporal import Constraint, Network, Relation

_NEUTRAL = {
    "class": "OCCURRENCE",
    "tense": "NONE",
    "aspect": "NONE",
    "polarity": "POS",
    "pos": "UNKNOWN",
}


def from_network(
    network: Network,
    labels: Mapping[Hashable, str],
    file: str,
    variant: Variant = Variant.TIMEML,
    during: During = During.EQUALS,
) -> tuple[bytes, list[Finding]]:
    """Write an event for each interval and a TLINK for each constraint, and list what is lost."""
    losses, text, marks = Losses(), "\n", list[Mark]()
    intervals = dict.fromkeys([*network.intervals, *labels])
    eids = {interval: f"e{number}" for number, interval in enumerate(intervals, 1)}
    for interval, eid in eids.items():
        label = " ".join(str(labels.get(interval, interval)).split())
        words = "".join(filter(str.isprintable, label)) or eid
        span = len(text), len(text) + len(words)
        marks += Mark("s", *span), Mark("EVENT", *span, {"eid": eid} | _NEUTRAL)
        text += f"{words}\n"
    for number, statement in enumerate(network.statements, 1):
        if not isinstance(link := statement.content, Constraint):
            raise InputError("a TimeML skeleton cannot hold dates or durations", file=file)
        kind, loss = _kind(link.relation, variant, during)
        attributes = {"lid": f"l{number}", "relType": kind}
        attributes |= {"eventID": eids[link.first], "relatedToEvent": eids[link.second]}
        if loss:
            attributes["comment"] = str(link.relation)
            losses.add(loss, statement.source or Source(file))
        marks.append(Mark("TLINK", len(text), len(text), attributes))
        text += "\n"
    if variant is not Variant.TEMPEVAL1:
        marks = [mark for mark in marks if mark.tag != "s"]
    skeleton = loads(serialise(render(Mark("TempEval", 0, len(text)), text, marks)), file)
    data, further = convert(skeleton, variant)
    return data, losses.findings() + further


def _kind(relation: Relation, variant: Variant, during: During) -> tuple[str, str | None]:
    """Choose a relType, and say what is lost if it is not exact."""
    is_coarse = variant is Variant.TEMPEVAL1
    for kind, meaning in (COARSE if is_coarse else fine(during)).items():
        if meaning is relation:
            return kind, None
    kind = coarsen(relation) if is_coarse else "NONE"
    return kind, f"a relation that no relType expresses becomes {kind}, and is kept as a comment"
