"""The manual's links lead somewhere, and its lists leave nothing out."""

import re
from pathlib import Path

import pytest

from benchmarks.__main__ import names as benchmark_names

ROOT = Path(__file__).parents[2]
README = ROOT / "README.md"
PAGES = sorted((ROOT / "docs").rglob("*.md"))


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))


def links(page):
    """Each local link, as a file and an anchor."""
    for target in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        if "://" not in target:
            path, _, anchor = target.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = [
        f"{page.name}: {file}#{anchor}"
        for page in (README, *PAGES)
        for file, anchor in links(page)
        if not file.exists() or (anchor and file.suffix == ".md" and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    assert {page.resolve() for page in PAGES} - {file for file, _ in links(README)} == set()


def test_the_benchmarks_that_are_run_are_those_that_are_reported():
    reported = re.findall(r"\bbenchmarks\.(?!md\b)([a-z_]+)", prose(ROOT / "docs/benchmarks.md"))
    assert set(reported) == set(benchmark_names())


@pytest.mark.parametrize("ontology", ["reasoner.ttl", "events.ttl"])
def test_the_vocabulary_page_has_every_term(ontology):
    defined = re.findall(r"(?m)^r:\w+", (ROOT / "ontologies" / ontology).read_text("utf-8"))
    listed = re.findall(r"`(r:\w+)`", prose(ROOT / "docs/vocabulary.md"))
    assert defined
    assert set(defined) - set(listed) == set()


def test_the_notice_names_every_shipped_table_and_model():
    built = [
        each for each in (ROOT / "grammars").iterdir() if each.suffix not in {".toml", ".lark"}
    ]
    notice = (ROOT / "NOTICE").read_text("utf-8")
    assert built
    assert [each.name for each in built if f"grammars/{each.name}" not in notice] == []
