"""The steps between a core and its claim, found by forward chaining."""
