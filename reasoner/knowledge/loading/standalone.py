"""A copy of a JSON-LD file that needs none of the files that hold its contexts."""

from __future__ import annotations

import gzip
import json
import re

from reasoner.formats.decoding import GZIP_MARK, decode_xml
from reasoner.formats.rdf.jsonld.contexts import Contexts
from reasoner.formats.rdf.jsonld.tree import Node, parse

_STRING = re.compile(r'("(?:[^"\\]++|\\.)*+")(\s*:\s*)?')


def standalone(data: bytes, file: str) -> bytes | None:
    """Paste in each context that sound JSON-LD names, moving no line. None if it names none."""
    text = decode_xml(gzip.decompress(data) if data.startswith(GZIP_MARK) else data, file)
    decoder = json.JSONDecoder(parse_int=str)
    pieces: list[str] = []
    copied = position = 0
    while found := _STRING.search(text, position):
        position = start = found.end()
        if found[2] and (key := json.loads(found[1])) in ("@context", "@value"):
            _, position = decoder.raw_decode(text, start)
            written = text[start:position]
            if key == "@context" and (whole := _completed(written, file)):
                pieces += text[copied:start], whole, "\n" * written.count("\n")
                copied = position
    return "".join([*pieces, text[copied:]]).encode() if pieces else None


def _completed(context: str, file: str) -> str | None:
    root = parse(f'{{"@context": {context}}}', file)
    before = _on_one_line(root.children[0])
    Contexts(root, file)
    return after if (after := _on_one_line(root.children[0])) != before else None


def _on_one_line(node: Node) -> str:
    if node.token == "[":
        return f"[{', '.join(map(_on_one_line, node.children))}]"
    if node.token == "{":
        members = (f"{json.dumps(each.key)}: {_on_one_line(each)}" for each in node.children)
        return f"{{{', '.join(members)}}}"
    return node.token
