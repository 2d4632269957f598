"""A system's annotations against gold ones."""
