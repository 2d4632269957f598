"""The command that puts triples into English."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from reasoner.cli.app import app
from reasoner.cli.loading import load, refuse_both
from reasoner.cli.options import Endpoint, Json, Sources, Store
from reasoner.cli.terminal import show, show_json, warn, with_progress
from reasoner.errors import InputError
from reasoner.layout import counted

if TYPE_CHECKING:
    from reasoner.generation import Model

_ENTITY = "An IRI, a prefixed name or a name. Or a WebNLG file, with no SOURCE."


@app.command()
def describe(
    entity: Annotated[str, Argument(metavar="IRI|FILE.xml", help=_ENTITY)],
    sources: Sources = None,
    model: Annotated[
        str | None, Option("--model", metavar="FILE", help="Templates, from `learn templates`.")
    ] = None,
    date: Annotated[
        str | None, Option(metavar="ISO", help="The date of writing. Later events are only due.")
    ] = None,
    store: Store = None,
    endpoint: Endpoint = None,
    json: Json = False,
) -> None:
    """Put triples into English. Takes an entity, or each set in a WebNLG file."""
    if entity.lower().endswith(".xml") and "://" not in entity:
        refuse_both(entity, endpoint)
        if date is not None:
            raise InputError("--date is for an entity, and not for a WebNLG file")
        _describe_entries([entity, *(sources or ())], _templates(model), json)
        return
    refuse_both(sources or store, endpoint)
    kb = load(sources, None, "equals", store=store, endpoint=endpoint)
    description = kb.describe(entity, model=model, date=date)
    if json:
        show_json(description.to_json())
    elif description.sentences:
        show(description.text)
    else:
        warn("the sources name it, but have nothing to say of it")
    if (count := len(description.omitted)) and not json:
        warn(f"left out {counted(count, 'triple')}, which --json lists")
    if not description.complete:
        warn("warning: too many triples point at it, so only its own were fetched")


def _templates(file: str | None) -> Model | None:
    if file is None:
        return None
    from reasoner.learning import templates

    return templates.load(file)


def _describe_entries(files: list[str], model: Model | None, json: bool) -> None:
    from reasoner import generation
    from reasoner.formats import webnlg
    from reasoner.knowledge.loading.files import read_bytes

    entries = [entry for file in files for entry in webnlg.loads(read_bytes(file), file)]
    if not entries:
        raise InputError("there is no <entry> to describe", file=files[0])
    for entry in with_progress(entries, len(entries)):
        description = generation.describe(entry.facts, model)
        if json:
            show_json({"id": entry.id, **description.to_json()})
        else:
            show(description.text)
