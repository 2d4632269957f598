"""What becomes of findings: their codes, which are shown, and reports for other tools."""

from reasoner.knowledge.reporting.baseline import Baseline
from reasoner.knowledge.reporting.codes import Code, catalogue
from reasoner.knowledge.reporting.sarif import to_sarif
from reasoner.knowledge.reporting.selection import Selection
from reasoner.knowledge.reporting.summary import Summary

__all__ = ["Baseline", "Code", "Selection", "Summary", "catalogue", "to_sarif"]
