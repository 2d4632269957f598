import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpora():
    """The folder of public corpora."""
    if not (folder := os.environ.get("REASONER_DATA")):
        pytest.skip("set REASONER_DATA to the folder of corpora (see docs/benchmarks.md)")
    return Path(folder)
