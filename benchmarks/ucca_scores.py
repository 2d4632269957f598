"""Our UCCA scores against the reference toolkit's, on passages that are perturbed at random.

The toolkit installs with `pip install --no-deps ucca`, beside numpy, tqdm and requests.
"""

import argparse
import random
import time
from collections import Counter
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from xml.etree import ElementTree

from benchmarks.harness import corpora, print_table
from reasoner import ucca
from reasoner.formats.ucca import xml
from reasoner.ucca import Passage, Unit

CORPORA = ("ewt", "ewt-sentences", "ewt-implicit", "en-20k", "de-20k", "wiki")
LABELS = "PSADTEQNRCLHGF"
Counts = dict[tuple[str, str], tuple[int, int, int]]


def _inner(passage: Passage) -> list[Unit]:
    return [unit for unit in passage.units if unit.kind == "FN" and unit.children()]


def _is_under(unit: Unit, top: Unit) -> bool:
    stack, seen = [top], set[Unit]()
    while stack:
        seen.add(current := stack.pop())
        stack += set(current.children()) - seen
    return unit in seen


def _delete(passage: Passage, unit: Unit) -> None:
    for edge in [*unit.incoming, *unit.outgoing]:
        passage.remove_edge(edge)
    del passage.nodes[unit.id]


def relabel(passage: Passage, edge: ucca.Edge, rng: random.Random) -> None:
    first, second = rng.sample(LABELS, 2)
    # The toolkit never finishes with a Scene that has H as the second label of a part.
    edge.labels = (first, second) if second != "H" and rng.random() < 0.25 else (first,)


def move(passage: Passage, edge: ucca.Edge, rng: random.Random) -> None:
    parent = rng.choice(_inner(passage))
    assert isinstance(edge.child, Unit)
    if sum(e.is_primary for e in edge.parent.outgoing) > 1 and not _is_under(parent, edge.child):
        passage.remove_edge(edge)
        passage.add_edge(parent, edge.child, *edge.labels)


def flatten(passage: Passage, edge: ucca.Edge, rng: random.Random) -> None:
    unit = edge.child
    if isinstance(unit, Unit) and unit.children() and all(e.is_primary for e in unit.incoming):
        for each in unit.outgoing:
            passage.add_edge(edge.parent, each.child, *each.labels, is_remote=each.is_remote)
        _delete(passage, unit)


def add_unit(passage: Passage, edge: ucca.Edge, rng: random.Random) -> None:
    siblings = [e for e in edge.parent.outgoing if isinstance(e.child, Unit) and e is not edge]
    unit = passage.add_unit(edge.parent, rng.choice(LABELS))
    for each in [edge, *rng.sample(siblings, min(len(siblings), rng.randrange(3)))]:
        passage.remove_edge(each)
        passage.add_edge(unit, each.child, *each.labels, is_remote=each.is_remote)


def add_remote(passage: Passage, edge: ucca.Edge, rng: random.Random) -> None:
    parent, child = rng.choice(_inner(passage)), edge.child
    if isinstance(child, Unit) and child not in parent.children() and not _is_under(parent, child):
        passage.add_edge(parent, child, rng.choice("AAACPDE"), is_remote=True)


def drop_remote(passage: Passage, edge: ucca.Edge, rng: random.Random) -> None:
    if remotes := [each for each in passage.edges if each.is_remote]:
        passage.remove_edge(rng.choice(remotes))


def add_implicit(passage: Passage, edge: ucca.Edge, rng: random.Random) -> None:
    passage.add_unit(edge.parent, rng.choice("AAACP"), is_implicit=True)


def drop_implicit(passage: Passage, edge: ucca.Edge, rng: random.Random) -> None:
    if implicits := [u for u in passage.units if u.is_implicit and len(u.incoming) == 1]:
        _delete(passage, rng.choice(implicits))


