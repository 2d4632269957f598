"""The local files that `owl:imports` names. Nothing is ever fetched."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from reasoner.errors import InputError
from reasoner.evidence import Finding, Severity
from reasoner.formats import catalogs
from reasoner.formats.disk import consults_disk
from reasoner.formats.rdf.reader import skim
from reasoner.formats.syntaxes import Syntax
from reasoner.rdf import OWL, PREFIXES, RDF, Document, Triple, is_iri, value

_BUILT_IN = {PREFIXES[name].rstrip("#") for name in ("owl", "rdf", "rdfs", "xsd", "r")}
_RELATIVE = re.compile(rf"{PREFIXES['r']}document:\w+/")
_HEADER_TRIPLES = 1000
"""How far past its declaration an ontology's version IRI is looked for."""
_MAX_SIBLING_BYTES = 2**28


@dataclass(frozen=True)
class Imports:
    files: tuple[str, ...] = ()
    """Spelt from the importer's folder, as that was given."""
    missing: tuple[Finding, ...] = ()


def resolve(document: Document, file: str, loaded: Iterable[Document] = ()) -> Imports:
    """Find what a document imports: by its folder's catalog, or else among the files beside it.

    An ontology that one of the `loaded` documents declares is not looked for.
    """
    imports, version, ontology = OWL.imports, OWL.versionIRI, OWL.Ontology
    kinds = (imports, None), (version, None), (None, ontology)
    header = [each for p, o in kinds for each in document.table.match(p, o)]
    present = _BUILT_IN | {name for triple in header if (name := _name_declared(triple))}
    declarations = (t for each in loaded for p, o in kinds[1:] for t in each.table.match(p, o))
    present.update(filter(None, map(_name_declared, declarations)))
    files, missing = [], []
    for triple in header:
        address = value(triple[2])
        if triple[1] != imports or address.rstrip("#/") in present:
            continue
        advice = f"put its file beside this one, or list it in {catalogs.NAME}"
        try:
            found = _find(address, Path(file))
        except InputError as error:
            found, advice = None, f"the catalog cannot be read: {str(error).splitlines()[0]}"
        if found:
            files.append(str(found))
        else:
            name = _RELATIVE.sub("", address)
            message = f"the import <{name}> was not found, and is never fetched; {advice}"
            source = document.source(triple)
            missing.append(Finding.at(source, "owl/import-missing", Severity.WARNING, message))
    return Imports(tuple(dict.fromkeys(files)), tuple(missing))


@consults_disk
def _find(address: str, importer: Path) -> Path | None:
    if not catalogs.is_file(importer):
        return None
    folder = importer.parent
    try:
        return catalogs.look_up(address, folder) or _beside(address, importer)
    except InputError:
        if found := _beside(address, importer):
            return found
        raise


def _beside(address: str, importer: Path) -> Path | None:
    """Prefer the file that declares the IRI to one that is only named like it."""
    address = address.rstrip("#/")
    if relative := _RELATIVE.match(address):
        path = Path(unquote(address[relative.end() :]))
        is_inside = not path.is_absolute() and ".." not in path.parts
        if is_inside and catalogs.is_file(importer.parent / path):
            return importer.parent / path
    name = unquote(re.split("[/:]", address)[-1])
    siblings = _siblings(importer)
    named = [each for each in siblings if each.name.removesuffix(".gz") == name]
    stem = Path(name).stem if Syntax.of_file(name) else name
    alike = [each for each in siblings if Path(each.name.removesuffix(".gz")).stem == stem]
    for path in dict.fromkeys((*named, *alike, *siblings)):
        if address in _names_of(path):
            return path
    # A file with half the name, which says that it is another ontology, is not the one.
    return next(iter(named or [each for each in alike if _is_plain_rdf(each)]), None)


def _siblings(importer: Path) -> list[Path]:
    try:
        names = sorted(os.listdir(importer.parent))  # noqa: PTH208 - names sort faster than paths
    except OSError:
        return []
    paths = (importer.with_name(name) for name in names if Syntax.of_file(name))
    return [each for each in paths if each != importer and catalogs.is_file(each)]


def _is_plain_rdf(path: Path) -> bool:
    return path.suffix not in (".xml", ".json") and not _names_of(path)


def _names_of(path: Path) -> frozenset[str]:
    """The ontology IRI and version IRI that a file declares, if it can be read."""
    with suppress(OSError):
        if (status := path.stat()).st_size <= _MAX_SIBLING_BYTES:
            return _read_names(path.absolute(), (status.st_mtime_ns, status.st_size))
    return frozenset()


@lru_cache(maxsize=4096)
def _read_names(path: Path, _version: tuple[int, int]) -> frozenset[str]:
    names: set[str] = set()
    remaining = _HEADER_TRIPLES
    with suppress(InputError):
        for triple in skim(path.read_bytes(), str(path), "Ontology"):
            if name := _name_declared(triple):
                names.add(name)
            if names and (remaining := remaining - 1) == 0:
                break
    return frozenset(names)


def _name_declared(triple: Triple) -> str | None:
    subject, predicate, term = triple
    if predicate == OWL.versionIRI:
        return value(term).rstrip("#/")
    if predicate == RDF.type and term == OWL.Ontology and is_iri(subject):
        return value(subject).rstrip("#/")
    return None
