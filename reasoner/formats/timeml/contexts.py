"""Which events a document only reports, supposes or denies."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Mapping

from reasoner.formats.timeml.annotations import Instance, Subordination

SUBORDINATIONS = {
    "MODAL": "only possible, under {}",
    "EVIDENTIAL": "reported by {}",
    "NEG_EVIDENTIAL": "denied by {}",
    "COUNTER_FACTIVE": "ruled out by {}",
    "CONDITIONAL": "conditional on {}",
    "FACTIVE": None,
}


def find_contexts(
    instances: Iterable[Instance], links: Iterable[Subordination], labels: Mapping[Hashable, str]
) -> dict[str, str]:
    contexts = {}
    for instance in instances:
        modality = instance.attributes.get("modality", "").strip()
        if instance.attributes.get("polarity", "").strip().upper() == "NEG":
            contexts[instance.eiid] = "negated"
        elif modality.upper() not in ("", "NONE"):
            contexts[instance.eiid] = f'under "{modality}"'

    presupposed = defaultdict(list)
    for link in sorted(links, key=lambda link: (link.governor, link.kind, link.subordinate)):
        if link.kind == "FACTIVE":
            presupposed[link.governor].append(link.subordinate)
            continue
        # A link of an unknown kind lets nothing through either.
        wording = SUBORDINATIONS.get(link.kind) or "under {}"
        contexts.setdefault(link.subordinate, wording.format(labels[link.governor]))
        if link.kind == "CONDITIONAL":
            contexts.setdefault(link.governor, "a condition")

    # In "said that she managed to leave", the leaving is no more certain than the managing.
    queue = deque(sorted(contexts))
    while queue:
        governor = queue.popleft()
        for subordinate in presupposed[governor]:
            if subordinate not in contexts:
                contexts[subordinate] = contexts[governor]
                queue.append(subordinate)
    return contexts