def mark_coordination(passage: Passage) -> None:
    """Mark main relations with several Centers as the annotation tool does; no corpus has this."""
    for scene in passage.scenes:
        main = scene.main_relation
        if main and main.edge and main.parent is scene and len(main.centers) > 1:
            main.edge.attributes = {"Coordinated_Main_Rel.": "True"}


PERTURBATIONS: list[Callable[[Passage, ucca.Edge, random.Random], None]] = [
    *(relabel, relabel, move, flatten, add_unit),
    *(add_remote, drop_remote, add_implicit, drop_implicit),
]


def perturb(passage: Passage, rng: random.Random) -> None:
    for _ in range(rng.randint(2, 4 + len(passage.tokens) // 3)):
        edges = [edge for unit in passage.units if unit.kind == "FN" and (edge := unit.edge)]
        if edges:
            rng.choice(PERTURBATIONS)(passage, rng.choice(edges), rng)
    mark_coordination(passage)


def written(passage: Passage) -> bytes:
    """XML with the units in the order of their ids, which is how the toolkit holds them."""
    names = sorted(passage.nodes, key=lambda name: tuple(map(int, name.split("."))))
    passage.nodes = {name: passage.nodes[name] for name in names}
    return xml.dumps([passage])


def our_counts(gold: bytes, system: bytes) -> Counts:
    score = ucca.score(*xml.loads(gold, "gold"), *xml.loads(system, "system"))
    return {
        (mode, kind): (tally.correct, tally.proposed, tally.wanted)
        for mode, tallies in (("labeled", score.labelled), ("unlabeled", score.unlabelled))
        for kind, tally in tallies.items()
    }


def toolkit_counts(gold: bytes, system: bytes) -> Counts:
    from ucca import convert, evaluation

    modes = ["labeled", "unlabeled"]
    passages = (convert.from_standard(ElementTree.fromstring(each)) for each in (system, gold))
    scores = evaluation.evaluate(*passages, eval_type=modes)
    return {
        (mode, str(kind)): (counts.num_matches, counts.num_guessed, counts.num_ref)
        for mode in modes
        for kind, counts in scores[mode].results.items()
    }


def compare(file: Path, seed: str, totals: Counter[str]) -> None:
    gold = file.read_bytes()
    [passage] = xml.loads(gold, file.name)
    perturb(passage, random.Random(f"{seed} {file.name}"))
    system = written(passage)
    started = time.process_time()
    ours = our_counts(gold, system)
    between = time.process_time()
    theirs = toolkit_counts(gold, system)
    totals["our ms"] += round(1000 * (between - started))
    totals["toolkit's ms"] += round(1000 * (time.process_time() - between))
    totals["passages"] += 1
    totals["equal"] += ours == theirs
    totals["gold edges"] += ours["labeled", "primary"][2]
    totals["matched"] += ours["labeled", "primary"][0]
    for key in ours:
        if ours[key] != theirs[key]:
            print(f"{file.name}, {' '.join(key)}: {ours[key]}, but the toolkit has {theirs[key]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", type=int, default=34, help="passages from each corpus")
    parser.add_argument("--seed", default="0")
    parser.add_argument("corpora", nargs="*", default=CORPORA)
    options = parser.parse_args()
    if not find_spec("ucca"):
        print("Skipped: the reference toolkit, `ucca`, is not installed.")
        return
    totals = {name: Counter[str]() for name in options.corpora}
    for name in options.corpora:
        files = sorted((corpora() / "ucca" / name).rglob("*.xml"))
        for file in random.Random(options.seed).sample(files, min(options.each, len(files))):
            compare(file, options.seed, totals[name])
    totals["all"] = sum(totals.values(), Counter[str]())
    columns = ["passages", "equal", "gold edges", "matched", "our ms", "toolkit's ms"]
    rows = ([name, *(f"{row[each]:,}" for each in columns)] for name, row in totals.items())
    print_table(["corpus", *columns], rows)


if __name__ == "__main__":
    main()
