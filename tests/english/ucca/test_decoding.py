import numpy as np

from reasoner.english.ucca import features
from reasoner.english.ucca.constituents import CHAINS, Constituent
from reasoner.english.ucca.decoding import decode


def certain(words, chains):
    probabilities = np.zeros((words * (words + 1) // 2, len(CHAINS)), np.float32)
    for row, span in enumerate(zip(*features.spans(words), strict=True)):
        probabilities[row, CHAINS.index(chains.get(span, ()))] = 1
    return probabilities


def decoded(words, chains):
    return [(each.start, each.end, each.label) for each in decode(certain(words, chains), words)]


def test_a_valid_tree_is_found_as_it_is():
    chains = {
        (0, 5): ("H",),
        (0, 2): ("A",),
        (2, 3): ("P",),
        (3, 5): ("A",),
        (3, 4): ("E", "S"),
        (4, 5): ("C",),
    }
    assert decoded(5, chains) == [(*span, label) for span in chains for label in chains[span]]


def test_a_scene_gets_only_one_main_relation():
    chains = {(0, 3): ("H",), (0, 1): ("A",), (1, 2): ("P",), (2, 3): ("S",)}
    found = decode(certain(3, chains), 3)
    assert sum(each.label in "PS" and each.parent == 0 for each in found) == 1


def test_spans_are_numbered_in_order():
    for words in range(1, 7):
        units = (Constituent(*span, "A", None) for span in zip(*features.spans(words), strict=True))
        numbers = [features.span_number(unit, words) for unit in units]
        assert numbers == list(range(words * (words + 1) // 2))
