"""What stays the same about a finding when its lines move."""

import re
from typing import NamedTuple
from unicodedata import normalize

from reasoner.evidence import Finding

_POSITION = re.compile(r"\b(lines?|columns?) \d+(?:(?:, | and |-| to )\d+)*")
# UCCA's tools number a passage's units and tokens afresh when it is edited.
_NODE_NUMBER = re.compile(r"\b(unit|token) \d+(?:\.\d+)?\b")
_TALLY = re.compile(r" \((?:and [\d,]+ more like it|on [\d,]+ lines)\)$")


class Signature(NamedTuple):
    kind: tuple[str, str, str]
    """The code, the severity, and the message without its line numbers or its tally."""
    quotations: tuple[str, ...]
    """The words of the sources that it cites, sorted."""


def signature(finding: Finding) -> Signature:
    message = _steady(_POSITION.sub(r"\1", _TALLY.sub("", finding.message)))
    quotations = sorted(_steady(source.text or "") for source in finding.related)
    return Signature((finding.code, finding.severity.value, message), (*quotations,))


def is_tally(finding: Finding) -> bool:
    """Whether one finding stands for the same fault in several places."""
    return bool(_TALLY.search(finding.message))


def _steady(text: str) -> str:
    return _NODE_NUMBER.sub(r"\1", " ".join(normalize("NFC", text).split()))
