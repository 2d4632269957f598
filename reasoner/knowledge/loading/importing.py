"""Sources along with the ontologies that they import, for checking."""

from collections.abc import Sequence
from dataclasses import replace

from reasoner.errors import InputError
from reasoner.evidence import Finding
from reasoner.knowledge.loading.files import read_bytes, real_path
from reasoner.knowledge.loading.sources import LoadedSource, RdfSource


def with_imports(
    sources: Sequence[LoadedSource],
) -> tuple[list[LoadedSource], list[tuple[str, Finding]]]:
    """Add what ontologies import, and list each import that is unreadable, with the reason."""
    whole, unreadable = [*sources], []
    seen = {real_path(each.file) for each in sources}
    for number, source in enumerate(whole):
        if not isinstance(source, RdfSource):
            continue
        from reasoner.formats import rdf
        from reasoner.formats.rdf import imports

        found = imports.resolve(source.document, source.file)
        whole[number] = replace(source, findings=(*source.findings, *found.missing))
        for file in found.files:
            if (path := real_path(file)) in seen:
                continue
            seen.add(path)
            try:
                whole.append(RdfSource(file, rdf.loads(read_bytes(file), file)))
            except InputError as error:
                unreadable.append((file, Finding.from_error(error, file)))
    return whole, unreadable
