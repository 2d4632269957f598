"""Models among the named individuals, for when Z3 finds neither a proof nor a model."""
