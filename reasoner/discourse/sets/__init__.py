"""Groups that a text brings up: which one a plural means, and its parts and members."""
