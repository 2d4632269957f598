"""Contexts that are named rather than given, put in place from local files."""

from __future__ import annotations

import re
from pathlib import Path
from urllib.parse import unquote

from reasoner.errors import InputError, LimitError
from reasoner.formats import catalogs
from reasoner.formats.decoding import decode
from reasoner.formats.disk import consults_disk
from reasoner.formats.rdf.jsonld.tree import MAX_DEPTH, Node, parse

MAX_INLINED_BYTES = 2**24
MAX_TERM_CHAIN = 100

_NOT_RELATIVE = re.compile(r"[A-Za-z][\w+.-]*:|[/\\]")


class Contexts:
    """Makes a document self-contained, and learns which keys stand for keywords."""

    def __init__(self, root: Node, file: str) -> None:
        self.aliases: dict[str, str] = {}
        self._file = file
        self._inlined = 0
        pending = [root]
        while pending:
            node = pending.pop()
            if node.key == "@context":
                self._complete(node, Path(file).parent, 0)
            elif node.key != "@value":
                pending += reversed(node.children)

    def _complete(self, context: Node, folder: Path, depth: int) -> None:
        if depth > MAX_DEPTH:
            message = f"contexts are circular, or nest more than {MAX_DEPTH} deep"
            raise LimitError(message, file=self._file, line=context.line)
        if context.string is not None:
            found = self._load(context, folder, depth)
            context.token, context.children = found.token, found.children
        elif context.token == "[":
            for each in context.children:
                self._complete(each, folder, depth + 1)
            context.children = [
                inner
                for each in context.children
                for inner in (each.children if each.token == "[" else [each])
            ]
        else:
            self._complete_terms(context, folder, depth)

    def _complete_terms(self, context: Node, folder: Path, depth: int) -> None:
        for term in context.children:
            if scoped := term.get("@context"):
                self._complete(scoped, folder, depth + 2)
            if (keyword := (term.get("@id") or term).string) in ("@type", "@id") and term.key:
                self.aliases[term.key] = keyword
        if (reference := context.get("@import")) and reference.string is not None:
            imported = self._load(reference, folder, depth)
            if imported.token != "{":
                message = "@import must name a single context"
                raise InputError(message, file=self._file, line=reference.line)
            terms = {each.key: each for each in (*imported.children, *context.children)}
            context.children = [each for key, each in terms.items() if key != "@import"]
        self._check_chains(context)

    def _load(self, reference: Node, folder: Path, depth: int) -> Node:
        address, line = reference.string or "", reference.line
        if not (path := _find_context(address, Path(self._file).parent, folder)):
            message = (
                f"the context <{address}> is no local file, and is never fetched; paste it in, or"
                f" save it beside this file and give its name here or in {catalogs.NAME}"
            )
            raise InputError(message, file=self._file, line=line)
        try:
            data = _read_context(path)
        except InputError as error:
            raise InputError(error.message, file=self._file, line=line) from None
        self._inlined += len(data)
        if self._inlined > MAX_INLINED_BYTES:
            message = f"the contexts read from files come to over {MAX_INLINED_BYTES:,} bytes"
            raise LimitError(message, file=self._file, line=line)
        context = parse(decode(data, str(path)), str(path)).get("@context")
        if not context:
            raise InputError(f'{path} has no "@context"', file=self._file, line=line)
        for node in context.walk():
            node.line = node.key_line = line
        self._complete(context, path.parent, depth + 2)
        return context

    def _check_chains(self, context: Node) -> None:
        """Oxigraph defines terms by recursion, and a long enough chain overflows its stack."""
        waiting: dict[str, set[str]] = {}
        for term in context.children:
            key = term.key or ""
            texts = [key, *(each.string or "" for each in (term, *term.children))]
            needs = {name for text in texts for name in (text, text.partition(":")[0])}
            waiting.setdefault(key, set()).update(needs - {key})
        for _ in range(MAX_TERM_CHAIN):
            if len(waiting) <= MAX_TERM_CHAIN:
                return
            waiting = {key: needs for key, needs in waiting.items() if waiting.keys() & needs}
        message = f"terms are defined in a circle, or in a chain of more than {MAX_TERM_CHAIN}"
        raise LimitError(message, file=self._file, line=context.line)


@consults_disk
def _find_context(address: str, catalog_folder: Path, folder: Path) -> Path | None:
    path = catalogs.look_up(address, catalog_folder)
    if not path and not _NOT_RELATIVE.match(unquote(address)):
        path = folder / unquote(address)
    return path if path and catalogs.is_file(path) else None


@consults_disk
def _read_context(path: Path) -> bytes:
    """Read no more than shows that it is over the limit."""
    try:
        with path.open("rb") as stream:
            return stream.read(MAX_INLINED_BYTES + 1)
    except OSError as error:
        raise InputError(f"the context {path} cannot be read: {error.strerror}") from None
