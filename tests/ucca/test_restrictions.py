"""Each restriction, broken alone in a passage that is otherwise valid."""

import random
import re
from pathlib import Path

import pytest

from reasoner import InputError
from reasoner.evidence import Finding, Severity
from reasoner.ucca import RESTRICTIONS, Category, Passage, Profile, Unit, validate
from scripts.build_ucca_restrictions import page

VALID = """
    [L When] [H [A Lea] [P called] [D twice]] [U ,]
    [H [A [F the] [E old] [C dog]] [F had] [P found] [A [R in] [C jam] [N and] [C bread]]] [U .]
"""


def build(text):
    """Brackets, where `_` is implicit and `*word` is a remote edge to the unit of that word."""
    passage = Passage("1")
    stack, remote = [passage.root], []
    for part in re.findall(r"\[\S+ \*\w+\]|\[\S+|\]|[^\s\]]+", text):
        if "*" in part:
            remote.append((stack[-1], *part[1:-1].split(" *")))
        elif part[0] == "[":
            stack.append(passage.add_unit(stack[-1], *part[1:].split("|")))
        elif part == "]":
            stack.pop()
        elif part == "_":
            stack[-1].is_implicit = True
        else:
            token = passage.add_token(part, is_punctuation=part in ",.&")
            passage.add_edge(stack[-1], token, "Terminal")
    for parent, label, word in remote:
        passage.add_edge(parent, unit(passage, word), label, is_remote=True)
    return passage


def token(passage, word):
    return next(each for each in passage.tokens if each.text == word)


def unit(passage, word):
    return token(passage, word).parent


def edited(old, new):
    assert VALID.count(old) == 1
    return build(VALID.replace(old, new))


def codes(passage, profile=None):
    return [finding.code.removeprefix("ucca/") for finding in validate(passage, profile)]


def link(passage, relation="When"):
    name = f"1.{len(passage.nodes) + 100}"
    passage.nodes[name] = linkage = Unit(name, "LKG", "1")
    passage.add_edge(linkage, unit(passage, relation), "LR")
    for scene in passage.root.parallel_scenes:
        passage.add_edge(linkage, scene, "LA")
    return linkage


def fault(passage, name):
    passage.faults.append(Finding(f"ucca/{name}", Severity.ERROR, 'the id "1.88"', passage.file))


def lose_edge(passage):
    passage.remove_edge(unit(passage, "called").edge)
    fault(passage, "dangling-id")


def share_id(passage):
    passage.add_edge(unit(passage, "found").parent, unit(passage, "Lea"), "A")
    fault(passage, "duplicate-id")


def drop_tokens(passage):
    for each in passage.tokens:
        passage.remove_edge(passage.nodes.pop(each.id).edge)
    passage.tokens.clear()


def unlink_linker(passage):
    link(passage)
    passage.add_unit(passage.root, "L", tokens=[passage.add_token("then")])


def remote(passage, beside, label, word):
    passage.add_edge(unit(passage, beside).parent, unit(passage, word), label, is_remote=True)


