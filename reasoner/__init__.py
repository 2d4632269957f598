"""Reason over English, TimeML and RDF/OWL, with the source lines behind every answer."""
