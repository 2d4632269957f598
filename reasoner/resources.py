"""Where the package's data files are."""

from pathlib import Path


def _folder(name: str) -> Path:
    # A wheel holds the data inside the package; a checkout holds it beside the package.
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name


GRAMMARS = _folder("grammars")
ONTOLOGIES = _folder("ontologies")
