"""Evidence that a name is a person's, for guesses that go badly wrong on a firm or a storm."""

from reasoner.english import animacy


def surely_names_a_person(name: str, title: str | None = None) -> bool:
    return animacy.gender_of_name(name, title) is not None and animacy.can_name_a_person(name)
