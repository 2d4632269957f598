import pytest

from reasoner import InputError
from reasoner.formats import webnlg


def entries(*triples, texts=""):
    body = "".join(f"<mtriple>{each}</mtriple>" for each in triples)
    xml = f"""<benchmark><entries>
<entry eid="Id1" category="Ship">
<originaltripleset><otriple>A | b | C</otriple></originaltripleset>
<modifiedtripleset>{body}</modifiedtripleset>{texts}</entry></entries></benchmark>"""
    return webnlg.loads(xml.encode(), "ships.xml")


def test_an_entry_has_its_modified_triples_and_english_texts():
    texts = '<lex>One\n text.</lex><lex lang="ru">Текст.</lex><lex><text>Two.</text><t>x</t></lex>'
    [entry] = entries("MV_Dunlin | homePort | North_Quay", texts=texts)
    [fact] = entry.facts
    assert (entry.id, entry.category, entry.references) == ("Id1", "Ship", ("One text.", "Two."))
    assert (fact.subject.label, fact.predicate.label) == ("MV Dunlin", "home port")
    assert fact.triples[0][2] == "<http://dbpedia.org/resource/North_Quay>"


@pytest.mark.parametrize(
    ("written", "text"),
    [('"A | B"', "A | B"), ("3.4 (metres)", "3.4 (metres)"), ('"9.0"(minutes)', "9.0 (minutes)")],
)
def test_literals(written, text):
    [entry] = entries(f"A | b | {written}")
    assert entry.facts[0].object.is_literal and entry.facts[0].object.label == text


@pytest.mark.parametrize(("triples", "line"), [(["A | b"], 4), (['"" | b | C'], 4), ([], 2)])
def test_a_fault_has_its_line(triples, line):
    with pytest.raises(InputError) as caught:
        entries(*triples)
    assert (caught.value.file, caught.value.line) == ("ships.xml", line)
