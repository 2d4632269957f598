"""Plain English sentences with their trees, in the conventions of UD English EWT.

The words make no sense together, so only attachments that are certain or typical are made.
"""

from dataclasses import replace
from itertools import pairwise

from scripts.noun_phrases import DOERS, INTRANSITIVE, SUBJECTS, THINGS, TRANSITIVE
from scripts.phrases import Phrase, word
from scripts.treebanks import Tree
from scripts.verb_phrases import VerbPhrases

_SUBORDINATORS = "if if because although while after before unless since"


def _predication(subject: Phrase, predicate: Phrase, place: int = 0) -> Phrase:
    is_passive = any(relation == "aux:pass" for relation, _ in predicate.left)
    return predicate.before("nsubj:pass" if is_passive else "nsubj", subject, place)


def _set_off(phrase: Phrase) -> Phrase:
    return phrase.before("punct", ",/,").after("punct", ",/,")


class Sentences(VerbPhrases):
    def relative(self, plural: bool) -> Phrase:
        """Who left; that Bo saw; Bo saw."""
        pronoun = word(
            self.random.choice(["who/WP", "who/WP", "that/WDT", "that/WDT", "which/WDT"])
        )
        if self.chance(0.68):
            return _predication(pronoun, self.predicate(plural))
        many = self.chance(0.3)
        verb = self.open(TRANSITIVE, self.tense(many))
        clause = verb.before("nsubj", self.short_subject(many))
        return clause.before("obj", pronoun) if self.chance(0.6) else clause

    def reduced_relative(self) -> Phrase:
        verb = self.one_of((3, lambda: self.action("VBG")), (2, self.participle))
        return verb if verb.right else verb.after("obl", self.locative())

    def short_subject(self, plural: bool) -> Phrase:
        return self.one_of(
            (12, lambda: self.determined(SUBJECTS, plural)),
            (0 if plural else 5, self.name),
            (1.5, lambda: self.pick("they we" if plural else "he she it", "PRP")),
            (0 if plural else 0.7, lambda: self.pick("someone everyone nobody something", "NN")),
        )

    def subject(self, plural: bool) -> Phrase:
        noun = self.determined(SUBJECTS, plural)
        if any(relation == "nmod" for relation, _ in noun.right):
            return noun  # a modifier could belong to the part or to the whole
        head = (
            self.pick("everyone someone anyone nobody", "NN")
            if not plural and self.chance(0.1)
            else noun
        )
        examples = self.one_of((2, self.name), (1, lambda: self.coordination(self.name, "and")))
        aside = _set_off(_predication(word("who/WP"), self.predicate(plural)))
        conjunction = "and" if plural else self.random.choice(["or", "nor"])
        return self.one_of(
            (26, lambda: self.short_subject(plural)),
            (5, lambda: self.with_attribute(noun)),
            (7, lambda: head.after("acl:relcl", self.relative(plural))),
            (2.5, lambda: head.after("acl", self.reduced_relative())),
            (
                5 if plural else 1,
                lambda: self.coordination(lambda: self.short_subject(False), conjunction),
            ),
            (0.7, lambda: (noun if plural else self.name()).after("acl:relcl", aside)),
            (
                1.5 * plural,
                lambda: noun.after("nmod", _set_off(examples.before("case", "including/VBG"))),
            ),
            (
                0 if plural else 1,
                lambda: self.name().after("appos", _set_off(self.ordinary(DOERS))),
            ),
            (0 if plural else 0.5, lambda: self.ordinary(DOERS).after("appos", _set_off(examples))),
        )

    def clause(self) -> Phrase:
        plural = self.chance(0.35)
        clause = _predication(self.subject(plural), self.predicate(plural))
        if self.chance(0.05):
            return clause.after("conj", self.predicate(plural).before("cc", "and/CC"))
        return clause

    def short_clause(self) -> Phrase:
        plural = self.chance(0.25)
        return _predication(self.short_subject(plural), self.predicate(plural))

    def relative_on_object(self) -> Phrase:
        plural, many = self.chance(0.3), self.chance(0.3)
        thing = self.ordinary(THINGS, many).after("acl:relcl", self.relative(many))
        verb = self.open(TRANSITIVE, self.tense(plural)).after("obj", thing)
        return verb.before("nsubj", self.short_subject(plural))

    def report(self) -> Phrase:
        said = self.clause().before("mark", "that/IN") if self.chance(0.75) else self.short_clause()
        verb = self.open("saying", self.tense(False)).after("ccomp", said)
        return verb.before(
            "nsubj", self.one_of((1, self.name), (1, lambda: self.ordinary("person")))
        )

    def existential(self, inverted: bool = False) -> Phrase:
        """There is no man in a hat playing chess."""
        plural = self.chance(0.25)
        noun = self.nominal(DOERS, plural)
        if plural and self.chance(0.5):
            noun = noun.before("nummod", self.numeral(True))
        else:
            noun = noun.before("det", self.pick("no no some" if plural else "no no a", "DT"))
        verb = self.be(plural)
        verb = verb.after("expl", "there/EX") if inverted else verb.before("expl", "there/EX")
        if self.chance(0.12):
            return verb.after("nsubj", noun).after("obl", self.locative())
        if self.chance(0.15):
            return verb.after("nsubj", noun.after("acl:relcl", self.relative(plural)))
        noun = self.with_attribute(noun) if self.chance(0.3) else noun
        passive = self.participle().before("aux:pass", "being/VBG")
        return verb.after(
            "nsubj", noun.after("acl", passive if self.chance(0.08) else self.actions("VBG"))
        )

    def conditional(self) -> Phrase:
        """If S and S then S; when S S."""
        condition = self.short_clause() if self.chance(0.75) else self.clause()
        if self.chance(0.3):
            second = self.short_clause().before("cc", self.pick("and and and or", "CC"))
            condition = condition.after("conj", second)
        main = self.short_clause()
        if self.chance(0.45):
            main, condition = main.before("advmod", "then/RB"), condition.before("mark", "if/IN")
            return main.before(
                "advcl", condition.after("punct", ",/,") if self.chance(0.3) else condition
            )
        if self.chance(0.2):
            condition = condition.before("advmod", self.pick("when when whenever", "WRB"))
        else:
            condition = condition.before("mark", self.pick(_SUBORDINATORS, "IN"))
        if self.chance(0.3):
            return main.after("advcl", condition)
        return main.before(
            "advcl", condition.after("punct", ",/,") if self.chance(0.35) else condition
        )

    def cleft(self, inverted: bool = False) -> Phrase:
        """It was Bo who left."""
        focus = self.one_of((2, self.name), (1, lambda: self.ordinary(SUBJECTS)))
        focus = focus.before("cop", self.be(False)).before("expl", "it/PRP", place=int(inverted))
        pronoun = word(self.random.choice(["who/WP", "that/WDT"]))
        return focus.after("advcl", _predication(pronoun, self.predicate(False)))

    def ellipsis(self) -> Phrase:
        """Bo left, and Al did too; and so did Al; but Al did not."""
        first, subject = self.short_clause(), self.short_subject(False)
        auxiliary = self.one_of(
            (4, lambda: self.do(False)), (1, self.modal), (1, lambda: self.have(False))
        )
        plain = auxiliary.before("nsubj", subject)
        second = self.one_of(
            (3, lambda: plain.after("advmod", "too/RB").before("cc", "and/CC")),
            (2, lambda: plain.after("advmod", "not/RB").before("cc", "but/CC")),
            (
                2,
                lambda: (
                    auxiliary.before("advmod", "so/RB")
                    .after("nsubj", subject)
                    .before("cc", "and/CC")
                ),
            ),
        )
        if self.chance(0.3):
            return replace(second, left=second.left[1:])
        return first.after("conj", second.before("punct", ",/,") if self.chance(0.5) else second)

    def statement(self) -> Phrase:
        return self.one_of(
            (56, self.clause),
            (8, self.existential),
            (13, self.conditional),
            (
                7,
                lambda: self.coordination(
                    self.short_clause, self.random.choice(["and", "and", "or"])
                ),
            ),
            (4, self.relative_on_object),
            (3, self.report),
            (2, self.cleft),
            (3, self.ellipsis),
        )

    def yes_no_question(self) -> Phrase:
        plural = self.chance(0.3)
        return _predication(self.subject(plural), self.supported(plural, do_weight=14), place=1)

    def wh_phrase(self, plural: bool) -> Phrase:
        noun = self.nominal(SUBJECTS, plural)
        return self.one_of(
            (0 if plural else 5, lambda: self.pick("who what", "WP")),
            (3, lambda: noun.before("det", self.pick("which which what", "WDT"))),
            (2 * plural, lambda: noun.before("amod", word("many/JJ").before("advmod", "how/WRB"))),
        )

    def inverted(self, kinds: str) -> Phrase:
        """Did the cook see; is the cook seeing."""
        plural = self.chance(0.3)
        verb = self.one_of(
            (6, lambda: self.open(kinds, "VB").before("aux", self.do(plural))),
            (2, lambda: self.open(kinds, "VBG").before("aux", self.be(plural))),
            (1, lambda: self.open(kinds, "VBN").before("aux", self.have(plural))),
        )
        return verb.before("nsubj", self.subject(plural), place=1)

    def question(self) -> Phrase:
        plural = self.chance(0.3)
        asked, adverb = self.wh_phrase(plural), self.pick("where where when why", "WRB")
        return self.one_of(
            (24, self.yes_no_question),
            (2, lambda: self.existential(inverted=True)),
            (0.5, lambda: self.cleft(inverted=True)),
            (7, lambda: _predication(asked, self.predicate(plural))),
            (5, lambda: self.with_adjuncts(self.inverted(TRANSITIVE), 0.2).before("obj", asked)),
            (1.5, lambda: self.inverted(INTRANSITIVE).before("advmod", adverb)),
            (
                1.5,
                lambda: (
                    self.inverted(TRANSITIVE).after("obj", self.object()).before("advmod", adverb)
                ),
            ),
            (
                0.7,
                lambda: (
                    word("where/WRB")
                    .after("cop", self.be(plural))
                    .after("nsubj", self.subject(plural))
                ),
            ),
        )

    def sentence(self) -> Tree:
        stopped = self.one_of(
            (7, lambda: self.statement().after("punct", "./.")),
            (3, lambda: self.question().after("punct", "?/.")),
        )
        return _spelt(stopped.tree())


def _spelt(tree: Tree) -> Tree:
    """Write "an" before a vowel, drop a comma that meets other punctuation, and capitalise."""
    words = [
        replace(each, text="an") if each.text == "a" and following.text[0] in "aeiou" else each
        for each, following in pairwise(tree)
        if not each.relation == following.relation == "punct"
    ]
    first = replace(words[0], text=words[0].text[0].upper() + words[0].text[1:])
    return [first, *words[1:], tree[-1]]
