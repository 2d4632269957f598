import pytest

from reasoner.english.composition.repairs.corrections import repaired
from reasoner.english.parsing.parser import parse


@pytest.fixture
def nodes():
    """The nodes of a sentence's best tree, once it is repaired."""
    return lambda sentence: list(repaired(next(parse(sentence))).walk())


@pytest.fixture
def links(nodes):
    """The links of that tree, each as "head role dependent"."""
    return lambda sentence: {
        f"{head.form} {each.role} {each.form}" for head in nodes(sentence) for each in head.children
    }
