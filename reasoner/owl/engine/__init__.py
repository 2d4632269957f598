"""Datalog with equality over coded triples, on DuckDB. `model.Model` is the way in."""
