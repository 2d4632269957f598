"""A fuzzer for each parser of ours. See docs/development.md."""
