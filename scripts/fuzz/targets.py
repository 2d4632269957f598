"""Each parser, with inputs to start from. It may raise `InputError`, and nothing else.

What parses goes on to be checked and written, since a parser also fails by letting through what
its callers cannot handle.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from reasoner.errors import InputError

ROOT = Path(__file__).parents[2]
_BUDGET = 10_000


class Target(NamedTuple):
    read: Callable[[bytes], object]
    seeds: Callable[[], list[bytes]]
    modules: tuple[str, ...]
    """The modules and packages whose coverage guides the search."""
    longest: int = 12_000


def _examples(*patterns: str) -> list[bytes]:
    paths = (path for pattern in patterns for path in sorted((ROOT / "examples").glob(pattern)))
    return [path.read_bytes() for path in paths]


def _english(data: bytes) -> None:
    from reasoner.formats.detection import Format
    from reasoner.knowledge.loading.sources import parse_source

    source = parse_source(data, "fuzz.md", Format.TEXT, date="2024-03-01", during="equals")
    for statement in source.document.statements:
        str(statement.content)


def _english_seeds() -> list[bytes]:
    files = sorted((ROOT / "tests/discourse/inferences").glob("*.txt"))
    rows = [line.split(b" | ") for file in files for line in file.read_bytes().splitlines()]
    marked_up = b"---\ndate: 2024-01-31\n---\n# Log\n- **Ada** [left](a.md) at 9:30.\n> Bo paid $5."
    return [marked_up, *(row[1] for row in rows if len(row) > 2)]


def _logic(data: bytes) -> None:
    from reasoner import logic

    term = logic.loads(data.decode(errors="replace"))
    logic.draw(term)
    logic.type_of(term)
    logic.dumps(term, types=True)
    reduced = logic.reduce(term)
    with suppress(ValueError):  # a higher-order term has no translation
        logic.dumps(logic.to_formula(reduced))


def _logic_seeds() -> list[bytes]:
    terms = (
        "¬(λP Q. ([x | ] + P(x)) * Q(x))(pilot, sleep)",
        "¬1:[2←x1 | 2←pilot(x1), 1←sleep(x1)]",
        "forall x. man(x) & not god(x) -> exists y. y != x | mother(y, x) <-> true",
        "#(x. server.n(x) ∧ fail(x)) ≤ 3 ∨ ∧(⊥) ∨ 1.5 > 2",
        "[x | farmer(x), [y | own(x, y)] → [ | feed(x, y)]] • [ | rain]",
        "(\\f:<e,t> x:e. f(x))(λy. y = ada)",
    )
    return [term.encode() for term in terms]


def _passages(file: str, data: bytes) -> None:
    from reasoner.formats import ucca
    from reasoner.ucca import validate

    passages = ucca.loads(data, file)
    for passage in passages:
        validate(passage)
    for notation in ("brackets", "xml", "mrp"):
        with suppress(InputError):
            ucca.dumps(passages, notation)


def _passage_seeds(notation: str) -> list[bytes]:
    from reasoner.formats import ucca

    lines = b"".join(_examples("ucca/*.ucca")).splitlines()[1:]
    return [ucca.dumps(ucca.loads(line, "seed.ucca"), notation) for line in lines]


def _timeml(data: bytes) -> None:
    from reasoner.formats import timeml

    document = timeml.loads(data, "fuzz.tml")
    timeml.validate(document)
    timeml.dumps(document)


def _timeml_seeds() -> list[bytes]:
    rarer_tags = b"""<TimeML><TEXT>
<TIMEX3 tid="t1" type="TIME" value="2024-W09-5T09:30+01:00" mod="APPROX">then</TIMEX3>
<TIMEX3 tid="t2" type="DURATION" value="P1Y2M3DT4.5H" beginPoint="t1" endPoint="t3">long</TIMEX3>
<TIMEX3 tid="t3" type="DATE" value="2024-Q3" anchorTimeID="t1">later</TIMEX3>
<TIMEX3 tid="t4" type="SET" value="XXXX-WI" freq="2X" quant="EVERY">often</TIMEX3>
<SIGNAL sid="s1">if</SIGNAL> <EVENT eid="e1" class="I_STATE">hoped</EVENT></TEXT>
<MAKEINSTANCE eiid="ei1" eventID="e1" tense="PAST" aspect="PERFECTIVE" cardinality="2"/>
<MAKEINSTANCE eiid="ei2" eventID="e1" polarity="NEG" modality="would"/>
<SLINK lid="l1" eventInstanceID="ei1" subordinatedEventInstance="ei2" relType="MODAL"/>
<ALINK lid="l2" eventInstanceID="ei1" relatedToEventInstance="ei2" relType="INITIATES"/>
<TLINK lid="l3" timeID="t2" relatedToEventInstance="ei1" relType="DURING" signalID="s1"/>
</TimeML>"""
    return [rarer_tags, *_examples("timeml/*.tml")]


def _csp(data: bytes) -> None:
    from reasoner.formats import csp

    csp.validate(csp.loads(data, "fuzz.csp"), _BUDGET)


def _csp_seeds() -> list[bytes]:
    return [
        b"2 #cycle\n0 1 ( < m )\n1 2 ( < )\n2 0 ( < o )\n.\n",
        b"3 #a\n0 1 ( < > )\n1 2 ( d di = )\n0 3 ( s si f fi mi oi )\n.\n1 #b\n0 1 ( )\n.\n",
    ]


def _glossary(data: bytes) -> None:
    from reasoner.formats import glossary

    for file in ("fuzz.md", "fuzz.csv", "fuzz.tsv"):
        with suppress(InputError):
            glossary.is_glossary(data, file)
            glossary.loads(data, file)


def _glossary_seeds() -> list[bytes]:
    return [
        *_examples("glossary/*.md"),
        b'term,definition\nPump,"A device, which moves ""fluid""."\nValve (V),See pump.\n',
        b"Term\tDefinition\tSynonyms\nPump\tA device.\tmover; lifter\n",
        b"# Glossary\n\n| Term | Definition |\n|---|---|\n| **Pump** | A device. |\n",
        b"# Terms\n\nPump\n: A device.\n\n1. **Valve** - A gate.\n   - `Tap`: A small valve.\n",
    ]


def _ucca(notation: str, file: str) -> Target:
    modules = (f"reasoner.formats.ucca.{notation}", "reasoner.ucca")
    return Target(partial(_passages, file), partial(_passage_seeds, notation), modules)


TARGETS = {
    "english": Target(_english, _english_seeds, ("reasoner.english.composition",), longest=600),
    "logic": Target(_logic, _logic_seeds, ("reasoner.logic",)),
    "brackets": _ucca("brackets", "fuzz.ucca"),
    "ucca-xml": _ucca("xml", "fuzz.xml"),
    "mrp": _ucca("mrp", "fuzz.mrp"),
    "timeml": Target(_timeml, _timeml_seeds, ("reasoner.formats.timeml",)),
    "csp": Target(_csp, _csp_seeds, ("reasoner.formats.csp",)),
    "glossary": Target(_glossary, _glossary_seeds, ("reasoner.formats.glossary",)),
}
