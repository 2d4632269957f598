import os
from collections.abc import Sequence
from operator import call

import pytest

from reasoner.errors import InputError, ReasonerError
from reasoner.knowledge.loading.sources import iso_date
from reasoner.knowledge.parallel import Workers


def test_results_keep_their_order():
    results = Workers(2).map(str, range(500), worthwhile=0, batch=7)
    assert [*results] == [*map(str, range(500))]


@pytest.mark.parametrize(
    ("items", "jobs", "is_here"), [(9, None, True), (1, 4, True), (9, 2, False)]
)
def test_only_work_that_repays_it_leaves_this_process(items, jobs, is_here):
    pids = Workers(jobs).map(call, [os.getpid] * items, worthwhile=1, batch=1)
    assert {pid == os.getpid() for pid in pids} == {is_here}


def test_few_items_are_taken_ahead_of_the_reader():
    class Watched(Sequence):
        taken = 0

        def __len__(self):
            return 10**9

        def __getitem__(self, part):
            self.taken = part.stop
            return range(10**9)[part]

    items = Watched()
    results = Workers(2).map(str, items, worthwhile=0, batch=4)
    assert next(results) == "0"
    results.close()
    assert items.taken < 100


def test_an_error_comes_after_the_results_before_it():
    dates, seen = ["2024-03-01"] * 101 + ["never"] * 99, []
    with pytest.raises(InputError, match="never"):
        seen.extend(Workers(2).map(iso_date, dates, worthwhile=0, batch=8))
    assert len(seen) == 101


def test_a_death_is_explained():
    with pytest.raises(ReasonerError, match="a process died"):
        list(Workers(2).map(os._exit, [1, 1], worthwhile=0, batch=1))
