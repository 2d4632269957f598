"""Events across sentences: the nouns that refer back to them, which are one, and where they are."""
