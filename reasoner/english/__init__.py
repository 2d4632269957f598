"""One English sentence: its tokens, its trees, and the lambda term that each tree means."""
