"""Read and close TimeBank, beside tieval, in CPU time.

Both tools read every TLINK of the same documents from disk, and list every pair that they derive.

- reasoner checks every interval's id and every TLINK's ends, and gives each pair of which anything
  is known, from both sides. For a document that cannot hold it gives the minimal conflicts instead,
  with their lines. It works out words, attributes, places, SLINKs and contexts only on request.
  Closing needs none of them, so the last row asks for them all as well.
- tieval builds every event and time as it reads, but keeps no places or contexts. It gives the
  pairs that have a single relation, from one side, and reports no conflicts.

pip install --no-deps tieval==0.1.11 && pip install nltk xmltodict requests tqdm
"""

import statistics
import sys
import tempfile
import time
import warnings
from itertools import pairwise
from pathlib import Path

from lxml import etree

from benchmarks.harness import corpora, print_table
from reasoner.formats import timeml

try:
    from tieval.closure import temporal_closure
    from tieval.datasets.readers import TempEval3DocumentReader
except ImportError:
    sys.exit(__doc__)

RUNS = 5


def rewrite_for_tieval(path: Path, folder: Path) -> Path:
    """tieval reads only its own variant of TimeML. Making that is not timed."""
    root = etree.fromstring(path.read_bytes())
    etree.strip_tags(root, "DCT")
    for mention in root.iter("EVENT", "TIMEX3"):
        mention.attrib.update({"offsets": "0 0", "sent_idx": "0"})
    for instance in root.iter("MAKEINSTANCE"):
        instance.set("eid", instance.attrib.pop("eventID"))
    for link in root.iter("TLINK"):
        ends = link.attrib
        link.set("from", ends.pop("eventInstanceID", None) or ends.pop("timeID"))
        link.set("to", ends.pop("relatedToEventInstance", None) or ends.pop("relatedToTime"))
    rewritten = folder / path.name
    rewritten.write_bytes(etree.tostring(root))
    return rewritten


def read(path: Path) -> timeml.Document:
    return timeml.loads(path.read_bytes(), path.name)


def close(document: timeml.Document) -> list:
    network = document.network()
    return list(network.closure() if network.is_consistent() else network.conflicts())


def describe(document: timeml.Document) -> tuple:
    return document.text, document.events, document.creation_time, document.constraints


def tieval_read(path: Path):
    return TempEval3DocumentReader(path).read()


def tieval_close(document) -> set:
    return temporal_closure(document.tlinks)


def measure(path: Path, reader, *steps) -> list[float]:
    """Time reading, and each step after it. Every run reads afresh, so that nothing is cached."""
    runs = []
    for _ in range(RUNS):
        clock = [time.process_time()]
        document = reader(path)
        clock.append(time.process_time())
        for step in steps:
            step(document)
            clock.append(time.process_time())
        del document  # or freeing it would be charged to the next reading
        runs.append([end - start for start, end in pairwise(clock)])
    return [statistics.median(stage) for stage in zip(*runs, strict=True)]


def main() -> None:
    warnings.filterwarnings("ignore", module="tieval")
    paths = sorted((corpora() / "time" / "timebank").glob("*.tml"))
    ours, theirs = [], []
    our_links = their_links = 0
    with tempfile.TemporaryDirectory() as folder:
        # The two take turns, so that other load on the machine falls on both alike.
        for path in paths:
            rewritten = rewrite_for_tieval(path, Path(folder))
            ours.append(measure(path, read, close, describe))
            theirs.append(measure(rewritten, tieval_read, tieval_close))
            our_links += len(read(path).constraints)
            their_links += len(tieval_read(rewritten).tlinks)
    reading, closing, describing = map(sum, zip(*ours, strict=True))
    their_reading, their_closing = map(sum, zip(*theirs, strict=True))
    their_total = their_reading + their_closing
    stages = [
        ("read", reading, their_reading),
        ("close", closing, their_closing),
        ("both", reading + closing, their_total),
        ("both, and every detail", reading + closing + describing, their_total),
    ]
    print_table(
        [f"TimeBank, {len(paths)} documents", "reasoner", "tieval", "times faster"],
        [
            [stage, f"{one:.3f} s", f"{other:.3f} s", f"{other / one:.1f}"]
            for stage, one, other in stages
        ],
    )
    print(f"TLINKs: {our_links:,} in reasoner, and {their_links:,} in tieval, which keeps a set.")


if __name__ == "__main__":
    main()
