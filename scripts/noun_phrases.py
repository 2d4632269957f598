"""Random noun phrases for synthetic sentences."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from string import ascii_uppercase

from scripts.phrases import Phrase, inflected, word
from scripts.word_stock import WordStock

DOERS = "person person person animal"
THINGS = "thing thing thing abstract person animal"
SUBJECTS = f"{DOERS} person thing abstract"
TRANSITIVE = "transitive physical-transitive"
INTRANSITIVE = "intransitive physical-intransitive"
LOCATIVE = "in in in on on at near under behind through into across over along outside from inside"
NUMBERS = "two two three three four five six seven ten twenty 2 3 12 40 500"


class Chooser:
    def __init__(self, stock: WordStock, invented: list[str], random: Random) -> None:
        self.stock, self.invented, self.random = stock, invented, random

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, words: str, tag: str) -> Phrase:
        return Phrase(self.random.choice(words.split()), tag)

    def open(self, kinds: str, tag: str) -> Phrase:
        return inflected(self.stock.draw(kinds), tag)

    def one_of(self, *options: tuple[float, Callable[[], Phrase]]) -> Phrase:
        weights, makers = zip(*options, strict=True)
        make: Callable[[], Phrase] = self.random.choices(makers, weights)[0]
        return make()

    def coordination(self, make: Callable[[], Phrase], conjunction: str = "") -> Phrase:
        """A and B; A, B or C; either A or B."""
        conjunction = conjunction or self.random.choice(["and", "and", "and", "or", "or", "nor"])
        first, last = make(), make().before("cc", f"{conjunction}/CC")
        if conjunction == "nor" or self.chance(0.4 if conjunction == "or" else 0.12):
            opener = {"and": "both", "or": "either", "nor": "neither"}[conjunction]
            first = first.before("cc:preconj", f"{opener}/CC")
        elif self.chance(0.15):
            first = first.after("conj", make().before("punct", ",/,"))
            last = last.before("punct", ",/,") if self.chance(0.5) else last
        return first.after("conj", last)


class NounPhrases(Chooser):
    """Noun phrases that hold no clause."""

    def name(self) -> Phrase:
        coined, known = self.random.choice(self.invented), self.stock.draw("name")
        letters = "".join(self.random.choices(ascii_uppercase, k=self.random.randint(1, 4)))
        code = f"{letters[:2]}{self.random.randint(1, 120)}"
        texts = [known, coined.capitalize(), coined.upper(), letters.ljust(2, "X"), code]
        name = Phrase(self.random.choices(texts, [10, 6, 1, 1, 2])[0], "NNP")
        if name.text.istitle() and name.text.isalpha() and self.chance(0.12):
            return name.after("flat", Phrase(self.stock.draw("name"), "NNP"))
        return name

    def adjective(self) -> Phrase:
        adjective = self.open("adjective adjective short-adjective", "JJ")
        return adjective.before("advmod", "very/RB") if self.chance(0.04) else adjective

    def nominal(self, kinds: str, plural: bool) -> Phrase:
        """Dog; toy dog; big, brown dog; black and white dog."""
        noun = self.open(kinds, "NNS" if plural else "NN")
        if noun.lemma == "person" and plural:
            noun = replace(noun, text="people")
        if self.chance(0.12):
            noun = noun.before("compound", self.open("thing stuff place abstract", "NN"))
        if self.chance(0.02):
            return noun.before("amod", self.coordination(self.adjective, "and"))
        if self.chance(0.02):
            return noun.before("amod", self.open(TRANSITIVE, self.random.choice(["VBN", "VBG"])))
        commas = self.chance(0.35)
        for index in range(self.random.choices(range(4), [68, 23, 7, 2])[0]):
            noun = noun.before("punct", ",/,") if index and commas else noun
            noun = noun.before("amod", self.adjective())
        return noun

    def numeral(self, plural: bool) -> Phrase:
        number = self.pick(NUMBERS if plural else "one", "CD")
        bound = self.pick("least least most", "JJS").before("case", "at/IN")
        comparison = self.pick("more more fewer less", "JJR").after("fixed", "than/IN")
        return self.one_of(
            (5, lambda: number),
            (3, lambda: number.before("nmod", bound)),
            (2, lambda: number.before("advmod", comparison)),
            (1, lambda: number.before("advmod", self.pick("exactly exactly only", "RB"))),
        )

    def possessor(self) -> Phrase:
        """Bo's; the cook's; Bo's sister's."""
        owner = self.one_of(
            (4, self.name),
            (3, lambda: self.nominal(DOERS, False).before("det", "the/DT")),
            (2, lambda: self.open(DOERS, "NN").before("nmod:poss", self.possessor())),
        )
        return owner.after("case", "'s/POS")

    def ordinary(self, kinds: str, plural: bool = False) -> Phrase:
        return self.nominal(kinds, plural).before(
            "det", self.pick("the" if plural else "a the", "DT")
        )

    def determined(self, kinds: str, plural: bool) -> Phrase:
        noun = self.nominal(kinds, plural)
        the = noun.before("det", "the/DT")
        either_number = [
            (12, lambda: the),
            (3, lambda: noun.before("det", self.pick("no no some", "DT"))),
            (2, lambda: noun.before("nmod:poss", self.pick("his her their its our", "PRP$"))),
            (2, lambda: noun.before("nmod:poss", self.possessor())),
            (7 if plural else 1, lambda: noun.before("nummod", self.numeral(plural))),
        ]
        if not plural:
            quantifier = self.pick("every every every every each each this any neither", "DT")
            return self.one_of(
                *either_number,
                (14, lambda: noun.before("det", "a/DT")),
                (5, lambda: noun.before("det", quantifier)),
                (0.3, lambda: noun.before("det", "every/DT").before("advmod", "not/RB")),
            )
        part = word(self.random.choice(["most/JJS", "some/DT", "all/DT", "none/NN", "many/JJ"]))
        return self.one_of(
            *either_number,
            (14, lambda: noun),
            (4, lambda: noun.before("det", self.pick("all all all both these", "DT"))),
            (3, lambda: noun.before("amod", self.pick("few few many several", "JJ"))),
            (2, lambda: noun.before("amod", "most/JJS")),
            (0.5, lambda: noun.before("amod", "few/JJ").before("det", "a/DT")),
            (1, lambda: the.before("det:predet", "all/PDT")),
            (1, lambda: noun.before("nummod", self.pick(NUMBERS, "CD")).before("det", "all/DT")),
            (2, lambda: part.after("nmod", the.before("case", "of/IN"))),
            (1, lambda: self.numeral(True).after("nmod", the.before("case", "of/IN"))),
        )

    def simple(self, kinds: str) -> Phrase:
        return self.name() if self.chance(0.15) else self.determined(kinds, self.chance(0.33))

    def locative(self) -> Phrase:
        place = self.one_of(
            (8, lambda: self.ordinary("place place place thing", self.chance(0.12))), (1, self.name)
        )
        front = word("front/NN").before("case", "in/IN")
        if self.chance(0.05):
            return front.after("nmod", place.before("case", "of/IN"))
        return place.before("case", self.pick(LOCATIVE, "IN"))

    def with_attribute(self, noun: Phrase) -> Phrase:
        """A man in a hat; a dog with a stick; the owner of the shop."""
        attribute = self.one_of(
            (3, lambda: self.ordinary("garb").before("case", "in/IN")),
            (1, lambda: self.nominal("garb", True).before("case", "in/IN")),
            (3, lambda: self.determined("thing garb", self.chance(0.4)).before("case", "with/IN")),
            (2, lambda: self.simple(THINGS).before("case", "of/IN")),
            (3, self.locative),
        )
        return noun.after("nmod", attribute)
