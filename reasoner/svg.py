"""What the SVG drawings share: colours for light and dark pages, and text that stays text."""

from __future__ import annotations

import re
from collections.abc import Iterable
from html import escape
from string import Template

FONT = 'font-family:system-ui,"Segoe UI",Helvetica,Arial,sans-serif;font-size:13px'
_COLOURS = {
    "page": ("#fff", "#0d1117"),
    "stripe": ("#f6f8fa", "#161b22"),
    "grid": ("#d8dee4", "#30363d"),
    "ink": ("#1f2328", "#e6edf3"),
    "muted": ("#59636e", "#9198a1"),
    "accent": ("#0b62d6", "#58a6ff"),
    "second": ("#bc4c00", "#f0883e"),
}
# What XML forbids, and the marks that reorder text on screen.
_UNSAFE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def themed(rules: str) -> str:
    """Give CSS rules for a light page and a dark one, filling in `$ink` and the other colours."""
    light, dark = (
        Template(rules).substitute({name: pair[side] for name, pair in _COLOURS.items()})
        for side in (0, 1)
    )
    return f"{light}\n@media (prefers-color-scheme:dark){{{dark}}}"


def document(
    title: str, kind: str, width: int, height: int, style: str, shapes: Iterable[str]
) -> str:
    size = f'width="{width}" height="{height}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" class="{kind}" {size}'
            f' viewBox="0 0 {width} {height}" role="img">',
            f"<title>{escaped(title)}</title>",
            f"<style>{style}</style>",
            f'<rect class="page" {size}/>',
            *shapes,
            "</svg>\n",
        ]
    )


def text(words: str, x: float, y: int, kind: str, anchor: str = "start") -> str:
    return (
        f'<text class="{kind}" x="{x:.1f}" y="{y}" text-anchor="{anchor}">{escaped(words)}</text>'
    )


def shortened(words: str, length: int) -> str:
    words = " ".join(words.split())
    return words if len(words) <= length else f"{words[: length - 1]}…"


def escaped(words: str) -> str:
    return escape(_UNSAFE.sub("\ufffd", words))
