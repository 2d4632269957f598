"""The examples that end each command's help. The tests run them."""

from typing import NamedTuple


class Example(NamedTuple):
    purpose: str
    command: str


EXAMPLES = {
    "ask": [
        Example("Answer from a folder, with a proof", 'ask "Did Atlas fail?" reports/'),
        Example("Fail unless it follows", 'ask "Atlas failed." reports/ --strict --expect yes'),
        Example("Load once, then ask at a prompt", "ask reports/"),
    ],
    "check": [
        Example("Judge a summary by its source", "check summary.txt reports/"),
        Example("Fail unless all of it follows", "check summary.txt reports/ --expect yes"),
    ],
    "entail": [
        Example("A verdict for each row", "entail pairs.csv"),
        Example("With proofs, for captions", "entail pairs.csv --same-scene --json"),
    ],
    "query": [
        Example("Members of groups", "query 'SELECT * { ?x r:memberOf ?set }' reports/"),
        Example("A saved query, for Excel", "query places.rq reports/ --format spreadsheet"),
    ],
    "explain": [
        Example("By prefixed names", "explain ex:atlas ex:locatedIn ex:england reports/"),
        Example("By labels", 'explain Atlas "located in" England reports/'),
    ],
    "timeline": [
        Example("Count dates from the day of writing", "timeline reports/ --date 2024-03-01"),
        Example("Draw it", "timeline reports/ --format svg > timeline.svg"),
    ],
    "validate": [
        Example("Check each file alone", "validate gold/"),
        Example("Find where sources disagree", "validate reports/ --together"),
        Example("Count the faults of one family", "validate gold/ --select time --summary"),
    ],
    "parse": [
        Example("As boxes", 'parse "Every pilot owns a boat." --as pdrs'),
        Example("Each reading, as a formula", 'parse "Every pilot owns a boat." --all'),
    ],
    "convert": [
        Example("TimeML to OWL-Time", "convert gold/harbour.tml harbour.ttl"),
        Example("A folder at a time", "convert gold/ networks/ --to csp"),
        Example("Draw a UCCA passage", "convert ferry.ucca ferry.svg"),
    ],
    "score": [Example("Pair two folders' files, and score them", "score gold/ system/")],
    "link": [Example("Find a graph's names in a text", 'link "Atlas is in Leeds." assets.ttl')],
    "describe": [Example("Say what a graph states of Atlas", "describe ex:atlas assets.ttl")],
    "learn": [
        Example("A classifier, for convert --model", "learn time-links gold/ -o links.json"),
        Example("OWL from definitions", "learn ontology glossary.md -o terms.ttl --rounds 0"),
    ],
    "add": [
        Example("Read the sources once", "add reports/ --store case.db"),
        Example("Then ask of the store", 'ask "Did Atlas fail?" --store case.db'),
    ],
    "sources": [Example("With their formats and sizes", "sources --store case.db")],
    "remove": [Example("Forget one file", "remove reports/report.txt --store case.db")],
    "export": [
        Example("All that is stated or derived", "export reports/ -o graph.ttl"),
        Example("A named graph for each source", "export --store case.db --stated --format trig"),
    ],
    "serve": [
        Example("The page at /, and SPARQL at /sparql", "serve reports/"),
        Example("A store, on another port", "serve --store case.db --port 8080"),
    ],
}
"""The program's help lists the commands in this order."""

FIRST_STEPS = [
    EXAMPLES["ask"][0],
    EXAMPLES["validate"][1],
    Example("See a command's options and examples", "ask --help"),
]