REWORDINGS = [
    ("unknown-category", "[P called]", "[XQ called]"),
    ("unknown-category", "[P called]", "[P|XQ called]"),
    ("unknown-category", "[P called]", "[p called]"),
    ("empty-unit", "[A Lea]", "[A Lea] [A ]"),
    ("empty-unit", "[A Lea]", "[A Lea] [A [C *dog]]"),
    ("implicit-with-children", "[A Lea]", "[A _ Lea]"),
    ("word-as-punctuation", "[U ,]", "[U so]"),
    ("punctuation-as-word", "[U ,]", "[F ,]"),
    ("punctuation-as-word", "[E old]", "[E old] ,"),
    ("symbol-as-punctuation", "[N and]", "[N &]"),
    ("linkage-edge-in-unit", "[L When]", "[LR When]"),
    ("category-of-version-2", "[D twice]", "[T today]"),
    ("lone-secondary-label", "[P called]", "[UNA called]"),
    ("remote-function", "[A Lea]", "[A Lea] [F *had]"),
    ("shared-connector", "[A Lea]", "[A [C Lea] [N *and] [C Omar]]"),
    ("misplaced-at-root", "[L When]", "[R When]"),
    ("misplaced-at-root", "[L When]", "When"),
    ("ground-at-root", "[L When]", "[G Sadly]"),
    ("analysed-unanalyzable", "[A Lea]", "[A|UNA [E Aunt] [C Lea]]"),
    ("scene-in-relation", "[P called]", "[P [P called] [A Omar]]"),
    ("scene-in-relation", "[D twice]", "[D [P running] [A *Lea]]"),
    ("linkage-in-relation", "[D twice]", "[D [H [P running]] [L or] [H [P walking]]]"),
    ("scene-below-main-relation", "[P called]", "[P [C call] [E [P ended] [A [E a] [C day]]]]"),
    ("linkage-in-ground", "[D twice]", "[G [H [P honestly]]]"),
    ("nested-parallel-scenes", "[L When]", "[H [H [P Look]] [L or] [H [P listen]]]"),
    ("two-main-relations", "[D twice]", "[S tired]"),
    ("two-main-relations", "[D twice]", "[P wrote] [P rang]"),
    ("two-main-relations", "[D twice]", "[P *found]"),
    ("two-main-relations", "[P called]", "[P|S called]"),
    ("mixed-linkage", "[E old]", "[E old] [L so]"),
    ("mixed-linkage", "[A Lea]", "[A [H [P Go]] [L or] [H [P stay]] [A Lea]]"),
    ("mixed-scene", "[A Lea]", "[C Lea]"),
    ("mixed-scene", "[P called]", "[C called]"),
    ("mixed-scene", "[E old]", "[E old] [E grey] [A Lea's]"),
    ("ground-outside-scene", "[E old]", "[G sadly]"),
    ("modifier-beside-connector", "[R in]", "[E red]"),
    ("no-main-relation", "[P called]", "[D called]"),
    ("no-center", "[C dog]", "[E dog]"),
    ("no-parallel-scene", "[A Lea]", "[A [L so] [F that]]"),
    ("lone-adverbial", "[A Lea] [P called]", "[D only]"),
    ("adverbial-beside-elaborator", "[F the]", "[D very]"),
    ("remote-relator", "[F the]", "[R *in]"),
    ("copula-as-linker", "[L When]", "[L Is]"),
    ("negation-as-function", "[F had]", "[F not]"),
    ("article-as-content", "[A Lea]", "[A the]"),
    ("pronoun-as-relation", "[P called]", "[P she]"),
    ("conjunction-as-content", "[A Lea]", "[A but]"),
]
DAMAGE = [
    ("dangling-id", lose_edge),
    ("duplicate-id", share_id),
    ("no-tokens", drop_tokens),
    ("empty-token", lambda p: setattr(token(p, "Lea"), "text", "")),
    ("space-in-token", lambda p: setattr(token(p, "Lea"), "text", "Aunt Lea")),
    ("uncovered-token", lambda p: p.add_token("more")),
    ("token-edge", lambda p: setattr(token(p, "Lea").edge, "labels", ("C",))),
    ("token-edge", lambda p: setattr(unit(p, "called").edge, "labels", ("Terminal",))),
    ("cycle", lambda p: p.add_edge(unit(p, "dog").parent, p.root, "E")),
    ("cycle", lambda p: p.add_edge(a := unit(p, "dog").parent, a.parent, "E", is_remote=True)),
    ("cycle", lambda p: p.add_edge(a := unit(p, "dog").parent, a, "C")),
    ("cycle", lambda p: p.add_edge(p.add_unit(a := p.add_unit(None), "C"), a, "C")),
    ("second-root", lambda p: p.remove_edge(unit(p, "twice").edge)),
    ("two-parents", lambda p: p.add_edge(unit(p, "found").parent, unit(p, "Lea"), "A")),
    ("two-parents", lambda p: p.add_edge(unit(p, "dog"), token(p, "Lea"), "Terminal")),
    ("only-remote", lambda p: setattr(unit(p, "Lea").edge, "is_remote", True)),
    ("repeated-edge", lambda p: remote(p, "called", "A", "Lea")),
    ("unknown-node-type", lambda p: setattr(unit(p, "Lea"), "kind", "NP")),
    ("unknown-node-type", lambda p: setattr(token(p, "Lea"), "kind", "Name")),
    ("punctuation-edge", lambda p: setattr(unit(p, ",").edge, "labels", ("F",))),
    ("punctuation-edge", lambda p: setattr(unit(p, "had").edge, "labels", ("U",))),
    ("malformed-linkage", lambda p: p.remove_edge(link(p).outgoing[0])),
    ("malformed-linkage", lambda p: setattr(link(p).outgoing[1], "labels", ("H",))),
    ("malformed-linkage", lambda p: p.add_edge(p.root, link(p), "F")),
    ("linker-in-two-linkages", lambda p: (link(p), link(p))),
    ("unlinked-linker", unlink_linker),
    ("linkage-in-version-2", link),
]


def own_profile(name):
    profiles = RESTRICTIONS[f"ucca/{name}"].profiles
    return next(iter(profiles)) if len(profiles) == 1 else None


@pytest.mark.parametrize("profile", [None, *Profile])
def test_the_unbroken_passage_is_valid(profile):
    assert codes(build(VALID), profile) == []


