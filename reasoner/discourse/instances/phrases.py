"""A sentence's noun phrases, the largest for each head, and their number."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from reasoner.discourse.instances.words import words
from reasoner.english.syntax import Node, Tree
from reasoner.english.words import wordnet
from reasoner.english.words.morphology import inflect, lemma, possible_tags

_ARGUMENTS = frozenset({"nsubj", "obj", "iobj", "obl", "nmod", "poss", "appos", "afterthought"})
_MODIFIERS = frozenset({"compound", "flat", "amod", "nummod", "det", "unmarked", "expl", "fixed"})
_HEADLESS_TAGS = frozenset({"CD", "DT", "JJ", "JJR", "JJS", "PDT", "RBS", "$"})
_CONJUNCTS = ("conj", "partner")
_OUTSIDE = ("case", "cc", "mark")
_OF_A_CLAUSE = ("nsubj", "csubj", "cop", "aux", "expl", "advcl", "obl", "parataxis", "ccomp")
_YEAR_OR_DECIMAL = re.compile(r"(1[6-9]|20)\d\d|\d*\.\d+")


@dataclass(frozen=True, eq=False)
class Phrase:
    """A noun phrase. A coordination and its first conjunct are two phrases with one head."""

    tree: Tree
    sentence: int
    node: Node
    """With all its dependents, even those that are no part of the phrase."""
    above: tuple[Node, ...]
    """Its ancestors, from the root down."""
    conjuncts: tuple[Phrase, ...] = ()

    @cached_property
    def own(self) -> Node:
        """The node with only what belongs to the phrase."""
        node = self.node.without(*_OUTSIDE)
        if node.first("cop"):
            node = node.without(*_OF_A_CLAUSE, "advmod")
        if self.conjuncts:
            return node
        first = min((each.position for each in node.all(*_CONJUNCTS)), default=None)
        later = [each for each in node.children if first is not None and each.position >= first]
        return node.without("preconj", *later)

    @cached_property
    def span(self) -> tuple[int, int]:
        """Offsets in its sentence."""
        inside, tokens = self.own.words, self.tree.tokens
        return tokens[inside[0].first].start, tokens[inside[-1].last].end

    @property
    def text(self) -> str:
        return self.tree.text[slice(*self.span)]

    @property
    def place(self) -> tuple[int, int]:
        return self.sentence, self.node.position

    @property
    def tag(self) -> str:
        return self.node.word.tag

    @cached_property
    def lemma(self) -> str:
        form = self.node.form
        if form == "people":
            return "person"
        if self.tag not in ("NNS", "NNPS"):
            return form
        # The dictionary lists "mechanics" as a noun of its own.
        listed = lemma(form, "NNS")
        return form[:-1] if listed == form and inflect(form[:-1], "NNS") == form else listed

    @cached_property
    def marker(self) -> str:
        """Its preposition, or that of the coordination that it is in."""
        cases = self.node.all("case") or self._chain[-1].all("case")
        return " ".join(word.form for case in cases for word in case.words)

    @property
    def role(self) -> str:
        """A conjunct has the role of its coordination."""
        return self._chain[-1].role

    @property
    def governor(self) -> Node | None:
        return (
            next(iter(self.above[-len(self._chain) :][:1]), None) if self.role != "root" else None
        )

    @cached_property
    def _chain(self) -> list[Node]:
        chain = [self.node]
        for parent in reversed(self.above):
            if chain[-1].role not in _CONJUNCTS:
                break
            chain.append(parent)
        return chain

    @cached_property
    def clause(self) -> Node:
        """The nearest predicate above it."""
        nodes = (self.node, *reversed(self.above))
        return next((each for each in nodes if _is_predicate(each)), self.tree.root)

    @cached_property
    def modifiers(self) -> frozenset[str]:
        """The words before its head, and "not" or "neither"."""
        before = (word for word in self.own.words if word.position < self.node.position)
        return frozenset(word.form for word in before)

    @property
    def is_name(self) -> bool:
        return self.tag == "NNP" or (self.tag == "NNPS" and not self.is_plural)

    @property
    def is_headless(self) -> bool:
        """Whether it leaves its noun unsaid, as "two" and "the largest" do."""
        return self.tag in _HEADLESS_TAGS - {"$"} or self.node.form in ("one", "ones", "others")

    @property
    def is_predicate(self) -> bool:
        return not self.marker and any(each.first("cop") for each in self._chain)

    @property
    def is_definite(self) -> bool:
        return bool(self.modifiers & {"the", "these", "those", "both"} or self.own.first("poss"))

    @property
    def is_counted(self) -> bool:
        return bool(self.own.first("nummod") or self.modifiers & {"several", "both", "few"})

    @cached_property
    def is_plural(self) -> bool:
        form, tag = self.node.form, self.tag
        if self.conjuncts or form in words("plural"):
            return True
        if form in words("singular"):
            return False
        if tag == "NNPS":  # "the Democrats", but not "Folgate Securities"
            parts = self.own.all("compound", "flat", "amod")
            is_name = any(each.word.text.istitle() for each in parts) and not self.is_definite
            if parts and wordnet.senses(f"{parts[-1].form} {form}", "n"):  # the United States
                return False
            return self.is_counted or not is_name or self._verb_is_plural
        if tag == "CD":
            return not _YEAR_OR_DECIMAL.fullmatch(form)
        is_ranked = form in {"other", *words("ordinals")} or self.modifiers & {"most", "least"}
        if tag in ("VBN", "JJ") and not is_ranked:
            return True  # the injured
        if tag.startswith(("JJ", "RB")):
            return self.is_counted or self._verb_is_plural or "the" not in self.modifiers
        return tag == "NNS"

    @property
    def _verb_is_plural(self) -> bool:
        if self.node.role != "nsubj":
            return False
        verb = self.above[-1].first("aux", "passive", "cop") or self.above[-1]
        return verb.word.tag == "VBP" or verb.form == "were"

    def contains(self, other: Phrase) -> bool:
        (start, end), (inner_start, inner_end) = self.span, other.span
        return self.sentence == other.sentence and start <= inner_start and inner_end <= end


def phrases(tree: Tree, sentence: int = 0) -> list[Phrase]:
    """List all noun phrases, with the appositives and predicates that are only evidence."""
    return [*_phrases(tree, sentence, _with_subject_restored(tree.root), ())]


def _with_subject_restored(root: Node) -> Node:
    """Mend "Among them were two children", where "two" is taken for the subject of "children"."""
    place, verb = root.first("obl"), root.first("cop")
    if not (place and verb and "among" in place.forms("case") and place.position < verb.position):
        return root
    if (stray := root.first("nsubj")) and stray.position < verb.position:
        return root
    subject = root.without(place, verb, stray).as_role("nsubj")
    if stray:
        subject = subject.adding(stray.as_role("nummod" if stray.word.tag == "CD" else "compound"))
    return place.adding(verb, subject).as_role("root")


def _phrases(tree: Tree, sentence: int, node: Node, above: tuple[Node, ...]) -> Iterator[Phrase]:
    below = [
        each for child in node.children for each in _phrases(tree, sentence, child, (*above, node))
    ]
    if _is_nominal(node, above):
        phrase = Phrase(tree, sentence, node, above)
        partners = [
            each
            for each in below
            if each.above[-1] is node and each.node.role in _CONJUNCTS
            if not _is_predicate(each.node)
        ]
        if partners:
            yield replace(phrase, conjuncts=(phrase, *(e for e in partners if not e.conjuncts)))
        yield phrase
    yield from below


def _is_nominal(node: Node, above: tuple[Node, ...]) -> bool:
    tag = node.word.tag
    if node.role in _CONJUNCTS and not _is_predicate(node):
        is_noun = tag.startswith(("NN", "PRP")) or tag in _HEADLESS_TAGS
        return is_noun and _is_nominal(above[-1], above[:-1])
    if node.role in _MODIFIERS:
        return False
    if tag.startswith("NN") or tag == "PRP":
        return True
    is_quantity = node.form in words("portions") or tag in _HEADLESS_TAGS - {"JJ"}
    if tag in ("JJ", "VBN") and "the" in node.forms("det"):
        return True
    if is_quantity and any("of" in each.forms("case") for each in node.all("nmod", "obl")):
        return True
    if node.first("cop"):
        return is_quantity or node.form in words("ordinals")
    is_word_for_a_noun = tag == "JJ" and (node.first("det") or "NN" in possible_tags(node.form))
    return node.role in _ARGUMENTS and bool(is_quantity or is_word_for_a_noun)


def _is_predicate(node: Node) -> bool:
    is_verb = node.word.tag.startswith("V") and node.role not in ("amod", "case", "compound")
    return is_verb or bool(node.first("cop"))
