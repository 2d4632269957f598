"""How a subject binds its predicate: as a rule, one by one, or as a group."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from reasoner.english.composition.coordination import conjuncts, connective
from reasoner.english.composition.fillers import placeholder
from reasoner.english.composition.frame import Frame, Property, UngrammaticalError, merge
from reasoner.english.composition.nodes import is_a, is_negated, is_none
from reasoner.english.composition.noun_phrases import descriptions, identities, nouns
from reasoner.english.composition.predicates import clauses, plurals, subordination
from reasoner.english.composition.readings import guessing
from reasoner.english.composition.time.tense import is_generic, is_progressive
from reasoner.english.syntax import Node
from reasoner.english.vocabulary import PAST, PRESENT, UNDER_WAY
from reasoner.english.words.morphology import possible_tags
from reasoner.logic.symbols import MEMBER
from reasoner.logic.terms import Not, Or, Term


def bound_by(subject: Node, node: Node, frame: Frame, about: Property | None) -> Term:
    if _lists_examples(subject, node):
        kind = partial(descriptions.description, subject, frame=frame)
        return nouns.argument(node.all("obj")[0], frame).each(frame, kind)
    plain = _bound(subject, node, frame, about)
    if not frame.is_affirmed or frame.is_embedded:
        return plain
    if past := _as_past(node, frame):
        claim = f'"{node.word.text}" speaks of the past'
        return guessing(frame, {claim: _bound(subject, past, frame.but(tense=PAST), about)}, plain)
    if every := _as_all(subject, node, frame):
        claim = f'"{frame.tree.phrase(subject)}" means all of them'
        return guessing(frame, {claim: _bound(every, node, frame, about)}, plain)
    is_universal = subject.forms("det", "predet") in (["every"], ["each"], ["all"])
    is_qualified = subject.first("conj", "advmod", "nummod") or any(
        is_a(each, "excepting") or descriptions.is_inclusion(each) for each in subject.walk()
    )
    if is_universal and not is_qualified and _is_episode(node, frame):
        some = frame.some(lambda it: descriptions.description(subject, it, frame))
        return guessing(
            frame, {f'"{frame.tree.phrase(subject)}" speaks of at least one': some}, plain
        )
    return plain


def _as_past(node: Node, frame: Frame) -> Node | None:
    """The other reading of "repairs cost €900", whose verb is spelt alike in both tenses."""
    is_plain = node.word.category == "VERB FINITE" and node.word.tag in ("VB", "VBP")
    is_alone = node.position == frame.tree.root.position and not node.first("advcl", "conj")
    if not (is_plain and is_alone and "VBD" in possible_tags(node.form)) or frame.is_consequent:
        return None
    is_habit = any(is_a(each, "repeating") for each in node.all("advmod"))
    return None if is_habit else replace(node, word=replace(node.word, tag="VBD"))


def _lists_examples(subject: Node, node: Node) -> bool:
    """Whether a clause is like "past winners include Ann and Bo", who are then past winners."""
    direct = node.first("obj")
    is_plain = node.form in ("include", "included") and len(node.children) == 1
    is_kind = descriptions.is_plural(subject) and descriptions.is_bare(subject)
    are_named = direct and all(each.kind == "NAME" for each in (direct, *direct.all("conj")))
    return bool(is_plain and is_kind and are_named and not subject.first("conj"))


def _is_episode(node: Node, frame: Frame) -> bool:
    """Whether a clause reports what went on. A rule, unlike a report, may have no cases."""
    is_under_way = frame.tense == PRESENT and is_progressive(node)
    return (frame.tense in (PAST, UNDER_WAY) or is_under_way) and not node.first("advcl")


def _as_all(subject: Node, node: Node, frame: Frame) -> Node | None:
    """The universal reading of "nurses who worked were paid" and "someone is either ..."."""
    is_rule = is_generic(node, frame.tense)
    if subject.form in ("someone", "somebody", "something") and not subject.children:
        is_choice = is_rule and node.first("cop") and "either" in node.forms("preconj")
        universal = subject.form.replace("some", "every")
        return replace(subject, word=replace(subject.word, text=universal)) if is_choice else None
    narrowing = subject.first("relcl", *(("amod", "acl") if is_negated(node) else ()))
    if is_rule or not narrowing or frame.tree.is_set_off(narrowing) or subject.first("conj"):
        return None
    is_open = descriptions.is_bare(subject) and descriptions.is_plural(subject)
    every = Node(replace(subject.word, text="all", category="DETERMINER"), "det")
    return subject.adding(every) if is_open else None


def _bound(subject: Node, node: Node, frame: Frame, about: Property | None) -> Term:
    if subject.word.tag == "NNP" and not subject.children and _agrees_with_plural(node):
        subject = replace(subject, word=replace(subject.word, tag="NNPS"))
    if _disagrees(subject, node):
        raise frame.refusal(subject, "does not agree with its verb", UngrammaticalError)
    default = "a"
    if _is_about_a_kind(subject, node, frame):
        default = "every" if descriptions.is_plural(subject) else "the"
    if "all" in (*node.forms("floating"), *subject.forms("floating")):
        every = replace(subject.word, text="all", category="PREDETERMINER")
        is_noun = subject.word.tag in ("NNS", "NNPS") and not subject.first("conj", "predet")
        subject = subject.adding(Node(every, "predet")) if is_noun else subject
    if subject.forms("det") in (["a"], ["an"]) and _states_a_rule(subject, node, frame):
        subject, default = subject.without("det"), "every"  # "A request is approved if ..."
    is_distributed = "each" in (*node.forms("floating"), *subject.forms("floating"))
    is_collective = not is_distributed and plurals.is_collective(node)
    if is_collective and subject.first("conj") and connective(subject) == "and":
        whole = nouns.as_group(subject, frame)
    else:
        whole = nouns.argument(subject, frame, default=default)
    inner = frame.but(is_downward=frame.is_downward or whole.is_negative)

    def scope(it: Term, rest: Node = node) -> Term:
        condition = subordination.condition_in(rest, inner, fronted=False)
        if condition and is_none(subject):
            # "No one enters unless ..." says of each that they do not, unless ...
            said = partial(clauses.predicate, rest.without(condition), it, about=about)
            own = inner.but(subject=it)
            return Not(subordination.conditional(condition, own, lambda f: Not(said(f))))
        return clauses.predicate(rest, it, inner, about, owner=subject.position)

    is_joint = frame.is_source and not is_distributed and plurals.is_joint(subject, node, frame)
    is_inverted = frame.inverts_scope or (is_joint and whole.is_group)
    if is_inverted and (other := node.first("obj")) and not node.first("conj"):
        rest = node.without(other).adding(placeholder(other))
        return nouns.argument(other, frame).each(
            frame,
            lambda gap: whole.each(
                frame, lambda it: clauses.predicate(rest, it, inner.but(gap=gap), about)
            ),
        )
    if whole.is_group and is_collective and not frame.is_source and node.first("obj"):
        # Asked whether they signed two leases, it is enough that each of them did.
        each = nouns.argument(subject, frame, default=default).each(frame, scope)
        between = whole.bind(lambda group: plurals.between_them(node, group, inner))
        return Or((whole.bind(scope), each, between))
    if (
        whole.is_group
        and node.first("cop")
        and node.first("conj")
        and node.kind in ("NAME", "NOUNS")
        and not node.first("case")
    ):
        return whole.bind(partial(_listed, node, frame=frame))
    if not whole.is_group or is_collective:
        return whole.bind(scope)
    if not frame.is_source and (own := plurals.with_own_object(subject, node)):
        # Asked whether they paid their fees, it is enough that each paid his or her own.
        apart = nouns.argument(subject, frame, default=default).each(
            frame, lambda it: clauses.predicate(own, it, inner.but(gap=it), about)
        )
        return Or((whole.each(frame, scope), apart))
    if not is_distributed and (shared := plurals.shared_object(node, frame)):
        return whole.bind(lambda group: plurals.cumulative(node, group, shared, inner, about))
    return whole.each(frame, scope)


def _listed(node: Node, group: Term, frame: Frame) -> Term:
    """Read "the winners are Ann and Bo", which does not say that each winner is both."""
    if node.first("advmod", "aux", "advcl", "obl", "case"):
        raise frame.refusal(node)
    parts = conjuncts(node.without("cop"))
    each = frame.each(group, lambda it: Or((*(identities.identity(n, it, frame) for n in parts),)))
    names = filter(None, (descriptions.constant_for(part, frame) for part in parts))
    return merge(each, *(MEMBER(name, group) for name in names if connective(node) == "and"))


def _is_about_a_kind(subject: Node, node: Node, frame: Frame) -> bool:
    is_duty = node.form == "required" and bool(node.first("xcomp"))
    is_passing = (is_a(node, "passing") and not is_duty) or any(
        is_a(n, "occasional") for n in node.all("advmod")
    )
    is_open = not frame.is_downward and descriptions.is_bare(subject)
    is_news = _reports_a_stance(node) and not subject.first("relcl") and not frame.is_consequent
    return is_open and is_generic(node, frame.tense) and not is_passing and not is_news


def _reports_a_stance(node: Node) -> bool:
    """Tell "residents oppose the plan", which some do, from "cats fear dogs"."""
    is_ruled = any(each.kind == "MODAL" for each in node.all("aux")) or node.first("passive")
    is_habit = any(is_a(each, "repeating") or each.form == "never" for each in node.all("advmod"))
    is_conditional = any(map(_is_condition, node.all("advcl"))) or node.first("stipulation")
    if is_habit or is_conditional or (is_ruled and not is_a(node, "moods")):
        return False
    if is_a(node, "avowing") and node.first("ccomp", "xcomp"):
        return True
    matters = node.all("obj") or node.all("obl")
    is_particular = node.first("ccomp", "xcomp") or any(map(_is_particular, matters))
    is_demand = is_a(node, "demanding") and bool(matters)
    return is_demand or bool(is_particular and (is_a(node, "stances") or is_a(node, "moods")))


def _is_condition(clause: Node) -> bool:
    return any(is_a(n, "conditional") or is_a(n, "occasioning") for n in clause.all("mark"))


def _is_particular(phrase: Node) -> bool:
    """Whether it is one thing for all of them, as "their teachers" is not."""
    is_owned = any(each.kind != "PRONOUN" and each.form != "their" for each in phrase.all("poss"))
    is_definite = not {"the", "this", "that", "these", "those"}.isdisjoint(phrase.forms("det"))
    return (
        is_definite or is_owned or phrase.kind in ("NAME", "PRONOUN") or bool(phrase.first("acl"))
    )


def _states_a_rule(subject: Node, node: Node, frame: Frame) -> bool:
    """Whether "a" in the subject means "any", as in "a whale is a mammal"."""
    if subordination.condition_in(node, frame, fronted=False):
        return True
    if (
        not is_generic(node, frame.tense)
        or frame.is_downward
        or frame.is_asked
        or frame.is_embedded
    ):
        return False
    is_defined = node.first("cop") and node.kind == "NOUN" and node.forms("det") in (["a"], ["an"])
    words = {*node.forms("advmod", "preconj")}
    is_narrowed = (
        subject.first("relcl")
        and not is_a(node, "passing")
        and not frame.tree.is_set_off(subject.all("relcl")[0])
    )
    return bool(is_defined or is_narrowed or words & {"always", "never", "either"})


def _disagrees(subject: Node, node: Node) -> bool:
    """Whether two things that each have a determiner are the subject of a singular verb."""
    finite, others = node.first(*clauses.AUXILIARIES) or node, subject.all("conj")
    are_two = bool(others) and all(each.forms("det") == ["the"] for each in (subject, *others))
    return are_two and connective(subject) == "and" and finite.word.tag == "VBZ"


def _agrees_with_plural(node: Node) -> bool:
    finite = node.first(*clauses.AUXILIARIES) or node
    return finite.word.tag == "VBP" or finite.form in ("are", "were")
