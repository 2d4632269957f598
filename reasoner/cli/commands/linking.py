"""The command that links names to IRIs."""

import os
import re
from typing import Annotated

from typer import Argument

from reasoner.cli.app import app
from reasoner.cli.loading import load, refuse_both
from reasoner.cli.options import Endpoint, Json, Sources, Store
from reasoner.cli.terminal import show_json, warn
from reasoner.errors import InputError

_FILE_NAME = re.compile(r"\S+\.(?:txt|md|markdown)", re.IGNORECASE)


@app.command()
def link(
    text: Annotated[str, Argument(help="A text, or a file that holds one.")],
    sources: Sources = None,
    store: Store = None,
    endpoint: Endpoint = None,
    json: Json = False,
) -> None:
    """Link the names in a text to IRIs. Prints a line of JSON for each mention."""
    refuse_both(sources or store, endpoint)
    content = _content(text)
    mentions = load(sources, None, "equals", store=store, endpoint=endpoint).link(content)
    for mention in mentions:
        show_json(mention.to_json())
    if not mentions:
        warn("no name was linked")


def _content(text: str) -> str:
    from reasoner.formats.decoding import decode
    from reasoner.knowledge.loading.files import read_bytes

    # Unlike Path's, this test does not raise on a text that is too long to be a file's name.
    if os.path.isdir(text):  # noqa: PTH112
        if os.sep in text:
            raise InputError("this is a folder; TEXT is a text or one file", file=text)
    elif os.path.lexists(text) or _FILE_NAME.fullmatch(text):
        return decode(read_bytes(text), text)
    return text
