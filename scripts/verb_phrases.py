"""Random verb phrases for synthetic sentences."""

from scripts.noun_phrases import DOERS, INTRANSITIVE, SUBJECTS, THINGS, TRANSITIVE, NounPhrases
from scripts.phrases import Phrase, inflected, word


class VerbPhrases(NounPhrases):
    """A `form` is the verb's Penn tag."""

    def be(self, plural: bool) -> Phrase:
        if self.chance(0.25):
            return word("were/VBD" if plural else "was/VBD")
        return word("are/VBP" if plural else "is/VBZ")

    def do(self, plural: bool) -> Phrase:
        return word("did/VBD" if self.chance(0.5) else "do/VBP" if plural else "does/VBZ")

    def have(self, plural: bool) -> Phrase:
        return word("had/VBD" if self.chance(0.2) else "have/VBP" if plural else "has/VBZ")

    def modal(self) -> Phrase:
        return self.pick("can can will will must may should could", "MD")

    def tense(self, plural: bool) -> str:
        return "VBD" if self.chance(0.45) else "VBP" if plural else "VBZ"

    def object(self) -> Phrase:
        def substance() -> Phrase:
            stuff = self.open("stuff", "NN")
            if self.chance(0.4):
                return stuff.before("compound", self.open("stuff thing", "NN"))
            return stuff.before("amod", self.adjective()) if self.chance(0.3) else stuff

        def whole() -> Phrase:
            return self.one_of((1, substance), (2, lambda: self.simple(THINGS)))

        return self.one_of(
            (14, lambda: self.simple(THINGS)),
            (3, substance),
            (1, lambda: self.nominal(THINGS, True)),
            (1, lambda: self.ordinary(THINGS).after("nmod", whole().before("case", "of/IN"))),
            (1.3, lambda: self.coordination(lambda: self.simple(THINGS))),
            (0.7, lambda: self.pick("it him her them", "PRP")),
            (0.4, lambda: self.pick("something someone everyone anything nothing", "NN")),
        )

    def with_adjuncts(self, verb: Phrase, probability: float) -> Phrase:
        if self.chance(0.06):
            verb = verb.after("advmod", self.open("adverb", "RB"))
        if not self.chance(probability):
            return verb
        adjunct = self.one_of(
            (10, self.locative),
            (2, lambda: self.ordinary("thing").before("case", "with/IN")),
            (0.5, lambda: self.coordination(self.locative)),
            (
                0.7,
                lambda: Phrase(str(self.random.randint(1900, 2030)), "CD").before("case", "in/IN"),
            ),
        )
        return verb.after("obl", adjunct)

    def phrasal(self, form: str) -> Phrase:
        verb, particle = self.stock.draw("phrasal").rsplit(" ", 1)
        return inflected(verb, form).after("compound:prt", f"{particle}/RP")

    def action(self, form: str) -> Phrase:
        """A verb with its complements, none of which ends in a clause that could take more."""
        transitive = self.phrasal(form) if self.chance(0.05) else self.open(TRANSITIVE, form)
        giving, wanting = self.open("ditransitive", form), self.open("wanting", form)
        return self.one_of(
            (14, lambda: self.with_adjuncts(transitive.after("obj", self.object()), 0.22)),
            (8, lambda: self.with_adjuncts(self.open(INTRANSITIVE, form), 0.55)),
            (
                0.5,
                lambda: giving.after("iobj", self.simple(DOERS)).after(
                    "obj", self.ordinary("thing")
                ),
            ),
            (0.8, lambda: wanting.after("xcomp", self.action("VB").before("mark", "to/TO"))),
        )

    def actions(self, form: str) -> Phrase:
        if self.chance(0.15 if form == "VBG" else 0.09):
            return self.coordination(lambda: self.action(form))
        return self.action(form)

    def participle(self) -> Phrase:
        """Cut in the yard by a man."""
        verb = self.with_adjuncts(self.open(TRANSITIVE, "VBN"), 0.35)
        if self.chance(0.7):
            return verb.after("obl:agent", self.simple(DOERS).before("case", "by/IN"))
        return verb

    def comparative(self) -> Phrase:
        other = self.simple(SUBJECTS)
        than, like = other.before("case", "than/IN"), other.before("case", "as/IN")
        degree = self.pick("more more less", "RBR")
        return self.one_of(
            (4, lambda: self.open("short-adjective", "JJR").after("obl", than)),
            (2, lambda: self.open("adjective", "JJ").before("advmod", degree).after("obl", than)),
            (1, lambda: self.adjective().before("advmod", "as/RB").after("obl", like)),
        )

    def quality(self, plural: bool) -> Phrase:
        """What follows a copula."""

        def kind() -> Phrase:
            noun = self.nominal(SUBJECTS, plural)
            return noun if plural else noun.before("det", "a/DT")

        return self.one_of(
            (6, self.adjective),
            (6, kind),
            (2, self.locative),
            (2.5, self.comparative),
            (1, lambda: self.with_attribute(kind())),
            (2, lambda: self.coordination(self.random.choice([self.adjective, kind]))),
        )

    def supported(self, plural: bool, do_weight: float) -> Phrase:
        """A predicate that starts with an auxiliary or a copula."""

        def passive() -> Phrase:
            return self.participle().before("aux:pass", "being/VBG")

        def modal_passive() -> Phrase:
            return self.participle().before("aux:pass", "be/VB")

        predicate = self.one_of(
            (8, lambda: self.actions("VBG").before("aux", self.be(plural))),
            (8, lambda: self.quality(plural).before("cop", self.be(plural))),
            (2, lambda: self.participle().before("aux:pass", self.be(plural))),
            (1.7, lambda: passive().before("aux", self.be(plural))),
            (0.4, lambda: modal_passive().before("aux", self.modal())),
            (2, lambda: self.actions("VB").before("aux", self.modal())),
            (1.5, lambda: self.actions("VBN").before("aux", self.have(plural))),
            (do_weight, lambda: self.actions("VB").before("aux", self.do(plural))),
        )
        if self.chance(0.12):
            return predicate.before("advmod", "not/RB", place=1)
        return predicate

    def predicate(self, plural: bool) -> Phrase:
        if self.chance(0.55):
            predicate = self.supported(plural, do_weight=3)
            is_floating = plural and self.chance(0.05)
            return predicate.before("advmod", "all/RB", place=1) if is_floating else predicate
        verb = self.actions(self.tense(plural))
        if plural and self.chance(0.04):
            return verb.before("advmod", self.pick("all all both each", "DT"))
        if self.chance(0.06):
            return verb.before("advmod", self.pick("also never always often usually", "RB"))
        return verb
