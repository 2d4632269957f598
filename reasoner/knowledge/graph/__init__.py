"""Where text meets RDF. Importing this loads DuckDB and Oxigraph, which text alone never needs."""

from reasoner.knowledge.graph.dataset import Dataset
from reasoner.knowledge.graph.ontology import Ontology
from reasoner.knowledge.graph.slices.slicing import Slice

__all__ = ["Dataset", "Ontology", "Slice"]
