"""The commands that ask."""

import sys
from collections.abc import Iterable
from dataclasses import asdict
from typing import Annotated

from typer import Argument, Exit, Option

from reasoner import layout
from reasoner.cli.app import app
from reasoner.cli.loading import (
    effort,
    load,
    warn_of_corrections,
    warn_of_omissions,
    warn_of_skipped,
)
from reasoner.cli.options import (
    Assume,
    Budget,
    Date,
    Dl,
    DlReasoner,
    During,
    Endpoint,
    Expect,
    Jobs,
    Json,
    Lexicons,
    Notation,
    ResultFormat,
    Scheduler,
    Sources,
    Store,
    Strict,
)
from reasoner.cli.prompt import Prompt, is_source
from reasoner.cli.terminal import Status, show, show_data, show_json, warn, with_progress
from reasoner.errors import InputError
from reasoner.evidence import Answer, Verdict

_MOST_READINGS = 100


@app.command()
def ask(
    question: Annotated[
        str | None,
        Argument(help="Without one, read a question a line from the input."),
    ] = None,
    sources: Sources = None,
    json: Json = False,
    strict: Strict = False,
    lexicon: Lexicons = None,
    countermodel: Annotated[
        bool, Option("--countermodel", help="With unknown, show how the claim could be false.")
    ] = False,
    expect: Expect = None,
    budget: Budget = None,
    date: Date = None,
    during: During = "equals",
    store: Store = None,
    endpoint: Endpoint = None,
    dl: Dl = False,
    dl_reasoner: DlReasoner = None,
) -> None:
    """Answer a question, or judge a statement."""
    if any(each.endswith("?") and not is_source(each) for each in sources or ()):
        raise InputError("put the question before the sources, and in quotation marks")
    if question is not None and is_source(question):
        sources, question = [question, *(sources or ())], None
    kb = load(
        sources, date, during, budget, lexicon, store=store, dl=dl_reasoner or dl, endpoint=endpoint
    )
    warn_of_corrections(kb)

    def answer(question: str) -> Verdict:
        found = kb.ask(question, strict=strict, countermodel=countermodel)
        _show_answer(found, json)
        return found.verdict

    if question is not None:
        _require(expect, [answer(question)])
        return
    prompt = Prompt(
        kb, answer, lambda path: warn_of_skipped(kb.load(path, date=date, during=during))
    )
    prompt.run()
    if prompt.has_failed:
        raise Exit(Status.BAD_INPUT)
    _require(expect, prompt.verdicts)


@app.command()
def check(
    claims: Annotated[str, Argument(help="A file of English sentences, or - for the input.")],
    sources: Sources = None,
    json: Json = False,
    strict: Strict = False,
    lexicon: Lexicons = None,
    expect: Expect = None,
    budget: Budget = None,
    date: Date = None,
    during: During = "equals",
    store: Store = None,
    endpoint: Endpoint = None,
    dl: Dl = False,
    dl_reasoner: DlReasoner = None,
) -> None:
    """Judge each sentence of a file."""
    from reasoner.formats import text
    from reasoner.knowledge.base import checked

    data, claims = _file_or_input(claims)
    read = text.loads(data, claims, are_claims=True)
    if not read.sentences:
        raise InputError("there is no sentence to check", file=claims)
    for source in (*read.headings, *(each.source for each in read.skipped)):
        warn(f"warning: {source}: not checked, since it is not a sentence")
    kb = load(
        sources, date, during, budget, lexicon, store=store, dl=dl_reasoner or dl, endpoint=endpoint
    )
    warn_of_corrections(kb)
    verdicts = []
    answers = with_progress(
        checked(kb, read.sentences, strict=strict), len(read.sentences), "judging"
    )
    for number, (claim, answer) in enumerate(zip(read.sentences, answers, strict=True), 1):
        verdicts.append(answer.verdict)
        if json:
            show_json({"id": number, "claim": asdict(claim), **answer.to_json()})
        else:
            show([f"{claim}: {claim.text}\n", layout.answer_text(answer), "\n"])
    warn(layout.verdict_tally(verdicts))
    _require(expect, verdicts)


