import pytest

from reasoner.errors import InputError
from reasoner.formats.pairs import BadRow, Pair, loads

PAIR = Pair("a", "Zoë sang, loudly.", "Zoë sang.")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        'id,premise,hypothesis\r\na,"Zoë sang, loudly.",Zoë sang.\r\n',
        "sep=;\nMy pairs;;\n;;\n ID ;Premise;HYPOTHESIS;\na;Zoë sang, loudly.;Zoë sang.;\n;;\n",
        "hypothesis\tnote\tpremise\tid\nZoë sang.\t\tZoë sang, loudly.\ta",
        '\n{"id": "a", "premise": "Zoë sang, loudly.", "hypothesis": "Zoë sang."}\n\n',
    ],
)
def test_every_way_of_saving_gives_the_same_pair(text, encoding):
    assert loads(text.encode(encoding), "pairs") == [PAIR]


def test_plain_tsv_keeps_its_quotes():
    [pair] = loads(b'premise\thypothesis\n"Dune" sold.\tA book sold.\n', "p.tsv")
    assert pair == Pair(1, '"Dune" sold.', "A book sold.")


def test_a_list_of_premises_is_one_text():
    [pair] = loads(b'{"id": 0, "premise": ["A", "B"], "hypothesis": "C"}', "p.jsonl")
    assert pair == Pair(0, "A\n\nB", "C")


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ('premise,hypothesis\n"A,B\nC,D\n', 2, "quoted"),
        ("premise,hypothesis\nA, and B,E\nC,D\n", 2, "more cells"),
        ("premise,hypothesis\nA\nC,D\n", 2, "hypothesis"),
        ('{"premise": \n{"premise": "C", "hypothesis": "D"}', 1, "JSON"),
        ('{"premise": 1, "hypothesis": "B"}\n{"premise": "C", "hypothesis": "D"}', 1, "premise"),
    ],
)
def test_a_bad_row_is_located_and_costs_only_itself(text, line, message):
    bad, good = loads(text.encode(), "pairs")
    assert isinstance(bad, BadRow)
    assert bad.error.line == line
    assert message in bad.error.message
    assert good == Pair(2, "C", "D")


@pytest.mark.parametrize("data", [b"a,b\n1,2\n", b"premise,premise,hypothesis\n"])
def test_a_table_needs_each_column_once(data):
    with pytest.raises(InputError, match="premise"):
        loads(data, "p.csv")
