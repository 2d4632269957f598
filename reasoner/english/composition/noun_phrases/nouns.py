"""Noun phrases: their coordinations, and the asides that project out of them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from reasoner.english.composition.coordination import conjuncts, connective, join
from reasoner.english.composition.frame import Frame, Property, implicating, merge, presupposing
from reasoner.english.composition.nodes import is_a, preposition_of
from reasoner.english.composition.noun_phrases import (
    appositions,
    descriptions,
    determiners,
    focus,
    group_mentions,
    partitives,
)
from reasoner.english.composition.noun_phrases.arguments import Argument
from reasoner.english.composition.noun_phrases.names import name_of
from reasoner.english.mentions import Kind, Mention
from reasoner.english.syntax import Node
from reasoner.logic.symbols import MEMBER
from reasoner.logic.terms import Equals, Implies, Or, Term

_FOCUSING = ("negating", "exclusive", "empty")
_EXCEPTING = ("except", "except for", "but", "apart from", "other than")


def argument(
    node: Node,
    frame: Frame,
    *,
    default: str = "a",
    owner: int | None = None,
    coordination: int | None = None,
) -> Argument:
    """Compose a noun phrase. `default` is the determiner of a bare noun.

    `owner` and `coordination` are what only the surrounding phrase knows about its mention.
    """
    node = appositions.sorted_out(focus.with_bounds_in_place(node), frame)
    name = name_of(node, frame)
    if name:
        name = name._replace(rest=appositions.with_places(name.rest, frame))
    rest = (name.rest if name else node).without("case", "floating")
    if rest.first("conj") and not descriptions.is_one_thing(rest):
        return _coordinated(node, frame, default)
    for operator in rest.all("advmod"):
        if operator.kind != "BOUND" and any(is_a(operator, name) for name in _FOCUSING):
            return focus.focused(operator, node.without(operator), frame, default)
    for child in rest.all("nmod"):
        if preposition_of(child) in _EXCEPTING:
            counted = partitives.all_but(child, rest.without(child), node.role, frame)
            return counted or focus.excepting(child, node.without(child), frame)
    asides = descriptions.asides(rest, frame) + (rest.all("compound") if name else [])
    core = rest.without(*asides)
    phrase = determiners.Phrase(core, node, frame, default, owner, coordination)
    plain = phrase.named(name) if name else phrase.quantified()
    if not asides:
        return plain

    def bind(scope: Property) -> Term:
        def with_asides(it: Term) -> Term:
            said = (
                descriptions.aside(each, it, plain.is_group, frame, is_full=_is_full(each, core))
                for each in asides
            )
            return implicating(said, scope(it))

        return plain.bind(with_asides)

    if plain.is_witnessed:
        return replace(plain, bind=bind)
    # "Every server, including Atlas" says that Atlas is a server.
    examples = [each for each in asides if descriptions.is_inclusion(each)]
    if examples != asides:
        raise frame.refusal(next(each for each in asides if each not in examples))
    if core.form == "most" and descriptions.partitive_whole(core):  # they are among the most
        listed = [argument(each, frame) for each in examples]
        whole = argument(descriptions.partitive_whole(core) or core, frame)

        def with_examples(scope: Property) -> Term:
            inside = (n.each(frame, lambda x: whole.bind(lambda g: MEMBER(x, g))) for n in listed)
            return merge(plain.bind(scope), *inside, *(n.each(frame, scope) for n in listed))

        return replace(plain, bind=with_examples)
    said = [argument(each, frame).each(frame, phrase.restrictor) for each in examples]
    return replace(plain, bind=lambda scope: implicating(said, plain.bind(scope)))


def _is_full(aside: Node, group: Node) -> bool:
    """Whether an apposition lists all of a group: "the two ports, Arlen and Voss"."""
    is_list = aside.role == "appos" and connective(aside) == "and"
    size = group_mentions.size_of(group)
    if size is None:
        return is_list and group_mentions.is_complement(group)
    return is_list and size == len(aside.all("conj")) + 1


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
    alike = partitives.like_the_others(_conjuncts(node), frame) if word == "and" else []
    return Argument(
        lambda scope: implicating(alike, join(node, [n.each(frame, scope) for n in parts], frame)),
        is_witnessed=word == "and" and all(part.is_witnessed for part in parts),
        is_negative=word == "nor" or all(part.is_negative for part in parts),
    )