@pytest.mark.parametrize(("name", "old", "new"), REWORDINGS)
def test_a_wrong_label_gives_one_finding(name, old, new):
    assert codes(edited(old, new), own_profile(name)) == [name]


@pytest.mark.parametrize(("name", "damage"), DAMAGE)
def test_a_wrong_shape_gives_one_finding(name, damage):
    damage(passage := build(VALID))
    assert codes(passage, own_profile(name)) == [name]


def test_every_restriction_is_broken_above():
    in_markup = {"ucca/ignored-markup", "ucca/bad-anchor"}  # broken in tests/formats/ucca
    assert {f"ucca/{row[0]}" for row in (*REWORDINGS, *DAMAGE)} | in_markup == set(RESTRICTIONS)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[A Lea]", "[A _]"),
        ("[A Lea]", "[A|Generic _]"),
        ("[A Lea]", "[A *dog]"),
        ("[A Lea]", "[A [A her] [S|A father]]"),
        ("[A Lea]", "[A|UNA Dr . Lea]"),
        ("[P called]", "[P|CMR [C called] [N and] [C wrote]]"),
        ("[E old]", "[E [R that] [P barked] [A *dog]]"),
    ],
)
def test_what_the_scheme_allows(old, new):
    assert codes(edited(old, new)) == []


def test_separate_faults_in_one_unit_are_each_reported():
    passage = edited("[D twice]", "[S tired] [E very]")
    assert sorted(codes(passage)) == ["mixed-scene", "two-main-relations"]


def test_a_version_that_cannot_be_told_gets_only_shared_restrictions():
    passage = edited("[L When]", "[G Sadly] [L when]")
    assert (Profile.of(passage), codes(passage)) == (None, [])
    link(passage, "when")
    assert (Profile.of(passage), codes(passage)) == ("v1", [])
    unit(passage, "twice").edge.labels = ("T",)
    assert (Profile.of(passage), codes(passage)) == (None, [])
    passage = edited("[L When]", "[G Sadly] [H [P Go] [T now]]")
    assert (Profile.of(passage), codes(passage)) == ("v2", ["ground-at-root"])


def test_a_readers_warning_hides_nothing():
    passage = edited("[C dog]", "[E dog]")
    passage.faults.append(Finding("ucca/ignored-markup", Severity.WARNING, "<b>", passage.file))
    assert codes(passage) == ["ignored-markup", "no-center"]


def test_an_unknown_profile_is_refused():
    with pytest.raises(InputError, match="v1 or v2"):
        validate(build(VALID), "v3")


def test_a_finding_shows_the_words_and_stays_one_printable_line():
    passage = edited("[D twice]", "[S tired\x1b]")
    assert [finding.message for finding in validate(passage)] == [
        'unit 1.3 "Lea called tired\\x1b" has S "tired\\x1b" beside P "called":'
        " a Scene has one main relation"
    ]


def test_an_empty_passage_is_valid_and_left_alone():
    passage = Passage("1")
    assert (validate(passage), passage.nodes) == ([], {})


def test_a_fault_at_each_of_5000_levels():
    passage = build("[H [P saw] " + "[A [P go] [S be] " * 5000 + "]" * 5001)
    found = validate(passage)
    assert [finding.code for finding in found] == ["ucca/two-main-relations"] * 5000
    assert max(len(finding.message) for finding in found) < 200
    passage.add_edge(passage.tokens[-1].parent, passage.root.parallel_scenes[0], "C")
    assert codes(passage).count("cycle") == 1


@pytest.mark.parametrize("seed", range(200))
def test_any_graph_can_be_checked_and_one_without_errors_is_a_tree(seed):
    import networkx

    chance, passage = random.Random(seed), build(VALID)
    for _ in range(chance.randint(1, 4)):
        if chance.random() < 0.3:
            passage.remove_edge(chance.choice(passage.edges))
        else:
            ends = chance.choice(passage.units), chance.choice([*passage.nodes.values()])
            passage.add_edge(*ends, chance.choice([*Category]), is_remote=chance.random() < 0.5)
    found = validate(passage, "v2")
    graph = passage.to_networkx()
    assert ("cycle" in codes(passage)) != networkx.is_directed_acyclic_graph(graph)
    graph.remove_edges_from([each for each in graph.edges if each[2].is_remote])
    assert networkx.is_arborescence(graph) or any(each.severity == "error" for each in found)


def test_the_table_in_the_docs_is_current():
    path = Path(__file__).parents[2] / "docs" / "ucca-restrictions.md"
    text = path.read_text("utf-8")
    assert text == page(text), "run python -m scripts.build_ucca_restrictions"
