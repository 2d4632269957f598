"""A client for SPARQL endpoints that never takes part of a result for the whole."""

from reasoner.linking.endpoint.client import Endpoint

__all__ = ["Endpoint"]
