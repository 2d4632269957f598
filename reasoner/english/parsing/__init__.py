"""From a sentence's tokens to its dependency trees: the grammar, the scores and the search."""
