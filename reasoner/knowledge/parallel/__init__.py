"""One function over many items, on several cores or machines, as if in one process."""

from reasoner.knowledge.parallel.mapping import Workers
from reasoner.knowledge.parallel.workload import processes_for_files, processes_for_text

__all__ = ["Workers", "processes_for_files", "processes_for_text"]
