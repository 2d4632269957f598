"""What a node of a tree shows by itself, wherever it stands."""

from reasoner.english.meanings import unit, word_class
from reasoner.english.syntax import Node
from reasoner.english.words.morphology import lemma
from reasoner.english.words.time_nouns import is_time_noun


def lemma_of(node: Node) -> str:
    """The dictionary form, with a verb's particle: "shut down"."""
    if node.kind in ("BE", "DO", "HAVE", "GET"):
        base = node.kind.lower()
    elif node.kind == "MODAL":
        base = {"ca": "can", "'d": "would", "wo": "will", "'ll": "will"}.get(node.form, node.form)
    elif node.word.first < node.word.last or node.word.tag[0] not in "NVJ":
        base = node.form
    else:
        base = lemma(node.form, node.word.tag.replace("NNP", "NN"))
    return " ".join([base, *node.forms("prt")])


def is_a(node: Node, class_name: str) -> bool:
    return node.form in word_class(class_name) or lemma_of(node) in word_class(class_name)


def is_verb(node: Node) -> bool:
    return " " in node.word.category


def is_negated(node: Node) -> bool:
    return any(is_a(each, "negating") for each in node.all("advmod"))


def is_none(phrase: Node) -> bool:
    """Whether a noun phrase is like "nobody" or "no pilot"."""
    is_pronoun = phrase.form in word_class("none_pronouns")
    return is_pronoun or phrase.forms("det") in (["no"], ["neither"])


def preposition_of(node: Node) -> str:
    return " ".join(node.forms("case"))


def is_indefinite(node: Node) -> bool:
    is_noun = node.kind in ("NOUN", "NOUNS") and not node.first("poss", "flat")
    return is_noun and node.forms("det") in ([], ["a"], ["an"], ["some"], ["any"])


def is_unrealised_after(phrase: Node, head: Node) -> bool:
    """Whether a phrase's object need not exist, as the fire of "a risk of fire" need not."""
    words = f"{lemma_of(head)} {preposition_of(phrase)}"
    spellings = (words, f"{preposition_of(head)} {words}")
    is_listed = not word_class("intensional_phrases").isdisjoint(spellings)
    is_unrealised = is_listed and head.position < phrase.position and is_indefinite(phrase)
    return is_unrealised and not _says_how_long(phrase)


def _says_how_long(phrase: Node) -> bool:
    """In "tested the pump for two hours", the hours are not what was looked for."""
    is_mass = phrase.kind == "NOUN" and not phrase.first("det", "nummod")  # "a request for leave"
    is_span = preposition_of(phrase) == "for" and not is_mass
    return is_span and is_time_noun(lemma_of(phrase))


def is_measure(node: Node) -> bool:
    """Whether a phrase is a number of some unit: "two hours", "$500", "12 percent"."""
    return bool(node.first("nummod")) and (node.kind == "CURRENCY" or bool(unit(lemma_of(node))))


def is_figure(node: Node) -> bool:
    """Whether a phrase is a measure, or a sum of money with or without its number."""
    return node.kind == "CURRENCY" or is_measure(node)


def can_have_two_objects(verb: Node) -> bool:
    return any(is_a(verb, name) for name in ("transferring", "two_objects", "levying"))
