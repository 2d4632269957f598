import pytest

from reasoner import KnowledgeBase

PREFIXES = """@prefix ex: <http://example.org/> . @prefix owl: <http://www.w3.org/2002/07/owl#> . \
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . \
@prefix time: <http://www.w3.org/2006/time#> .
"""


@pytest.fixture
def know(tmp_path):
    """Load some English and some Turtle, whose first line is line 2."""

    def know(text="", turtle=None, **files):
        if text:
            (tmp_path / "text.txt").write_text(text)
        if turtle:
            (tmp_path / "graph.ttl").write_text(PREFIXES + turtle)
        for name, content in files.items():
            (tmp_path / name.replace("_", ".")).write_text(content)
        kb = KnowledgeBase()
        kb.load(tmp_path)
        return kb

    return know


@pytest.fixture
def accounts(know):
    """Load each text as a source of its own: 0.txt, 1.txt and so on."""
    return lambda *texts: know(**{f"{number}_txt": text for number, text in enumerate(texts)})


@pytest.fixture
def timeml():
    """A storm, a flood and a rescue, with links such as "1 BEFORE 2"."""

    def timeml(*links):
        words = enumerate(["storm", "flood", "rescue"], 1)
        events = [
            f'<EVENT eid="e{n}">{word}</EVENT>'
            f'<MAKEINSTANCE eiid="ei{n}" eventID="e{n}" pos="NOUN"/>'
            for n, word in words
        ]
        tlinks = [
            f'<TLINK eventInstanceID="ei{a}" relType="{r}" relatedToEventInstance="ei{b}"/>'
            for a, r, b in map(str.split, links)
        ]
        return "\n".join(["<TimeML>", *events, *tlinks, "</TimeML>"])

    return timeml
