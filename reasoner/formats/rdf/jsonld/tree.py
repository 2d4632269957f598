"""JSON values that know their lines."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from reasoner.errors import InputError, LimitError

MAX_DEPTH = 200

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[\n{}\[\]]|[^\s,:{}\[\]"]++')


@dataclass(slots=True)
class Node:
    """A value, with its key if it is in an object. Repeated keys are all kept."""

    key: str | None
    key_line: int
    line: int
    token: str
    """A scalar as it is written, or an opening bracket."""
    children: list[Node]

    @property
    def string(self) -> str | None:
        return _unquoted(self.token) if self.token.startswith('"') else None

    def get(self, key: str) -> Node | None:
        return next((each for each in self.children if each.key == key), None)

    def walk(self) -> Iterator[Node]:
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending += reversed(node.children)


def parse(text: str, file: str) -> Node:
    try:
        json.loads(text, parse_int=str, object_pairs_hook=len)
    except json.JSONDecodeError as error:
        raise InputError(
            f"not valid JSON: {error.msg.removesuffix(' at')}",
            file=file,
            line=error.lineno,
            column=error.colno,
            text=text.split("\n")[error.lineno - 1],
        ) from None
    except RecursionError:
        pass  # the limit below is reached first, and has a line
    top = Node(None, 1, 1, "[", [])
    open_nodes = [top]
    key, key_line, line = None, 1, 1
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token == "\n":
            line += 1
        elif token in ("}", "]"):
            open_nodes.pop()
        elif key is None and open_nodes[-1].token == "{":
            key, key_line = _unquoted(token), line
        else:
            node = Node(key, key_line, line, token, [])
            open_nodes[-1].children.append(node)
            key = None
            if token in ("{", "["):
                if len(open_nodes) > MAX_DEPTH:
                    raise LimitError(f"JSON nests more than {MAX_DEPTH} deep", file=file, line=line)
                open_nodes.append(node)
    return top.children[0]


def _unquoted(token: str) -> str:
    return str(json.loads(token)) if "\\" in token else token[1:-1]
