"""A sentence's reading in each notation."""

from reasoner.cli.options import Notation
from reasoner.discourse import Reading
from reasoner.logic import draw
from reasoner.prover import smtlib, tptp


def reading_text(reading: Reading, notation: Notation) -> str:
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
