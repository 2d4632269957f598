"""Noun phrases as generalised quantifiers."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from reasoner.english import meanings, vocabulary
from reasoner.english.composition import descriptions, prepositions
from reasoner.english.composition.coordination import conjuncts, connective, join
from reasoner.english.composition.frame import (
    Frame,
    Property,
    implicating,
    is_a,
    lemma_of,
    merge,
    presupposing,
)
from reasoner.english.composition.names import Name, name_of
from reasoner.english.composition.numerals import numeral
from reasoner.english.lexicon import lexicon
from reasoner.english.mentions import Kind, Mention
from reasoner.english.syntax import Node
from reasoner.logic.symbols import MEMBER
from reasoner.logic.terms import TRUE, Constant, Equals, Implies, Not, Or, Term
from reasoner.logic.types import NUMBER

_DEFINITE = ("the", "this", "that", "these", "those")
_DOWNWARD = ("no", "none", "neither", "few", "very few", "every", "each", "all", "any", "only")
_FOCUSING = ("negating", "exclusive", "empty")
_ALMOST = {"every": "most", "all": "most", "no": "few"}
_NEGATIVE = ("no", "none", "neither", "few", "very few", "only")


@dataclass(frozen=True)
class Argument:
    bind: Callable[[Property], Term]
    """Takes scope: from what is said of its referent to the whole."""
    is_group: bool = False
    """Whether the referent is a group, rather than each thing in turn."""
    is_counted: bool = False
    is_witnessed: bool = True
    """Whether it guarantees something of which its scope holds, as "no" and "every" do not."""
    is_negative: bool = False

    def each(self, frame: Frame, scope: Property) -> Term:
        return self.bind(lambda it: frame.each(it, scope) if self.is_group else scope(it))

    def any(self, frame: Frame, scope: Property) -> Term:
        """As `each`, but under a negation a plural is denied of all its members."""
        if self.is_group and frame.is_downward:
            return self.bind(lambda group: frame.one_of(group, scope))
        return self.each(frame, scope)


def argument(node: Node, frame: Frame, *, default: str = "a", **marks: int | None) -> Argument:
    """Compose a noun phrase. `default` is the determiner of a bare noun.

    `marks` are what only the surrounding phrase knows about its mention: `owner`, `coordination`.
    """
    node = _with_bounds_in_place(node)
    name = name_of(node, frame)
    rest = (name.rest if name else node).without("case", "floating")
    if rest.first("conj") and not descriptions.is_one_thing(rest):
        return _coordinated(node, frame, default)
    for operator in rest.all("advmod"):
        if operator.kind != "BOUND" and any(is_a(operator, name) for name in _FOCUSING):
            return _focused(operator, node.without(operator), frame, default)
    for child in rest.all("nmod"):
        if prepositions.preposition_of(child) in (
            "except",
            "except for",
            "but",
            "apart from",
            "other than",
        ):
            return _excepting(child, node.without(child), frame)
    asides = descriptions.asides(rest, frame)
    core = rest.without(*asides)
    phrase = _Phrase(core, node, frame, default, marks)
    plain = phrase.named(name) if name else phrase.quantified()
    if not asides:
        return plain

    def bind(scope: Property) -> Term:
        def with_asides(it: Term) -> Term:
            said = (descriptions.aside(each, it, plain.is_group, frame) for each in asides)
            return implicating(said, scope(it)) if plain.is_witnessed else scope(it)

        return plain.bind(with_asides)

    if plain.is_witnessed:
        return replace(plain, bind=bind)
    # "Every server, including Atlas" says that Atlas is a server.
    examples = [each for each in asides if descriptions.is_inclusion(each)]
    if examples != asides:
        raise frame.refusal(next(each for each in asides if each not in examples))
    said = [argument(each, frame).each(frame, phrase.restrictor) for each in examples]
    return replace(plain, bind=lambda scope: implicating(said, plain.bind(scope)))


def _varies(node: Node) -> bool:
    """Whether a definite depends on an indefinite, as "the leader of a country" does."""
    return any(each.forms("det") in (["a"], ["an"], ["any"]) for each in node.all("nmod", "poss"))


def _with_bounds_in_place(node: Node) -> Node:
    """Move "at most" from the noun to its numeral, and read "almost every" as "most"."""
    size, determiner = node.first("nummod"), node.first("predet", "det")
    for adverb in node.all("advmod"):
        if adverb.position > node.position:
            continue
        if adverb.form in ("almost", "nearly", "virtually", "practically") and not size:
            pronoun = meanings.table("quantifying_pronouns").get(node.form, "").split()
            if weaker := _ALMOST.get(determiner.form if determiner else next(iter(pronoun), "")):
                word = replace(adverb.word, text=weaker, category="DETERMINER")
                return node.without(adverb, determiner).adding(Node(word, "predet"))
        if "BOUND" in lexicon().closed.get(adverb.form, ()):
            bound = replace(adverb, word=replace(adverb.word, category="BOUND"))
            if size:
                return node.without(adverb, size).adding(size.adding(bound))
            if node.kind == "NUMBER" and adverb.kind != "BOUND":
                return node.without(adverb).adding(bound)
    return node


def as_group(node: Node, frame: Frame) -> Argument:
    """Compose "Ann and Bo" as one group, for what they do together."""
    parts = [argument(each, frame, coordination=node.position) for each in _conjuncts(node)]

    def gather(members: list[Callable[[Term], Term]], scope: Property) -> Term:
        if len(members) < len(parts):
            part = parts[len(members)]

            def extended(it: Term) -> Term:
                test = (lambda x: MEMBER(x, it)) if part.is_group else (lambda x: Equals(x, it))
                return gather([*members, test], scope)

            return part.bind(extended)
        words = frame.tree.phrase(node.without("case"))
        mention = Mention(Kind.DEFINITE, words, words, node.position, is_plural=True, is_group=True)
        group, x = frame.variable("g", anchor=frame.mention(mention)), frame.variable("x")
        definition = Implies(
            frame.box(x), Equals(MEMBER(x, group), Or((*(m(x) for m in members),)))
        )
        return presupposing(frame.box(group, definition), scope(group))

    return Argument(lambda scope: gather([], scope), is_group=True)


def _conjuncts(node: Node) -> list[Node]:
    def shares(child: Node, conjunct: Node) -> bool:
        is_bare = conjunct.kind in ("NOUN", "NOUNS") and not conjunct.first("det", "poss", "nummod")
        fits = conjunct.kind == "NOUN" or child.form not in ("a", "an", "every", "each")
        return is_bare and fits and child.role in ("det", "poss", "predet")

    return conjuncts(node, shares)


def _coordinated(node: Node, frame: Frame, default: str) -> Argument:
    word = connective(node)
    together = node.position if word == "and" else None
    parts = [argument(n, frame, default=default, coordination=together) for n in _conjuncts(node)]
    universal = node.forms("det") in (["every"], ["each"], ["all"], ["no"]) or default == "every"
    if word == "or" and universal and not any(each.first("det") for each in node.all("conj")):
        # "No cats or dogs" is no cats and no dogs.
        return replace(parts[0], bind=lambda s: merge(*(part.each(frame, s) for part in parts)))
    return Argument(
        lambda scope: join(node, [part.each(frame, scope) for part in parts], frame),
        is_witnessed=word == "and" and all(part.is_witnessed for part in parts),
        is_negative=word == "nor" or all(part.is_negative for part in parts),
    )


def _excepting(exception: Node, node: Node, frame: Frame) -> Argument:
    """Compose "every server except Atlas": all the others, and not Atlas."""
    words = [
        *node.forms("predet", "det"),
        meanings.table("quantifying_pronouns").get(node.form, node.form),
    ]
    word = words[0].split()[0]
    is_definite = exception.kind in ("NAME", "PRONOUN") or exception.forms("det") == ["the"]
    if (
        word not in ("every", "each", "all", "no", "none")
        or not is_definite
        or node.kind == "QUANTITY"
    ):
        raise frame.refusal(exception.all("case")[0], "makes an exception that is not understood")
    whole, is_negative = argument(node, frame), word in ("no", "none")
    left_out = as_group(exception, frame) if exception.first("conj") else argument(exception, frame)

    def bind(scope: Property) -> Term:
        def besides(it: Term) -> Term:
            def is_excepted(x: Term) -> Term:
                return MEMBER(x, it) if left_out.is_group else Equals(x, it)

            def opposite(x: Term) -> Term:
                return scope(x) if is_negative else Not(scope(x))

            if is_negative:
                others = whole.each(frame, lambda x: merge(Not(is_excepted(x)), scope(x)))
            else:
                others = whole.each(frame, lambda x: Or((is_excepted(x), scope(x))))
            return merge(others, frame.each(it, opposite) if left_out.is_group else opposite(it))

        return left_out.bind(besides)

    return Argument(bind, is_witnessed=False, is_negative=True)


def _focused(operator: Node, node: Node, frame: Frame, default: str) -> Argument:
    """Compose "not every server", "only Bo", "even Bo"."""
    is_bare = node.kind in ("NOUN", "NOUNS") and not node.first("det", "poss", "conj")
    if is_a(operator, "exclusive") and is_bare:
        return argument(node, frame, default="only")
    inner = argument(node, frame, default=default)
    if is_a(operator, "negating"):
        return Argument(lambda scope: Not(inner.each(frame, scope)), False, False, False, True)
    if is_a(operator, "empty"):
        return inner
    whole = as_group(node, frame) if node.first("conj") else inner

    def nothing_else(scope: Property) -> Term:
        def exhausted(it: Term) -> Term:
            other = frame.variable("x")
            same = MEMBER(other, it) if whole.is_group else Equals(other, it)
            holds = frame.each(it, scope) if whole.is_group else scope(it)
            return presupposing(holds, Implies(merge(frame.box(other), scope(other)), same))

        return whole.bind(exhausted)

    return Argument(nothing_else, is_witnessed=False, is_negative=True)


@dataclass
class _Phrase:
    """A noun phrase that is no coordination, without its asides."""

    node: Node
    whole: Node
    frame: Frame
    default: str
    marks: dict[str, int | None]

    def named(self, name: Name) -> Argument:
        self._anchor(Kind.NAME, name.text, words=name.text, title=name.title)
        constant = Constant(name.text)
        is_office = name.title in meanings.word_class("offices")
        office = [vocabulary.noun(name.title)(constant)] if name.title and is_office else []
        said = descriptions.of_name(self.node, constant, self.frame)
        return Argument(lambda scope: implicating(office, merge(said, scope(constant))))

    def quantified(self) -> Argument:
        node, frame = self.node, self.frame
        if node.kind == "RELATIVE":
            if (gap := frame.gap) is None:
                raise frame.refusal(node)
            return Argument(lambda scope: scope(gap))
        if node.kind.startswith("WH_") or any(n.kind == "WH_DETERMINER" for n in node.children):
            return self._interrogative()
        is_pronoun = node.kind in ("PRONOUN", "POSSESSIVE_PRONOUN", "IT") and not node.children
        if is_pronoun and (pronoun := self._pronoun()):
            return pronoun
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
        is_monotone = self._determiner() not in (*_DOWNWARD, "most", "half") and not is_bounded
        is_downward = self.frame.is_downward or not is_monotone
        return descriptions.description(self.node, it, self.frame.but(is_downward=is_downward))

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
        elif is_a(node, "quantity_nouns") and descriptions.partitive_whole(node):
            words = [{"majority": "most", "lot": "many"}.get(lemma_of(node), "several")]
        elif node.kind == "PRONOUN":
            words = ["all" if node.form == "those" and node.children else "the"]
        elif node.first("poss"):
            words.append("the")
        if words[:2] == ["a", "few"]:
            return "a few"
        words = [word for word in words if word not in ("such", "quite")]
        if words[:1] == ["any"]:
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
        is_plural = descriptions.is_plural(node)
        is_specific = bool({*node.forms("det")} & {*_DEFINITE}) or bool(node.first("poss"))
        described = descriptions.partitive_whole(node) or node
        is_narrowed = described is node and bool(node.first("poss", "relcl", "nmod", "acl"))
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
        kind = Kind.DEFINITE if word == "the" else Kind.INDEFINITE
        anchor = self._anchor(kind, is_plural=is_plural, is_group=section == "groups")
        entry = meanings.entry(section, word, anchor)
        if "both" in (*node.forms("det", "predet"), node.form):
            two = frame.abstract(lambda n: Equals(n, descriptions.TWO), "n", NUMBER)
            entry = meanings.entry("counting", "definite", anchor)(two)
        return Argument(
            self._binder(entry, restrictor),
            is_group=section == "groups",
            is_counted=section == "groups" and word != "the",
            is_witnessed=word not in _DOWNWARD and word not in ("most", "half", "either"),
            is_negative=word in _NEGATIVE,
        )

    def _counted(self, size: Node, is_definite: bool, restrictor: Property) -> Argument:
        number = numeral(size, self.frame)
        if number.value.denominator != 1:
            raise self.frame.refusal(size, "cannot count things")
        if number.value == 1 and number.bound in (None, "at least"):
            single = self._anchor(Kind.DEFINITE if is_definite else Kind.INDEFINITE)
            entry = meanings.entry("determiners", "the" if is_definite else "a", single)
            return Argument(self._binder(entry, restrictor))
        how = "definite" if is_definite else "group" if number.introduces_a_group else "total"
        kind = Kind.DEFINITE if is_definite else Kind.INDEFINITE
        anchor = self._anchor(kind, is_plural=True, is_group=True) if how != "total" else None
        entry = meanings.entry("counting", how, anchor)(number.fits)
        is_group = how != "total"
        return Argument(self._binder(entry, restrictor), is_group, True, is_group, not is_group)

    def _binder(self, determiner: Term, restrictor: Property) -> Callable[[Property], Term]:
        quantifier = determiner(self.frame.abstract(restrictor))
        return lambda scope: quantifier(self.frame.abstract(scope))

    def _possessed(self, owner: Node) -> Argument:
        possessor, frame = argument(owner, self.frame.but(clause=-1)), self.frame
        self.marks = {**self.marks, "owner": owner.position}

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
        if is_a(self.node, "kind_nouns") or descriptions.is_bare(whole):
            self.whole = self.whole.without(whole).adding(whole)
            return self._determined(
                lambda it: merge(
                    descriptions.description(whole.without("case"), it, frame),
                    descriptions.modifiers(extras, it, frame),
                )
            )
        outer = as_group(whole, frame) if whole.first("conj") else argument(whole, frame)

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
        unit, size = meanings.unit(lemma_of(node)), node.first("nummod")
        if (
            not unit
            or not size
            or node.first("poss")
            or node.forms("det") not in ([], ["a"], ["an"])
        ):
            return None
        fits = numeral(size, frame, unit.size).fits
        entry = meanings.entry("determiners", "a", self._anchor(Kind.INDEFINITE))

        def measures(it: Term) -> Term:
            return merge(
                vocabulary.noun(f"amount of {unit.dimension}")(it),
                fits(vocabulary.degree(unit.dimension)(it)),
                descriptions.modifiers(node, it, frame),
            )

        return Argument(self._binder(entry, measures))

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
        is_plural = head == "they"
        anchor = self._anchor(Kind.PRONOUN, head, is_plural=is_plural, is_group=is_plural)
        entry = meanings.entry("groups" if is_plural else "determiners", "the", anchor)
        return Argument(self._binder(entry, lambda _: TRUE), is_group=is_plural)

    def _interrogative(self) -> Argument:
        node, frame = self.node, self.frame
        word = node.first("det") or node
        if word.form.startswith("how") and not frame.is_embedded:
            raise frame.refusal(word, "asks for an amount, which cannot be answered yet")
        if node.first("relcl") and node.kind == "WH_PRONOUN":  # a free relative: "what Bo bought"
            self.node, self.default = node, "every" if node.form.endswith("ever") else "the"
            return self._determined(self.restrictor)
        if word.form.endswith("ever"):
            raise frame.refusal(word)
        self.node = node.without("det")
        if frame.is_embedded:
            return self._determined(self.restrictor)
        asked = frame.notes.asked = frame.notes.asked or frame.variable("w")
        if whole := descriptions.partitive_whole(node):
            outer = argument(whole, frame)
            return Argument(
                lambda s: outer.bind(lambda g: implicating([MEMBER(asked, g)], s(asked)))
            )
        return Argument(lambda scope: implicating([self.restrictor(asked)], scope(asked)))

    def _anchor(self, kind: Kind, head: str | None = None, **details: object) -> int:
        node, frame = self.node, self.frame
        described = descriptions.partitive_whole(node) or node
        fields = {
            "words": frame.tree.phrase(node.without("cc", "relcl", "acl")),
            "end": node.words[-1].last,
            "role": self.whole.role,
            "clause": frame.clause,
            "descriptors": descriptions.descriptors(node),
        }
        head = head or descriptions.head_noun(described, frame) or "thing"
        mention = Mention(kind, head, "", node.position)
        return frame.mention(replace(mention, **(fields | self.marks | details)))  # type: ignore[arg-type]