@app.command()
def entail(
    file: Annotated[
        str,
        Argument(help="JSON Lines, CSV or TSV with id, premise and hypothesis, or -."),
    ],
    same_scene: Annotated[
        bool, Option("--same-scene", help="Both describe one situation, as captions do.")
    ] = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    json: Json = False,
    strict: Strict = False,
    lexicon: Lexicons = None,
    expect: Expect = None,
    budget: Budget = None,
) -> None:
    """Judge whether each hypothesis follows from its premise."""
    from reasoner.formats import pairs
    from reasoner.knowledge.asking.entailment import entail_all
    from reasoner.knowledge.parallel import Workers

    data, file = _file_or_input(file)
    rows = pairs.loads(data, file)
    if not rows:
        raise InputError("there is no pair to judge", file=file)
    answers = entail_all(
        rows,
        workers=Workers(jobs, scheduler),
        same_scene=same_scene,
        strict=strict,
        budget=effort(budget),
        lexicon=lexicon or (),
    )
    verdicts = []
    for row, answer in zip(rows, with_progress(answers, len(rows), "judging"), strict=True):
        verdicts.append(answer.verdict)
        if json:
            show_json({"id": row.id, **answer.to_json()})
        else:
            show(layout.verdict_line(row.id, answer))
    if errors := [row.error for row in rows if isinstance(row, pairs.BadRow)]:
        warn("\n".join(f"error: {error}" for error in errors))
        raise Exit(Status.BAD_INPUT)
    _require(expect, verdicts)


@app.command()
def query(
    sparql: Annotated[str, Argument(help="A query, or a .rq file that holds one.")],
    sources: Sources = None,
    format: Annotated[
        ResultFormat | None, Option(help="[default: table, or turtle for a graph]")
    ] = None,
    json: Json = False,
    assume: Assume = False,
    date: Date = None,
    during: During = "equals",
    store: Store = None,
    dl: Dl = False,
    dl_reasoner: DlReasoner = None,
) -> None:
    """Run SPARQL over what is stated and derived."""
    from reasoner.cli.results import result_text
    from reasoner.formats.decoding import decode
    from reasoner.knowledge.loading.files import read_bytes

    file = sparql if sparql.lower().endswith((".rq", ".sparql")) and "{" not in sparql else None
    text = decode(read_bytes(file), file) if file else sparql
    kb = load(sources, date, during, store=store, dl=dl_reasoner or dl)
    try:
        result = kb.query(text, assume=assume)
    except InputError as error:
        error.file = file if file and error.file == "<query>" else error.file
        raise
    warn_of_omissions(kb, assume)
    show_data(result_text(result, ResultFormat.JSON if json else format, kb.prefixes))


@app.command()
def explain(
    s: Annotated[str, Argument(help="An IRI, a prefixed name or a label.")],
    p: Annotated[str, Argument(help='Likewise, or "a".')],
    o: Annotated[str, Argument(help="Likewise, or a literal as Turtle writes it.")],
    sources: Sources = None,
    json: Json = False,
    assume: Assume = False,
    expect: Expect = None,
    date: Date = None,
    during: During = "equals",
    store: Store = None,
    dl: Dl = False,
    dl_reasoner: DlReasoner = None,
) -> None:
    """Show why a triple holds."""
    kb = load(sources, date, during, store=store, dl=dl_reasoner or dl)
    answer = kb.explain(s, p, o, assume=assume)
    warn_of_omissions(kb, assume)
    _show_answer(answer, json)
    _require(expect, [answer.verdict])


@app.command()
def parse(
    sentence: Annotated[str, Argument(help="A statement or a question, in English.")],
    notation: Annotated[Notation, Option("--as", help="What to print.")] = Notation.FOL,
    every: Annotated[
        bool, Option("--all", help=f"Print up to {_MOST_READINGS} readings, best first.")
    ] = False,
    json: Json = False,
) -> None:
    """Show how a sentence is read."""
    from reasoner.cli.notations import sentence_texts
    from reasoner.english.segmentation.sentences import split

    spans = split(sentence)
    sentences = [sentence[start:end] for start, end in spans] if spans[1:] else [sentence]
    shown = []
    for number, each in enumerate(sentences, 1):
        found = sentence_texts(each, notation, _MOST_READINGS + 1 if every else 1)
        for rank, text in enumerate(found[:_MOST_READINGS], 1):
            shown.append(text.rstrip("\n"))
            if json:
                show_json({"sentence": number, "rank": rank, "as": notation, "text": shown[-1]})
        if len(found) > _MOST_READINGS:
            warn(f"warning: only the best {_MOST_READINGS} readings are shown")
    if not json:
        show("\n\n".join(shown) + "\n" * (notation is Notation.CONLLU))


def _file_or_input(file: str) -> tuple[bytes, str]:
    """A file's bytes, and the name to cite it by. "-" is standard input."""
    from reasoner.knowledge.loading.files import read_bytes

    return (sys.stdin.buffer.read(), "<stdin>") if file == "-" else (read_bytes(file), file)


def _show_answer(answer: Answer, json: bool) -> None:
    if json:
        show_json(answer.to_json())
    else:
        show(layout.answer_text(answer))


def _require(expected: Verdict | None, verdicts: Iterable[Verdict]) -> None:
    if expected and any(verdict is not expected for verdict in verdicts):
        raise Exit(Status.FAILED)
