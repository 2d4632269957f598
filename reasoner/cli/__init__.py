"""The `reasoner` command."""

from reasoner.cli.process import main

__all__ = ["main"]
