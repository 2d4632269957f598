"""The labels of the foundational layer."""

from enum import StrEnum


class Category(StrEnum):
    """The part that a child plays in its parent. Each is a string: `Category.PROCESS == "P"`."""

    PROCESS = "P"
    STATE = "S"
    PARTICIPANT = "A"
    ADVERBIAL = "D"
    TIME = "T"
    ELABORATOR = "E"
    QUANTIFIER = "Q"
    CONNECTOR = "N"
    RELATOR = "R"
    CENTER = "C"
    LINKER = "L"
    PARALLEL_SCENE = "H"
    GROUND = "G"
    FUNCTION = "F"
    PUNCTUATION = "U"
    COORDINATED_MAIN_RELATION = "CMR"
    UNANALYZABLE = "UNA"
    UNCERTAIN = "UNC"
    LINK_RELATION = "LR"
    LINK_ARGUMENT = "LA"
    TERMINAL = "Terminal"
