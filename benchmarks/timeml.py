"""Read and close TimeBank, beside tieval.

pip install --no-deps tieval==0.1.11 && pip install nltk xmltodict requests tqdm
"""

import sys
import tempfile
import warnings
from functools import partial
from pathlib import Path

from lxml import etree

from benchmarks.harness import corpora, median_seconds, print_table
from reasoner.formats import timeml

try:
    from tieval.closure import temporal_closure
    from tieval.datasets.readers import TempEval3DocumentReader
except ImportError:
    sys.exit(__doc__)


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


def tieval_read(path: Path):
    return TempEval3DocumentReader(path).read()


def tieval_close(document) -> set:
    return temporal_closure(document.tlinks)


def measure(reader, closer, path: Path) -> tuple[float, float, float]:
    reading = median_seconds(lambda: reader(path))
    closing = median_seconds(partial(closer, reader(path)))
    return reading, closing, reading + closing


def main() -> None:
    warnings.filterwarnings("ignore", module="tieval")
    paths = sorted((corpora() / "time" / "timebank").glob("*.tml"))
    our_times, their_times = [], []
    with tempfile.TemporaryDirectory() as folder:
        # The two take turns, so that other load on the machine falls on both alike.
        for path in paths:
            our_times.append(measure(read, close, path))
            rewritten = rewrite_for_tieval(path, Path(folder))
            their_times.append(measure(tieval_read, tieval_close, rewritten))
    ours, theirs = (map(sum, zip(*times, strict=True)) for times in (our_times, their_times))
    print_table(
        [f"TimeBank, {len(paths)} documents", "reasoner", "tieval", "times faster"],
        [
            [stage, f"{one:.3f} s", f"{other:.3f} s", f"{other / one:.1f}"]
            for stage, one, other in zip(["read", "close", "both"], ours, theirs, strict=True)
        ],
    )


if __name__ == "__main__":
    main()
