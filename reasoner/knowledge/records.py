"""Reading back the JSON that a baseline or a store holds, which anyone may have edited."""

from types import UnionType
from typing import Any

from reasoner.evidence import Finding, Severity, Source


def finding_from_json(record: Any) -> Finding:
    """Undo `Finding.to_json`, or raise `ValueError`."""
    code, severity, message = (_field(record, key, str) for key in ("code", "severity", "message"))
    related = map(_source, _field(record, "related", list | None) or ())
    return Finding.at(_source(record), code, Severity(severity), message, related)


def typed(value: Any, kind: type | UnionType) -> Any:
    if not isinstance(value, kind):
        raise ValueError(value)
    return value


def _source(record: Any) -> Source:
    line, column = (_field(record, key, int | None) for key in ("line", "column"))
    return Source(_field(record, "file", str), line, column, _field(record, "text", str | None))


def _field(record: Any, key: str, kind: type | UnionType) -> Any:
    return typed(typed(record, dict).get(key), kind)
