"""The words that decide whether a Scene happens, from scenes.toml, which explains them."""

import tomllib

from reasoner.english.tables import listed
from reasoner.resources import GRAMMARS

_LISTS = tomllib.loads((GRAMMARS / "scenes.toml").read_text(encoding="utf-8"))


def _listed(name: str) -> frozenset[str]:
    return frozenset(listed(_LISTS[name]))


ENGLISH = _listed("english")
GERMAN = _listed("german")
REPORTING = _listed("reporting")
NEGATIONS = _listed("negations")
MODALS = _listed("modals")
QUANTIFIERS = _listed("quantifiers")
DETERMINERS = _listed("determiners")
PAST_OR_PERFECT = _listed("past_or_perfect")
PRESENT = _listed("present")
BE = _listed("be")
FACTUAL_MODIFIERS = _listed("factual_modifiers")
AFTER = _listed("after")
BEFORE = _listed("before")
WHILE = _listed("while")
WHEN = _listed("when")
UNTIL = _listed("until")
THEN = _listed("then")
FORESTALLING = BEFORE | UNTIL
SUBORDINATING = AFTER | BEFORE | WHILE | WHEN | UNTIL
FACTUAL_LINKERS = SUBORDINATING | THEN | _listed("factual_linkers")
CONDITIONS = _listed("conditions")
PURPOSES = _listed("purposes")
PRONOUNS = _listed("pronouns")
