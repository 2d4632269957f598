"""A module or package for each file format, with `loads` for a file's bytes."""
