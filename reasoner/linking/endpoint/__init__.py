"""A client for SPARQL endpoints that never takes part of a result for the whole."""

from reasoner.linking.endpoint.client import Endpoint
from reasoner.linking.endpoint.directory import EndpointDirectory

__all__ = ["Endpoint", "EndpointDirectory"]
