"""Simple noun phrases: names, pronouns, and nouns with their determiners and numerals."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

from reasoner.english import meanings, vocabulary
from reasoner.english.composition.frame import Aspect, Frame, Property, implicating, merge
from reasoner.english.composition.nodes import is_a, lemma_of
from reasoner.english.composition.noun_phrases import (
    descriptions,
    group_mentions,
    nouns,
    partitives,
)
from reasoner.english.composition.noun_phrases.arguments import Argument
from reasoner.english.composition.noun_phrases.names import Name
from reasoner.english.composition.noun_phrases.numerals import numeral
from reasoner.english.mentions import Kind, Mention
from reasoner.english.parsing.lexicon import lexicon
from reasoner.english.syntax import Node
from reasoner.logic.symbols import MEMBER
from reasoner.logic.terms import TRUE, Constant, Equals, Number, Term
from reasoner.logic.types import NUMBER

_DEFINITE = ("the", "this", "that", "these", "those")
_DOWNWARD = ("no", "none", "neither", "few", "very few", "every", "each", "all", "any", "only")

_AT_MOST = ("less than", "fewer than", "under", "at most", "no more than", "up to", "exactly")
_NEGATIVE = ("no", "none", "neither", "few", "very few", "only", "minority")
_QUANTITIES = {"majority": "most", "minority": "minority", "lot": "many"}


@dataclass
class Phrase:
    """A noun phrase that is no coordination, without its asides."""

    node: Node
    whole: Node
    frame: Frame
    default: str
    owner: int | None = None
    coordination: int | None = None

    def named(self, name: Name) -> Argument:
        mention = self._mention(Kind.NAME, name.text, is_plural=False, is_group=False)
        self.frame.mention(replace(mention, words=name.text, title=name.title))
        constant = Constant(name.text)
        office = [vocabulary.noun(kind)(constant) for kind in name.office]
        said = descriptions.modifiers(self.node, constant, self.frame)
        return Argument(lambda scope: implicating(office, merge(said, scope(constant))))

    def quantified(self) -> Argument:
        node, frame = self.node, self.frame
        if node.kind == "RELATIVE":
            if (gap := frame.gap) is None:
                raise frame.refusal(node)
            return Argument(lambda scope: scope(gap), is_group=_is_whole_relative(node))
        if node.kind.startswith("WH_") or any(n.kind == "WH_DETERMINER" for n in node.children):
            return self._interrogative()
        is_pronoun = node.kind in ("PRONOUN", "POSSESSIVE_PRONOUN", "IT") or node.form == "both"
        is_pronoun &= not node.children
        if is_pronoun and (pronoun := self._pronoun()):
            return pronoun
        if part := partitives.part(self):
            return part
        if amount := self._amount():
            return amount
        if whole := descriptions.partitive_whole(node):
            return self._partitive(whole)
        if (owner := node.first("poss")) and owner.kind != "WHOSE":
            return self._possessed(owner)
        return self._determined(self.restrictor)

    def restrictor(self, it: Term) -> Term:
        is_bounded = any(
            n.kind == "BOUND" for size in self.node.all("nummod") for n in size.children
        )
        is_monotone = _is_witnessed(self._determiner()) and not is_bounded
        is_downward = self.frame.is_downward or not is_monotone
        frame = self.frame.but(is_downward=is_downward)
        if partitives.is_plural_complement(self.node):
            return partitives.left_over(self.node, it, frame)
        return descriptions.description(self.node, it, frame)

    def _determiner(self) -> str:
        node = self.node
        words = [*node.forms("predet"), *node.forms("det")]
        words += [word for word in node.forms("amod") if word in ("many", "few", "several", "most")]
        if pronoun := meanings.table("quantifying_pronouns").get(node.form):
            words.append(pronoun.split()[0])
        elif node.kind == "QUANTITY":
            words.append(node.form)
        elif is_a(node, "group_nouns") and descriptions.partitive_whole(node):
            words = words[:1] if words[:1] in (["no"], ["every"]) else ["some"]
        elif _is_much(node):
            words = ["some"]
        elif is_a(node, "quantity_nouns") and descriptions.partitive_whole(node):
            words = [_QUANTITIES.get(lemma_of(node), "several")]
        elif node.kind == "PRONOUN":
            words = ["all" if node.form == "those" and node.children else "the"]
        elif node.first("poss"):
            words.append("the")
        if words[:2] == ["a", "few"]:
            return "a few"
        words = [word for word in words if word not in ("such", "quite")]
        if words[:1] in (["any"], ["either"]):
            is_free_choice = self.whole.role == "nsubj" or self.frame.is_embedded
            is_licensed = self.frame.is_downward or self.frame.is_asked
            return "any" if is_free_choice and not is_licensed else "a"
        return words[0] if words else self.default

    def _determined(self, restrictor: Property) -> Argument:
        node, frame, word = self.node, self.frame, self._determiner()
        size = node if node.kind == "NUMBER" else node.first("nummod")
        if node.kind == "NOUNS" and lemma_of(node) in lexicon().multipliers:  # "dozens of"
            least = replace(node.word, text=str(2 * lexicon().multipliers[lemma_of(node)]))
            size = Node(
                least, children=(Node(replace(least, text="at least", category="BOUND"), "advmod"),)
            )
        is_plural = descriptions.is_plural(node) or partitives.is_plural_complement(node)
        is_specific = bool({*node.forms("det")} & {*_DEFINITE}) or bool(node.first("poss"))
        described = descriptions.partitive_whole(node) or node
        is_narrowed = described is node and bool(node.first("poss", "relcl", "nmod", "acl"))
        is_universal = word in ("all", "both")
        if word == "both" or (
            word == "all" and (size or (is_plural and is_specific and not is_narrowed))
        ):
            word, is_plural = "the", True
        if size is node and node.form == "one" and not node.first("advmod"):
            size = None
        if size and (
            word in _DEFINITE or not node.first("det") or word in ("a", "another", "some")
        ):
            return self._counted(size, word in _DEFINITE, restrictor)
        if size or (word not in meanings.table("determiners") | meanings.table("groups")):
            raise frame.refusal(size or node.first("det") or node)
        is_listed = any(map(descriptions.is_inclusion, self.whole.children))
        if is_plural and word in ("a", "some", self.default) and is_listed:
            word, section = "some", "groups"
        elif word == "the" and frame.is_downward and _varies(node):
            word, section = "a", "determiners"
        elif word in _DEFINITE:
            word, section = "the", "groups" if is_plural else "determiners"
        else:
            section = "determiners" if word in meanings.table("determiners") else "groups"
        is_new = frame.is_sloppy and any(n.kind == "POSSESSIVE_PRONOUN" for n in node.all("poss"))
        kind = Kind.DEFINITE if word == "the" and not is_new else Kind.INDEFINITE
        anchor = self.anchor(kind, is_plural=is_plural, is_group=section == "groups")
        entry = meanings.entry(section, word, anchor)
        if "both" in (*node.forms("det", "predet"), node.form):
            two = frame.abstract(lambda n: Equals(n, descriptions.TWO), "n", NUMBER)
            entry = meanings.entry("counting", "definite", anchor)(two)
        return Argument(
            self.binder(entry, restrictor),
            is_group=section == "groups",
            is_counted=section == "groups" and (word != "the" or is_universal),
            is_witnessed=_is_witnessed(word),
            is_negative=word in _NEGATIVE or word.startswith(_AT_MOST),
        )

    def _counted(self, size: Node, is_definite: bool, restrictor: Property) -> Argument:
        number = numeral(size, self.frame)
        if number.value.denominator != 1 or number.value < 0:
            raise self.frame.refusal(size, "cannot count things")
        if number.value == 1 and number.bound in (None, "at least"):
            single = self.anchor(Kind.DEFINITE if is_definite else Kind.INDEFINITE)
            entry = meanings.entry("determiners", "the" if is_definite else "a", single)
            return Argument(self.binder(entry, restrictor))
        how = "definite" if is_definite else "group" if number.introduces_a_group else "total"
        kind = Kind.DEFINITE if is_definite else Kind.INDEFINITE
        is_group = how != "total"
        anchor = self.anchor(kind, is_plural=True, is_group=is_group)
        fits = number.fits
        if how == "group" and number.bound is None and self._is_tally():
            fits = meanings.entry("bounds", "at least")(Number(number.value))
        counted = self.binder(meanings.entry("counting", how, anchor)(fits), restrictor)
        if how == "total" and number.is_just_one and self.frame.is_affirmed:
            # "Just one concert" brings up a concert, which later words can refer to.
            article = meanings.entry("determiners", "a", self.anchor(Kind.INDEFINITE))
            one = self.binder(article, restrictor)
            return Argument(lambda said: merge(one(said), counted(said)), False, True, False, True)
        return Argument(counted, is_group, True, is_group, not is_group)

    def _is_tally(self) -> bool:
        """Who misses four meetings has missed three. What has four wheels does not have two."""
        verbs = (n for n in self.frame.tree.root.walk() if n.position == self.frame.clause)
        return self._is_threshold() and any(is_a(each, "accruing") for each in verbs)

    def _is_threshold(self) -> bool:
        """Whether a number is what a rule's condition asks for: "five years of service"."""
        return self.frame.is_downward and self.frame.is_source and self.whole.role == "obj"

    def binder(self, determiner: Term, restrictor: Property) -> Callable[[Property], Term]:
        quantifier = determiner(self.frame.abstract(restrictor))
        return lambda scope: quantifier(self.frame.abstract(scope))

    def _possessed(self, owner: Node) -> Argument:
        frame = self.frame.but(clause=-1)
        if "own" in self.node.forms("amod") and not frame.bound and not frame.gap:
            frame = frame.but(bound=frame.subject)
        possessor = nouns.argument(owner, frame)
        self.owner = owner.position

        def possessed(by: Term) -> Argument:
            return self._determined(
                lambda it: merge(self.restrictor(it), vocabulary.POSSESSES(by, it))
            )

        shape = possessed(TRUE)
        return replace(
            shape,
            bind=lambda scope: possessor.bind(lambda by: possessed(by).bind(scope)),
            is_witnessed=shape.is_witnessed and possessor.is_witnessed,
            is_negative=shape.is_negative or possessor.is_negative,
        )

    def _partitive(self, whole: Node) -> Argument:
        """Compose "two of the servers", "most of them", "a lot of rain"."""
        frame = self.frame
        extras = self.node.without(whole, "det", "predet", "nummod")
        is_whoever = whole.form == "those" and whole.first("relcl", "acl", "nmod", "amod")
        if is_a(self.node, "kind_nouns") or descriptions.is_bare(whole) or is_whoever:
            self.whole = self.whole.without(whole).adding(whole)
            return self._determined(
                lambda it: merge(
                    descriptions.description(whole.without("case"), it, frame),
                    vocabulary.adjective("much")(it) if _is_much(self.node) else TRUE,
                    descriptions.modifiers(extras, it, frame),
                )
            )
        outer = (
            nouns.as_group(whole, frame) if whole.first("conj") else nouns.argument(whole, frame)
        )

        def part(of: Term) -> Argument:
            belongs = MEMBER if outer.is_group else vocabulary.preposition("of")
            return self._determined(
                lambda it: merge(belongs(it, of), descriptions.modifiers(extras, it, frame))
            )

        if self._determiner() == "both":
            return outer
        return replace(part(TRUE), bind=lambda scope: outer.bind(lambda of: part(of).bind(scope)))

    def _amount(self) -> Argument | None:
        """Compose "three hours" or "at least $5" as one thing of that size."""
        node, frame = self.node, self.frame
        unit, size, articles = (
            meanings.unit(lemma_of(node)) or self._makeshift_unit(),
            node.first("nummod"),
            node.forms("det"),
        )
        if not unit or node.first("poss") or articles not in ([], ["a"], ["an"]):
            return None
        is_duration = self.whole.forms("case") == ["for"] and unit.is_of_time
        is_deadline = self.whole.forms("case") in (["in"], ["within"]) and unit.is_of_time
        is_deadline &= frame.aspect is Aspect.TELIC and frame.tense == vocabulary.PAST
        if (is_duration or is_deadline) and articles and not size and not node.first("predet"):
            size = Node(replace(node.word, text="1", category="NUMBER"))
        if size is None:
            return None
        number = numeral(size, frame, unit.size)
        fits = number.fits
        goes_on = frame.aspect is not Aspect.TELIC or frame.tense == vocabulary.UNDER_WAY
        is_accrued = unit.is_of_time and bool(node.first("nmod")) and self._is_threshold()
        if ((is_duration and goes_on) or is_accrued) and number.bound is None:  # two years, so one
            fits = meanings.entry("bounds", "at least")(Number(number.value * unit.size))
        elif is_deadline and number.bound is None:  # what is done in one hour is done in two
            fits = meanings.entry("bounds", "at most")(Number(number.value * unit.size))
        entry = meanings.entry("determiners", "a", self.anchor(Kind.INDEFINITE))

        def measures(it: Term) -> Term:
            return merge(
                vocabulary.noun(f"amount of {unit.dimension}")(it),
                fits(vocabulary.degree(unit.dimension)(it)),
                descriptions.modifiers(node, it, frame),
            )

        return Argument(self.binder(entry, measures))

    def _makeshift_unit(self) -> meanings.Unit | None:
        """In "the capacity is 300 people", people measure it, and it is not one of them."""
        if self.node.kind != "NOUNS" or not self.node.first("nummod"):
            return None
        for each in self.frame.tree.root.walk():
            subject = each.first("nsubj") if each.word == self.node.word else None
            is_single = subject and subject.kind == "NOUN" and not subject.first("conj")
            if is_single and each.first("cop") and not each.first("case"):
                return meanings.Unit(self.node.form, Fraction(1))
        return None

    def _pronoun(self) -> Argument | None:
        node, frame = self.node, self.frame
        if node.form.endswith(("self", "selves")) and (subject := frame.subject):
            return Argument(lambda scope: scope(subject))
        if node.form in ("each other", "one another"):
            relation = vocabulary.noun("each other")
            return Argument(lambda scope: frame.some(lambda it: merge(relation(it), scope(it))))
        if node.form in meanings.table("quantifying_pronouns"):
            return None
        if not (head := meanings.table("pronouns").get(node.form)):
            raise frame.refusal(node)
        if head in ("he", "she") and (bound := frame.bound):
            return Argument(lambda scope: scope(bound))
        is_plural = head == "they"
        anchor = self.anchor(Kind.PRONOUN, head, is_plural=is_plural, is_group=is_plural)
        entry = meanings.entry("groups" if is_plural else "determiners", "the", anchor)
        return Argument(self.binder(entry, lambda _: TRUE), is_group=is_plural)

    def _interrogative(self) -> Argument:
        node, frame = self.node, self.frame
        word = node.first("det") or node
        if word.form.startswith("how") and not frame.is_embedded:
            raise frame.refusal(word, "asks for an amount, which cannot be answered yet")
        if node.first("relcl") and node.kind == "WH_PRONOUN":  # a free relative: "what Bo bought"
            self.default = "every" if node.form.endswith("ever") else "the"
            return self._determined(self.restrictor)
        if word.form.endswith("ever"):
            raise frame.refusal(word)
        self.node = node.without("det")
        if frame.is_embedded:
            return self._determined(self.restrictor)
        asked = frame.notes.asked = frame.notes.asked or frame.variable("w")
        if whole := descriptions.partitive_whole(node):
            outer = nouns.argument(whole, frame)
            return Argument(
                lambda s: outer.bind(lambda g: implicating([MEMBER(asked, g)], s(asked)))
            )
        return Argument(lambda scope: implicating([self.restrictor(asked)], scope(asked)))

    def anchor(
        self,
        kind: Kind,
        head: str | None = None,
        *,
        is_plural: bool = False,
        is_group: bool = False,
    ) -> int:
        return self.frame.mention(self._mention(kind, head, is_plural, is_group))

    def _mention(self, kind: Kind, head: str | None, is_plural: bool, is_group: bool) -> Mention:
        node, frame = self.node, self.frame
        described = group_mentions.whole_of(node) or descriptions.partitive_whole(node) or node
        if group_mentions.is_complement(described):
            described = group_mentions.without_remainder(described)
        return Mention(
            kind,
            head or descriptions.head_noun(described, frame) or "thing",
            frame.tree.phrase(node.without("cc", "relcl", "acl")),
            node.position,
            end=node.words[-1].last,
            role=self.whole.role,
            clause=frame.clause,
            is_plural=is_plural,
            is_group=is_group,
            is_another=group_mentions.is_another(node, frame),
            descriptors=descriptions.descriptors(node),
            owner=self.owner,
            coordination=self.coordination,
            extent=group_mentions.extent_of(node, self.whole.role, frame),
        )


def _is_whole_relative(node: Node) -> bool:
    """Whether this is the "which" of "two of which", and has been found to mean a group."""
    return node.form in ("which", "whom") and node.word.tag == "NNS"


def _is_witnessed(determiner: str) -> bool:
    return determiner not in (*_DOWNWARD, "most", "minority") and not determiner.endswith("half")


def _varies(node: Node) -> bool:
    """Whether a definite depends on an indefinite, as "the leader of a country" does."""
    return any(each.forms("det") in (["a"], ["an"], ["any"]) for each in node.all("nmod", "poss"))


def _is_much(node: Node) -> bool:
    """Whether a phrase is like "a lot of time", which counts nothing."""
    whole = descriptions.partitive_whole(node)
    return is_a(node, "quantity_nouns") and whole is not None and whole.kind == "NOUN"
