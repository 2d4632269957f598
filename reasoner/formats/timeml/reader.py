"""From bytes to a document, under one reading of TimeML's relations."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache

from reasoner.errors import InputError
from reasoner.formats import xml
from reasoner.formats.timeml.document import Document
from reasoner.formats.timeml.index import Index
from reasoner.temporal import Relation


class During(StrEnum):
    """The readings of TimeML's DURING, which its guidelines leave open."""

    EQUALS = "equals"
    DURING = "during"
    WITHIN = "during, starts, finishes or equals"


_RELATIONS = {
    "BEFORE": Relation.BEFORE,
    "AFTER": Relation.AFTER,
    "IBEFORE": Relation.MEETS,
    "IAFTER": Relation.MET_BY,
    "INCLUDES": Relation.CONTAINS,
    "IS_INCLUDED": Relation.DURING,
    "BEGINS": Relation.STARTS,
    "BEGUN_BY": Relation.STARTED_BY,
    "ENDS": Relation.FINISHES,
    "ENDED_BY": Relation.FINISHED_BY,
    "SIMULTANEOUS": Relation.EQUALS,
    "IDENTITY": Relation.EQUALS,
}


def loads(data: bytes, file: str, *, during: During | str = During.EQUALS) -> Document:
    """Read a document. `file` names it in sources; XML that is not TimeML is an `InputError`."""
    tree = xml.Tree(data, file)
    if (name := xml.name_of(tree.root)) != "TimeML":
        root = tree.source(tree.root)
        message = f"expected <TimeML>, not <{name}>"
        raise InputError(message, file=file, line=root.line, column=root.column)
    return Document(Index(tree, _relations(During(during))))


@cache
def _relations(during: During) -> Mapping[str, Relation]:
    reading = Relation.parse(during)
    return _RELATIONS | {"DURING": reading, "DURING_INV": reading.converse}
