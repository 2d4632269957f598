import gzip

import pytest

from reasoner import LimitError
from reasoner.formats import unzipping

MEMBER = gzip.compress(b"\n" * 2**20)


def test_members_that_pass_the_limit_together_are_refused_before_they_are_parsed(monkeypatch):
    monkeypatch.setattr(unzipping, "MAX_UNZIPPED_BYTES", 5 * 2**20)
    blocks = unzipping.blocks(MEMBER * 6, "a.nt.gz")
    next(blocks)
    with pytest.raises(LimitError, match="unzips to more"):
        next(blocks)


def test_members_within_the_limit_are_joined():
    assert unzipping.unzipped(MEMBER * 3, "a.nt.gz") == b"\n" * 3 * 2**20
