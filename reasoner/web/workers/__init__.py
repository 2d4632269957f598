"""The processes that do the work of requests, so that one which runs too long can be killed."""
