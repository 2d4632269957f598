"""Who is who: what a pronoun or a definite refers to, within a text and across texts."""
