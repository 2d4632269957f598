"""UCCA passages in the knowledge base: which Scenes happen, in what order, and what they say."""
