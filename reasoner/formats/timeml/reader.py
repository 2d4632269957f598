"""From bytes to a document, under one reading of TimeML's relations."""

from reasoner.errors import InputError
from reasoner.formats import xml
from reasoner.formats.timeml.document import Document
from reasoner.formats.timeml.index import Index
from reasoner.formats.timeml.variants import During, relations


def loads(data: bytes, file: str, *, during: During | str = During.EQUALS) -> Document:
    """Read a document. `file` names it in sources; XML that is not TimeML is an `InputError`."""
    tree = xml.Tree(data, file)
    if (name := xml.name_of(tree.root)) not in ("TimeML", "TempEval"):
        root = tree.source(tree.root)
        message = f"expected <TimeML> or <TempEval>, not <{name}>"
        raise InputError(message, file=file, line=root.line, column=root.column)
    return Document(Index(tree, relations(During(during))))
