import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasoner.english.tables import Table, write_table
from reasoner.errors import InputError

words = st.text("ab é", max_size=3)


@given(rows=st.dictionaries(words, st.lists(words, min_size=1, max_size=3)), other=words)
def test_a_table_agrees_with_a_dictionary(tmp_path_factory, rows, other):
    path = tmp_path_factory.mktemp("table") / "table.tsv"
    write_table(path, "test 1", rows)
    table = Table(path, "test 1")
    assert all(table.get(key) == rows.get(key, []) for key in [*rows, other])


@pytest.mark.parametrize("content", ["", "test 0\na\tb\n"])
def test_another_format_is_refused(tmp_path, content):
    (tmp_path / "table.tsv").write_text(content)
    with pytest.raises(InputError, match="reinstall"):
        Table(tmp_path / "table.tsv", "test 1")
