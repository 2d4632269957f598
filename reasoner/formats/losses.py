"""What a format cannot hold of what it is given."""

from collections import defaultdict

from reasoner.evidence import Finding, Severity, Source


class Losses:
    """What a conversion gives up. Each kind is one warning, at the first of the places it cites."""

    def __init__(self) -> None:
        self._places: dict[str, list[Source]] = defaultdict(list)

    def add(self, what: str, source: Source) -> None:
        self._places[what].append(source)

    def findings(self) -> list[Finding]:
        return [
            Finding.at(
                places[0],
                "convert/lost",
                Severity.WARNING,
                f"{what} ({len(places):,} times)" if len(places) > 1 else what,
                places[1:],
            )
            for what, places in self._places.items()
        ]
