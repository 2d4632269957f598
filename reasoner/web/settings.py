"""Where a server listens, whom it answers, and what one request may cost."""

from dataclasses import dataclass

MEGABYTE = 1_000_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    host: str
    port: int
    allowed_hosts: tuple[str, ...]
    allowed_origins: tuple[str, ...]
    assume: bool
    """Whether SPARQL sees what rests on assumptions."""
    has_store: bool
    """Whether another process may change the knowledge."""
    date: str | None
    """The date of writing of the texts that a request brings."""
    during: str
    workers: int
    timeout: float
    """The seconds that a request may run, and also the seconds that it may wait for its turn."""
    response_megabytes: int
    memory_megabytes: int
