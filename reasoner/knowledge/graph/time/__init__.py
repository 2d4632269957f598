"""One temporal network for all the sources, and the triples that follow from it."""
