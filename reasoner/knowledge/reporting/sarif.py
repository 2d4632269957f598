"""Findings as SARIF 2.1.0, OASIS's format for the results of static analysis."""

from __future__ import annotations

import hashlib
import json
import os
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import quote

import reasoner
from reasoner.evidence import Finding, Severity, Source
from reasoner.knowledge.reporting.codes import Code, catalogue
from reasoner.knowledge.reporting.signatures import signature

_Json = dict[str, Any]

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "note"}
_ROOT = "%SRCROOT%"
_MAX_RELATED = 100
_MAX_LINKED = 10


def to_sarif(findings: Iterable[Finding], root: str | os.PathLike[str] | None = None) -> _Json:
    """Make a log with one run, and a rule for each code that occurs.

    Paths are relative to `root`, which by default is the top of the Git repository that holds
    the working directory, or else that directory.
    """
    base = _repository() if root is None else Path(root).resolve()
    rules: dict[str, _Json] = {}
    results = []
    repeats = Counter[str]()
    for finding in findings:
        if finding.code not in rules:
            unlisted = Code(finding.code, finding.severity, finding.code)
            rules[finding.code] = _rule(catalogue().get(finding.code, unlisted))
        identity = json.dumps([_artifact(finding.file, base)["uri"], signature(finding)])
        digest = hashlib.sha256(identity.encode()).hexdigest()[:32]
        repeats[digest] += 1
        results.append(
            _result(finding, base)
            | {
                "ruleIndex": [*rules].index(finding.code),
                "partialFingerprints": {"finding/v1": f"{digest}:{repeats[digest]}"},
            }
        )
    driver = {"name": "reasoner", "version": reasoner.__version__, "rules": [*rules.values()]}
    run = {
        "tool": {"driver": driver},
        "originalUriBaseIds": {_ROOT: {"uri": base.as_uri().removesuffix("/") + "/"}},
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _repository() -> Path:
    here = Path.cwd().resolve()
    return next((each for each in (here, *here.parents) if (each / ".git").exists()), here)


def _rule(code: Code) -> _Json:
    return {
        "id": code.name,
        "shortDescription": {"text": code.meaning},
        "fullDescription": {"text": code.meaning},
        "help": {"text": code.hint or code.meaning},
        "defaultConfiguration": {"level": _LEVELS[code.severity]},
        "properties": {"tags": [code.family]},
    }


def _result(finding: Finding, base: Path) -> _Json:
    cited = dict(enumerate(finding.related[:_MAX_RELATED], 1))
    # GitHub shows a related location only where the message links to it.
    links = [
        f"[{_literal(str(Source(Path(each.file).name, each.line)))}]({number})"
        for number, each in cited.items()
        if (each.file, each.line) != (finding.file, finding.line)
    ]
    see = f"\nSee {', '.join(links[:_MAX_LINKED])}." if links else ""
    result: _Json = {
        "ruleId": finding.code,
        "level": _LEVELS[finding.severity],
        "message": {"text": _literal(finding.message) + see},
        "locations": [_location(Source(finding.file, finding.line, finding.column), base)],
    }
    if cited:
        result["relatedLocations"] = [
            {"id": number, **_location(each, base)} for number, each in cited.items()
        ]
    return result


def _location(source: Source, base: Path) -> _Json:
    # GitHub needs a line, so a finding about a whole file is at its first.
    region = {"startLine": source.line or 1}
    if source.line and source.column:
        region["startColumn"] = source.column
    place = {"artifactLocation": _artifact(source.file, base), "region": region}
    words = {"message": {"text": _literal(source.text)}} if source.text else {}
    return {"physicalLocation": place, **words}


def _artifact(file: str, base: Path) -> _Json:
    # A link inside the root keeps its own name. The root may itself be reached by a link.
    for path in (Path(os.path.normpath(Path(file).absolute())), Path(os.path.realpath(file))):
        if path.is_relative_to(base):
            relative = path.relative_to(base).as_posix()
            return {"uri": quote(os.fsencode(relative)), "uriBaseId": _ROOT}
    return {"uri": path.as_uri()}


def _literal(text: str) -> str:
    r"""Keep users' words from being read as SARIF's placeholders and links.

    >>> print(_literal("{0} [a](1)"))
    {{0}} \[a\](1)
    """
    return re.sub(r"[\\\[\]]", r"\\\g<0>", text).replace("{", "{{").replace("}", "}}")
