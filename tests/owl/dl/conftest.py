import pytest

from reasoner.errors import ReasonerError
from reasoner.owl.dl.graph import Graph
from reasoner.owl.dl.java import executable
from reasoner.owl.dl.reading import read


@pytest.fixture(scope="session")
def java():
    try:
        return executable()
    except ReasonerError:
        pytest.skip("OWL DL needs Java")


@pytest.fixture
def reading(parse):
    return lambda text: read(Graph(parse(text)))
