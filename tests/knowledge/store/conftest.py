import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from reasoner import KnowledgeBase

EXAMPLES = Path(__file__).parents[3] / "examples"


@pytest.fixture
def case(tmp_path, monkeypatch):
    """A store of the outage example, in a working folder that also has the example's files."""
    shutil.copytree(EXAMPLES / "outage", tmp_path / "work" / "outage")
    monkeypatch.chdir(tmp_path / "work")
    with KnowledgeBase("case.db") as kb:
        kb.load("outage")
    return Path("case.db").absolute()


@pytest.fixture
def parsed(monkeypatch):
    """The sentences of sources that are parsed from now on."""
    from reasoner.discourse import documents

    sentences, read_sentence = [], documents._read_sentence

    def spy(source, document):
        if source.file:
            sentences.append(source.text)
        read_sentence(source, document)

    monkeypatch.setattr(documents, "_read_sentence", spy)
    return sentences


@pytest.fixture
def execute():
    """Run SQL on a file, behind the store's back."""

    def execute(file, script):
        with closing(sqlite3.connect(file)) as connection:
            connection.executescript(script)

    return execute
