"""`python -m reasoner` is the `reasoner` command."""

from reasoner.cli import main

if __name__ == "__main__":
    main()
