"""Words that work on a whole noun phrase: "only", "not", "almost", "except"."""

from __future__ import annotations

from dataclasses import replace

from reasoner.english import meanings
from reasoner.english.composition.frame import Frame, Property, merge, presupposing
from reasoner.english.composition.nodes import is_a
from reasoner.english.composition.noun_phrases import nouns
from reasoner.english.composition.noun_phrases.arguments import Argument
from reasoner.english.parsing.lexicon import lexicon
from reasoner.english.syntax import Node
from reasoner.logic.symbols import MEMBER
from reasoner.logic.terms import Equals, Implies, Not, Or, Term

_ALMOST = {"every": "most", "all": "most", "no": "few", "none": "few", "half": "many"}


def focused(operator: Node, node: Node, frame: Frame, default: str) -> Argument:
    """Compose "not every server", "only Bo", "even Bo"."""
    is_bare = node.kind in ("NOUN", "NOUNS") and not node.first("det", "poss", "conj")
    if is_a(operator, "exclusive") and is_bare:
        return nouns.argument(node, frame, default="only")
    inner = nouns.argument(node, frame, default=default)
    if is_a(operator, "negating"):
        return Argument(
            lambda scope: Not(inner.each(frame, scope)), is_witnessed=False, is_negative=True
        )
    if is_a(operator, "empty"):
        return inner
    whole = nouns.as_group(node, frame) if node.first("conj") else inner

    def nothing_else(scope: Property) -> Term:
        def exhausted(it: Term) -> Term:
            other = frame.variable("x")
            same = MEMBER(other, it) if whole.is_group else Equals(other, it)
            holds = frame.each(it, scope) if whole.is_group else scope(it)
            return presupposing(holds, Implies(merge(frame.box(other), scope(other)), same))

        return whole.bind(exhausted)

    return Argument(nothing_else, is_witnessed=False, is_negative=True)


def excepting(exception: Node, node: Node, frame: Frame) -> Argument:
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
        or (node.kind == "QUANTITY" and not node.first("nmod"))
    ):
        raise frame.refusal(exception.all("case")[0], "makes an exception that is not understood")
    whole, is_negative = nouns.argument(node, frame), word in ("no", "none")
    left_out = (
        nouns.as_group(exception, frame)
        if exception.first("conj")
        else nouns.argument(exception, frame)
    )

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


def with_bounds_in_place(node: Node) -> Node:
    """Move "at most" from the noun to its numeral, and read "almost every" as "most"."""
    size, determiner = node.first("nummod"), node.first("predet", "det")
    for adverb in node.all("advmod"):
        if adverb.position > node.position:
            continue
        if adverb.form in ("almost", "nearly", "virtually", "practically") and not size:
            pronoun = meanings.table("quantifying_pronouns").get(node.form, "").split()
            if weaker := _ALMOST.get(
                determiner.form if determiner else next(iter(pronoun), node.form)
            ):
                word = replace(adverb.word, text=weaker, category="DETERMINER")
                return node.without(adverb, determiner).adding(Node(word, "predet"))
        if "BOUND" in lexicon().closed.get(adverb.form, ()):
            bound = replace(adverb, word=replace(adverb.word, category="BOUND"))
            if size:
                return node.without(adverb, size).adding(size.adding(bound))
            if node.kind == "NUMBER" and adverb.kind != "BOUND":
                return node.without(adverb).adding(bound)
    return node
