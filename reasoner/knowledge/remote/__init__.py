"""Asking and describing with the help of a SPARQL endpoint."""
