import gc

import pytest

from reasoner.knowledge.garbage import seldom_collected


def test_the_collector_is_left_as_it_was_found():
    before = gc.get_threshold()
    with pytest.raises(KeyError), seldom_collected():
        with seldom_collected():
            pass
        assert gc.get_threshold()[0] > before[0]
        raise KeyError
    assert gc.get_threshold() == before
