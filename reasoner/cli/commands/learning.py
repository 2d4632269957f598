"""The command that trains models."""

from __future__ import annotations

from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from reasoner.cli.app import app
from reasoner.cli.terminal import warn, with_progress
from reasoner.errors import InputError
from reasoner.layout import counted

if TYPE_CHECKING:
    from reasoner.formats.timeml import Document
    from reasoner.learning.templates import Example


class Kind(StrEnum):
    TIME_LINKS = "time-links"
    SETS = "sets"
    TEMPLATES = "templates"
    ONTOLOGY = "ontology"


_OVERWRITES = "the model would overwrite this training file"
_KINDS = (
    "time-links: the types of TLINKs. sets: members and subsets among noun phrases. "
    "templates: how to put triples into English. "
    "ontology: OWL, from a glossary or from WordNet's folder."
)


@app.command()
def learn(
    kind: Annotated[Kind, Argument(metavar="KIND", help=_KINDS)],
    data: Annotated[list[str], Argument(metavar="DATA...", help="Training files or folders.")],
    output: Annotated[str, Option("--output", "-o", metavar="FILE", help="The model to write.")],
    endpoint: Annotated[
        str | None,
        Option(
            metavar="URL|dbpedia", help="Learn templates from its abstracts. DATA names classes."
        ),
    ] = None,
    limit: Annotated[
        int, Option(min=1, metavar="N", help="With --endpoint, the most abstracts for a class.")
    ] = 500,
    rounds: Annotated[
        int | None,
        Option(min=0, metavar="N", help="How far to follow words: 2, or 12 for WordNet."),
    ] = None,
    namespace: Annotated[
        str | None, Option(metavar="IRI", help="What the IRIs of a glossary's terms start with.")
    ] = None,
    json: Annotated[
        bool, Option("--json", help="Print an ontology's findings as JSON Lines.")
    ] = False,
) -> None:
    """Train a model on your own data."""
    from reasoner.knowledge.loading.files import files_in

    target = Path(output).resolve()
    if target.is_dir() or not target.parent.is_dir():
        raise InputError("the model needs a file name, in a folder that exists", file=output)
    if kind is not Kind.ONTOLOGY and (rounds is not None or namespace or json):
        raise InputError("--rounds, --namespace and --json are only for an ontology")
    if endpoint is not None:
        if kind is not Kind.TEMPLATES:
            raise InputError("only templates are learnt from an endpoint")
        from reasoner.learning.templates.abstracts import fetch_examples

        _write_templates(fetch_examples(endpoint, data, limit), endpoint, output)
        return
    if kind is Kind.ONTOLOGY:
        from reasoner.cli.ontology import write_ontology

        write_ontology(data, output, rounds=rounds, namespace=namespace, json=json)
        return
    files = {Path(file).resolve(): file for path in data for file in files_in(path)}
    if kind is Kind.TIME_LINKS:
        _learn_links([*files.values()], data, output, overwritten=files.get(target))
    elif target in files:
        raise InputError(_OVERWRITES, file=output)
    elif kind is Kind.SETS:
        _learn_sets([*files.values()], data, output)
    else:
        _learn_templates([*files.values()], data, output)


def _learn_links(files: list[str], named: list[str], output: str, overwritten: str | None) -> None:
    """An earlier model may lie among the files, and be written over."""
    from reasoner.knowledge.loading.files import write_bytes
    from reasoner.learning import learn_links

    documents = [*_documents(files, named)]
    if any(document.file == overwritten for document in documents):
        raise InputError(_OVERWRITES, file=output)
    write_bytes(Path(output).resolve(), learn_links(documents).dumps())
    warn(f"wrote {output}: time-links, from {counted(len(documents), 'file')}")


def _learn_sets(files: list[str], named: list[str], output: str) -> None:
    from reasoner.knowledge.loading.files import read_bytes, write_bytes
    from reasoner.learning.sets import annotations
    from reasoner.learning.sets.training import learn_sets

    texts: list[annotations.Annotation] = []
    for file in files:
        if file in named or file.lower().endswith((".jsonl", ".jsonl.gz")):
            texts += annotations.loads(read_bytes(file), file)
        else:
            warn(f"warning: {file}: skipped: expected JSON Lines, in a .jsonl file")
    write_bytes(Path(output), learn_sets(with_progress(texts, len(texts))).dumps())
    warn(f"wrote {output}: sets, from {counted(len(texts), 'text')}")


def _learn_templates(files: list[str], named: list[str], output: str) -> None:
    from reasoner.knowledge.loading.files import read_bytes
    from reasoner.learning import templates

    examples: list[templates.Example] = []
    for file in files:
        if file in named or file.lower().removesuffix(".gz").endswith((".xml", ".jsonl")):
            examples += templates.read_examples(read_bytes(file), file)
        else:
            warn(f"warning: {file}: skipped: expected WebNLG in a .xml file, or a .jsonl file")
    _write_templates(examples, named[0], output)


def _write_templates(examples: list[Example], origin: str, output: str) -> None:
    from reasoner.knowledge.loading.files import write_bytes
    from reasoner.learning import templates

    if not (texts := sum(len(example.texts) for example in examples if example.facts)):
        raise InputError("there are no texts with triples to learn from", file=origin)
    model = templates.learn_templates(examples, lambda each: with_progress(each, len(each)))
    write_bytes(Path(output), templates.dumps(model))
    count = len(model.templates)
    warn(f"wrote {output}: {counted(count, 'template')}, from {counted(texts, 'text')}")
    if not count:
        warn("warning: no sentence both names a subject and its values, and says nothing more")


def _documents(files: list[str], named: list[str]) -> Iterator[Document]:
    """Read TimeML. Another file is an error if it was named, and skipped if it was in a folder."""
    from reasoner.formats import timeml
    from reasoner.formats.detection import Format, UnsupportedFormatError, check_extension, detect
    from reasoner.knowledge.loading.files import read_bytes

    for file in with_progress(files, len(files)):
        try:
            check_extension(file)
            if (found := detect(content := read_bytes(file), file)) is not Format.TIMEML:
                raise UnsupportedFormatError(f"expected TimeML, not {found}", file=file)
        except UnsupportedFormatError as error:
            if file in named:
                raise
            warn(f"warning: {file}: skipped: {error.message}")
            continue
        document = timeml.loads(content, file)
        if faults := [each for each in document.findings if each.severity == "error"]:
            more = f", and {len(faults) - 1:,} more faults" * (len(faults) > 1)
            warn(f"warning: {file}:{faults[0].line}: left out: {faults[0].message}{more}")
        yield document
