"""Questions and claims in English, and their answers with proofs that can be read."""
