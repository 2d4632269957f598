import ast
import re
from pathlib import Path

import pytest

from reasoner.errors import InputError
from reasoner.knowledge.reporting import Selection, catalogue

ROOT = Path(__file__).parents[3]
NOT_FAMILIES = {"application", "paraphrases", "image", "finding"}
MEDIA_TYPES = re.compile("text/(csv|css|html|javascript|n3|plain|tab-separated-values|turtle|xml)")
# These put the family before the code themselves: the family, and which argument is the code.
MAKERS = {"_Fault": ("time", 0), "_report": ("time", 1), "_warning": ("score", 0)}


def strings(node):
    constants = (each.value for each in ast.walk(node) if isinstance(each, ast.Constant))
    return [each for each in constants if isinstance(each, str)]


def codes_in(source):
    tree = ast.parse(source)
    for text in strings(tree):
        is_code = re.fullmatch("[a-z]+/[a-z]+(-[a-z]+)*", text) and not MEDIA_TYPES.fullmatch(text)
        if is_code and text.split("/")[0] not in NOT_FAMILIES:
            yield text
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            family, place = MAKERS.get(ast.unparse(node.func).split(".")[-1], (None, 0))
            if family and f'f"{family}/{{' in source:
                yield from (f"{family}/{word}" for word in strings(node.args[place]))
        elif isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "code":
            for family in re.findall(r'f"(time|score)/\{', source)[:1]:
                yield from (f"{family}/{w}" for w in strings(node.value) if w.islower())


def test_the_catalogue_has_the_codes_in_the_source_and_no_others():
    sources = (file.read_text(encoding="utf-8") for file in (ROOT / "reasoner").rglob("*.py"))
    used = {code for source in sources if "Finding" in source for code in codes_in(source)}
    assert used - {*catalogue()} == set(), "add these to ontologies/findings.toml"
    assert {name for name, code in catalogue().items() if code.family != "ucca"} <= used


def test_the_page_is_current(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    from scripts.build_findings import PAGE, page

    assert PAGE.read_text(encoding="utf-8") == page(), "run python -m scripts.build_findings"


@pytest.mark.parametrize(
    ("select", "ignore", "shown"),
    [
        ([], [], "time/inconsistent time/id-form owl/inconsistent"),
        (["time/"], [], "time/inconsistent time/id-form"),
        (["OWL", "time/id-form"], [], "time/id-form owl/inconsistent"),
        (["time, owl"], ["time/id-form"], "time/inconsistent owl/inconsistent"),
        (["time/id-form"], ["time"], "time/id-form"),
        ([], ["time"], "owl/inconsistent"),
        (["time"], ["time"], ""),
        (["ucca", "ucca/two-main-relations"], [], ""),
    ],
)
def test_selection(select, ignore, shown):
    codes = "time/inconsistent", "time/id-form", "owl/inconsistent"
    assert [code for code in codes if code in Selection(select, ignore)] == shown.split()


@pytest.mark.parametrize(
    ("word", "advice"),
    [
        ("time/inconsistant", "did you mean time/inconsistent?"),
        ("inconsistent", "did you mean time/inconsistent or owl/inconsistent?"),
        ("text/malformed", "did you mean file/malformed"),
        ("tiem", "did you mean time?"),
        ("E501", "use one of convert, correction, file"),
        (",", "is empty"),
    ],
)
def test_an_unknown_code_is_refused_with_advice(word, advice):
    with pytest.raises(InputError, match=re.escape(advice)):
        Selection(ignore=[word])
