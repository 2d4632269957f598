"""From a document to bytes."""

import warnings

from reasoner.formats.timeml.conversion import convert
from reasoner.formats.timeml.document import Document
from reasoner.formats.timeml.variants import Variant


def dumps(document: Document, variant: Variant | str | None = None) -> bytes:
    """Write a document in UTF-8. In its own variant, nothing of it is lost.

    What another variant cannot hold is a Python warning. `convert` returns it as findings instead.
    """
    data, losses = convert(document, variant or document.variant)
    for loss in losses:
        warnings.warn(f"{loss.file}: {loss.message}", stacklevel=2)
    return data
