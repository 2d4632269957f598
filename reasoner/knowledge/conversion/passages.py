"""Writing passages, wherever they came from."""

import re
from collections.abc import Iterator

from reasoner.evidence import Source
from reasoner.formats import ucca
from reasoner.formats.losses import Losses
from reasoner.formats.syntaxes import Syntax
from reasoner.knowledge.conversion.job import Converted
from reasoner.knowledge.conversion.targets import Ucca
from reasoner.ucca import Passage

_MAX_NAME = 60


def write_passages(
    passages: list[Passage], to: Ucca | Syntax, file: str, losses: Losses | None = None
) -> Converted:
    losses = losses or Losses()
    content: bytes | dict[str, bytes]
    if isinstance(to, Syntax):
        content = _as_rdf(passages, to, file, losses)
    elif to in (Ucca.XML, Ucca.SVG):
        parts = [
            _as_svg(each) if to is Ucca.SVG else ucca.dumps([each], "xml") for each in passages
        ]
        content = dict(zip(_names(passages), parts, strict=True)) if len(parts) > 1 else parts[0]
    else:
        content = ucca.dumps(passages, to)
    if to is Ucca.BRACKETS:
        from reasoner.formats.ucca.brackets.writer import note_losses

        for passage in passages:
            note_losses(passage, losses)
    return Converted(to, content, losses.findings())


def _as_svg(passage: Passage) -> bytes:
    return passage.to_svg().encode(errors="replace")


def _as_rdf(passages: list[Passage], to: Syntax, file: str, losses: Losses) -> bytes:
    from reasoner.formats import rdf
    from reasoner.formats.ucca.rdf import triples
    from reasoner.knowledge.conversion.quads import rewritten

    losses.add(
        "RDF keeps no punctuation units or remarks, and is not read back as UCCA", Source(file)
    )
    data = rdf.dumps((triple for each in passages for triple in triples(each)), Syntax.NTRIPLES)
    return rewritten(rdf.load_quads(data, f"{file}.nt"), to, losses)


def _names(passages: list[Passage]) -> Iterator[str]:
    """Make a file's name of each id: no path, not hidden, and unlike the others in any case."""
    taken: set[str] = set()
    for place, passage in enumerate(passages, 1):
        name = re.sub(r"[^\w.-]|^\.", "_", passage.id)[:_MAX_NAME] or str(place)
        while name.casefold() in taken:
            name = f"{name}-{place}"
        taken.add(name.casefold())
        yield name
