"""A sentence's reading in each notation."""

from reasoner.cli.options import Notation
from reasoner.cli.terminal import warn
from reasoner.discourse import Reading, readings
from reasoner.errors import InputError, LimitError
from reasoner.evidence import Source
from reasoner.logic import draw
from reasoner.prover import smtlib, tptp


def sentence_texts(sentence: str, notation: Notation, limit: int) -> list[str]:
    """The best readings. UCCA needs no logical form, and does not tell scopes apart."""
    if notation is not Notation.UCCA:
        return [_reading_text(reading, notation) for reading in readings(sentence, limit)]
    try:
        found = readings(sentence, limit)
    except InputError as error:
        if isinstance(error, LimitError) or not any(map(str.isalnum, sentence)):
            raise
        from reasoner.english.ucca import from_text
        from reasoner.formats.ucca import brackets

        warn(f"warning: this sentence has no logical form: {error.message}")
        return [brackets.show(from_text([Source("<sentence>", text=sentence)], "1", "<sentence>"))]
    return list(dict.fromkeys(_reading_text(reading, notation) for reading in found))


def _reading_text(reading: Reading, notation: Notation) -> str:
    match notation:
        case Notation.TREE:
            return str(reading.tree)
        case Notation.CONLLU:
            return reading.tree.to_conllu()
        case Notation.LAMBDA:
            return str(reading.term)
        case Notation.PDRS:
            return draw(reading.pdrs)
        case Notation.FOL:
            return str(reading.formula)
        case Notation.SMT2:
            return smtlib.dumps(reading.formula)
        case Notation.TPTP:
            return tptp.dumps(reading.formula)
        case Notation.UCCA:
            from reasoner.english.ucca import from_tree
            from reasoner.formats.ucca import brackets

            return brackets.show(from_tree(reading.tree))
