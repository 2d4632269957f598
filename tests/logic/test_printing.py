from reasoner.logic import Constant, Exists, Variable, draw, dumps, loads


def test_a_binder_is_printed_apart_from_a_constant_of_its_name():
    x = Variable("x")
    assert dumps(Exists((x,), Constant("r")(x, Constant("x")))) == "∃x1. r(x1, x)"


def test_boxes_are_drawn_nested():
    assert draw(loads("1:[2←x | 2←pilot(x), ¬[e | nap(e, x)]]")).splitlines() == [
        "┌─ 1 ───────────────┐",
        "│ 2←x               │",
        "├───────────────────┤",
        "│ 2←pilot(x)        │",
        "│     ┌───────────┐ │",
        "│     │ e         │ │",
        "│ 1←¬ ├───────────┤ │",
        "│     │ nap(e, x) │ │",
        "│     └───────────┘ │",
        "└───────────────────┘",
    ]
