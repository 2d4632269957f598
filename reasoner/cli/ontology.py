"""`learn ontology`: its files, its progress and its report."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from reasoner.cli.terminal import show, show_json, warn, with_progress
from reasoner.errors import InputError
from reasoner.evidence import Finding, Severity
from reasoner.formats import glossary, syntaxes, wordnet
from reasoner.formats.glossary import Entry
from reasoner.formats.glossary.checks import checked
from reasoner.knowledge.loading.files import files_in, identity, read_bytes, write_bytes
from reasoner.layout import counted, finding_text
from reasoner.learning.ontology.building import NAMESPACE, PAPER_ROUNDS, ROUNDS, learn_ontology
from reasoner.learning.ontology.writing import BANNER


def write_ontology(
    data: list[str], output: str, *, rounds: int | None, namespace: str | None, json: bool
) -> None:
    target = Path(output)
    if target.suffix.lower() != ".ttl":
        message = "the ontology is Turtle, so name a .ttl file; `convert` makes other syntaxes"
        raise InputError(message, file=output)
    rules = target.with_suffix(".rules")
    folders = [Path(each) for each in data if wordnet.is_wordnet(Path(each))]
    paths = [each for each in data if Path(each) not in folders]
    own = _glossary(paths, target, rules)
    if rounds is None:
        rounds = ROUNDS if paths else PAPER_ROUNDS
    folder = folders[0] if folders else wordnet.installed()
    if rounds and not folder:
        warn(
            "warning: WordNet is not installed, so the words in the definitions are not defined in "
            "turn; `sudo apt install wordnet-base`, or name its folder after the glossary"
        )
    entries = own.entries if paths else wordnet.root_verbs(folders[0])
    if not entries:
        _report(own.findings, json)
        raise InputError("there is no definition to learn from", file=data[0])
    learnt = learn_ontology(
        entries,
        wordnet.entries(folder) if folder and rounds else (),
        rounds=rounds,
        namespace=namespace or NAMESPACE,
        progress=_announced,
    )
    write_bytes(target, learnt.turtle.encode(errors="replace"))
    write_bytes(rules, learnt.rules.encode(errors="replace"))
    _report(
        [*own.findings, *learnt.findings],
        json,
        {each.source.file for each in entries} if paths else None,
    )
    state = "consistent" if learnt.is_classified else "not classified"
    read = f"{learnt.read:,} of {counted(len(entries), 'definition')} read"
    warn(f"wrote {target} and {rules}: {read}, {learnt.classes:,} classes, {state}")


def _glossary(paths: list[str], target: Path, rules: Path) -> glossary.Glossary:
    """Read several files as one glossary. In a folder, any other file is skipped."""
    read: list[Entry | Finding] = []
    written = {identity(target), identity(rules)} - {None}
    for file in dict.fromkeys(file for path in paths for file in files_in(path)):
        if identity(file) in written:
            if file in paths or not _is_learnt(file):
                raise InputError("the ontology would overwrite this source", file=file)
            continue
        try:
            content = read_bytes(file)
            if file not in paths and not _may_be_glossary(content, file):
                raise InputError("it is not a glossary")
            found = glossary.loads(content, file)
        except InputError as error:
            if file in paths:
                raise
            warn(f"warning: {file}: skipped: {error.message}")
        else:
            read += (*found.findings, *found.entries)
    if rules.is_file() and not _is_learnt(str(rules)):
        raise InputError("these rules were not learnt, and would be overwritten", file=str(rules))
    return checked(read)


def _may_be_glossary(content: bytes, file: str) -> bool:
    is_rdf = file.lower().endswith((*syntaxes.EXTENSIONS,))
    return not content.startswith(BANNER.encode()) and (
        is_rdf or glossary.is_glossary(content, file)
    )


def _is_learnt(file: str) -> bool:
    return read_bytes(file).startswith(BANNER.encode())


def _announced(number: int, entries: Sequence[Entry]) -> Iterable[Entry]:
    warn(f"round {number}: {counted(len(entries), 'definition')}")
    return with_progress(entries, len(entries))


def _report(findings: Sequence[Finding], json: bool, files: set[str] | None = None) -> None:
    """Print the findings. For people, mere notes on WordNet's definitions are only counted."""
    others: Counter[str] = Counter()
    for each in findings:
        if json:
            show_json(each.to_json())
        elif each.severity is Severity.INFO and each.file not in (files or ()):
            others[each.code] += 1
        else:
            show(finding_text(each))
    if others:
        counts = ", ".join(f"{count:,} {code}" for code, count in sorted(others.items()))
        warn(f"in WordNet's definitions: {counts}; --json lists them")
