"""The arguments and options that several commands share."""

from enum import StrEnum
from typing import Annotated

from typer import Argument, Option

from reasoner.evidence import Verdict


class Notation(StrEnum):
    TREE = "tree"
    LAMBDA = "lambda"
    PDRS = "pdrs"
    FOL = "fol"
    SMT2 = "smt2"
    TPTP = "tptp"
    UCCA = "ucca"
    CONLLU = "conllu"


class ResultFormat(StrEnum):
    TABLE = "table"
    CSV = "csv"
    TSV = "tsv"
    JSON = "json"
    TURTLE = "turtle"
    SPREADSHEET = "spreadsheet"


class DlReasonerName(StrEnum):
    HERMIT = "hermit"
    PELLET = "pellet"


RDF_SYNTAXES = ["turtle", "ntriples", "nquads", "trig", "rdfxml", "jsonld"]
_DURING = ["equals", "during", "within"]

Sources = Annotated[
    list[str] | None,
    Argument(metavar="[SOURCE]...", help="Files or folders of text, UCCA, TimeML, RDF or rules."),
]
Store = Annotated[
    str | None, Option("--store", metavar="FILE", help="Use this store's sources too.")
]
Endpoint = Annotated[
    str | None,
    Option("--endpoint", metavar="URL|dbpedia", help="Look names up at this SPARQL endpoint."),
]
Dl = Annotated[bool, Option("--dl", help="Add OWL DL reasoning, which needs Java.")]
DlReasoner = Annotated[
    DlReasonerName | None, Option("--dl-reasoner", help="Implies --dl. [default: hermit]")
]
Json = Annotated[bool, Option("--json", help="Print JSON, for programs.")]
Strict = Annotated[bool, Option("--strict", help="Use no assumptions.")]
Assume = Annotated[bool, Option("--assume", help="Include what rests on assumptions.")]
Budget = Annotated[
    int | None,
    Option(min=1, metavar="N", help="The solver's effort on one test. [default: 1000000]"),
]
Jobs = Annotated[
    int | None, Option(min=1, metavar="N", help="Processes. [default: all cores, if it pays]")
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Share the work among this Dask cluster's workers.")
]
Lexicons = Annotated[
    list[str] | None,
    Option("--lexicon", metavar="FILE", help="Your own word knowledge. May be repeated."),
]
Expect = Annotated[Verdict | None, Option(help="Exit with status 1 on any other verdict.")]
During = Annotated[
    str,
    Option(
        metavar="|".join(_DURING),
        help="How to read TimeML's DURING.",
        autocompletion=lambda: _DURING,
    ),
]
Date = Annotated[str | None, Option(metavar="ISO", help="When the texts were written.")]
