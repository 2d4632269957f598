"""Clauses: subjects, coordination, subordination, negation and modals.

Each step takes the outermost operator off a node and composes the rest within its scope.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from reasoner.english import meanings, vocabulary
from reasoner.english.composition import (
    comparisons,
    complements,
    copulas,
    descriptions,
    ellipsis,
    events,
    nouns,
    prepositions,
)
from reasoner.english.composition.coordination import conjuncts, connective, join
from reasoner.english.composition.frame import (
    Frame,
    Property,
    UngrammaticalError,
    is_a,
    is_verb,
    lemma_of,
    merge,
    presupposing,
)
from reasoner.english.composition.gaps import restored
from reasoner.english.composition.omissions import omit, optional, without_gaps
from reasoner.english.composition.tense import is_finite, is_generic, tense_of
from reasoner.english.meanings import word_class
from reasoner.english.syntax import Node
from reasoner.logic.symbols import INTERVAL_RELATIONS
from reasoner.logic.terms import TRUE, Implies, Not, Or, Term

_SUBJECTS = ("nsubj", "csubj", "expl")
_AUXILIARIES = ("aux", "passive", "cop")


def clause(node: Node, frame: Frame, about: Property | None = None) -> Term:
    """Compose a clause. `about` says something more of its event."""
    node = without_gaps(restored(node).without("mark", "discourse", "cc"), _below(node, frame))
    for each in node.all("afterthought"):
        omit(each, frame, frame.refusal(each))
    node = node.without("afterthought")
    node = ellipsis.with_gaps_filled(node)
    if node.first("parataxis"):
        parts = [node.without("parataxis"), *node.all("parataxis")]
        first = clause(parts[0], frame)
        return merge(first, *(optional(n, frame, partial(clause, n, frame)) for n in parts[1:]))
    if condition := _condition(node, frame, fronted=True):
        return _conditional(condition, frame, lambda: clause(node.without(condition), frame, about))
    if any(_is_a_clause(each) for each in node.all("conj")):
        return _coordinated_clauses(node, frame)
    frame = frame.but(tense=tense_of(node, frame.tense), clause=node.position)
    if (expletive := node.first("expl")) and expletive.kind == "THERE":
        return _operators(node, frame, copulas.existential)
    for each in node.all("obl", "unmarked"):  # what opens a clause outscopes its subject
        if each.position < node.position and _is_operator(each, node) and node.first("nsubj"):
            setting = partial(prepositions.of_thing, each, frame=frame)
            return frame.context(setting, clause(node.without(each), frame.but(is_embedded=True)))
    node = complements.with_question_attached(copulas.with_cleft_marked(node))
    subject = node.first("nsubj")
    if subject is None:
        return predicate(node, None, frame, about)
    if len(node.all("nsubj")) > 1:
        raise frame.refusal(node.all("nsubj")[1])
    term = _with_subject(subject, node.without(subject), frame, about)
    if node.kind in ("VERB", "GET") or node.first("obj"):
        frame.notes.recall.predicate = (frame.tree, node.without(subject))
    return term


def _below(node: Node, frame: Frame) -> Frame:
    """The frame for a clause's adjuncts, which its negation or its subject may outscope."""
    heads = (node, *node.all("nsubj"))
    words = {each.form for head in heads for each in (head, *head.children)}
    is_denied = words & (word_class("negating") | word_class("seldom") | word_class("denying"))
    return frame.but(is_downward=True) if is_denied else frame


def _is_a_clause(conjunct: Node) -> bool:
    return conjunct.first(*_SUBJECTS) is not None


def _coordinated_clauses(node: Node, frame: Frame) -> Term:
    # A verb phrase stays with the subject before it, and so does a correlative after that subject.
    subject = node.first(*_SUBJECTS)
    clauses: list[Node] = []
    own = [n for n in node.all("preconj") if subject and n.position > subject.position]
    for conjunct in node.all("conj"):
        if _is_a_clause(conjunct):
            clauses.append(conjunct)
        elif clauses:
            clauses[-1] = clauses[-1].adding(conjunct)
        else:
            own.append(conjunct)
    if not any(each.role == "conj" for each in own):
        own = []
    elif own[0].form == "either" and "or" in clauses[0].forms("cc") and own[1].role == "preconj":
        del own[0]  # "Bo either both sang and danced, or he left"
    outer = node.without("conj", *own).adding(*clauses)
    first, *others = conjuncts(outer)
    return join(outer, [clause(each, frame) for each in (first.adding(*own), *others)], frame)


def _with_subject(subject: Node, node: Node, frame: Frame, about: Property | None) -> Term:
    if subject.word.tag == "NNP" and not subject.children and _agrees_with_plural(node):
        subject = replace(subject, word=replace(subject.word, tag="NNPS"))
    if _disagrees(subject, node):
        raise frame.refusal(subject, "does not agree with its verb", UngrammaticalError)
    default = "a"
    if _is_about_a_kind(subject, node, frame):
        default = "every" if descriptions.is_plural(subject) else "the"
    if "all" in (*node.forms("floating"), *subject.forms("floating")):
        every = replace(subject.word, text="all", category="PREDETERMINER")
        is_noun = subject.kind == "NOUNS" and not subject.first("conj", "predet")
        subject = subject.adding(Node(every, "predet")) if is_noun else subject
    if subject.forms("det") in (["a"], ["an"]) and _states_a_rule(node, frame):
        subject, default = subject.without("det"), "every"  # "A request is approved if ..."
    is_distributed = "each" in (*node.forms("floating"), *subject.forms("floating"))
    is_collective = not is_distributed and events.is_collective(node)
    if is_collective and subject.first("conj") and connective(subject) == "and":
        whole = nouns.as_group(subject, frame)
    else:
        whole = nouns.argument(subject, frame, default=default)
    inner = frame.but(is_downward=frame.is_downward or whole.is_negative)

    def scope(it: Term, rest: Node = node) -> Term:
        return predicate(rest, it, inner, about, owner=subject.position)

    if frame.inverts_scope and (other := node.first("obj")) and not node.first("conj"):
        placeholder = Node(replace(other.word, category="RELATIVE"), "obj")
        rest = node.without(other).adding(placeholder)
        return nouns.argument(other, frame).each(
            frame,
            lambda gap: whole.each(
                frame, lambda it: predicate(rest, it, inner.but(gap=gap), about)
            ),
        )
    if not whole.is_group or is_collective:
        return whole.bind(scope)
    if not is_distributed and (shared := events.shared_object(node, frame)):
        return whole.bind(lambda group: events.cumulative(node, group, shared, inner, about))
    return whole.each(frame, scope)


def _is_about_a_kind(subject: Node, node: Node, frame: Frame) -> bool:
    is_passing = is_a(node, "passing") or any(is_a(n, "occasional") for n in node.all("advmod"))
    is_open = not frame.is_downward and descriptions.is_bare(subject)
    return is_open and is_generic(node, frame.tense) and not is_passing


def _states_a_rule(node: Node, frame: Frame) -> bool:
    """Whether "a" in the subject means "any", as in "a whale is a mammal"."""
    if _condition(node, frame, fronted=False):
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
    return bool(is_defined or words & {"always", "never", "either"})


def _disagrees(subject: Node, node: Node) -> bool:
    """Whether two things that each have a determiner are the subject of a singular verb."""
    finite, others = node.first(*_AUXILIARIES) or node, subject.all("conj")
    are_two = bool(others) and all(each.forms("det") == ["the"] for each in (subject, *others))
    return are_two and connective(subject) == "and" and finite.word.tag == "VBZ"


def _agrees_with_plural(node: Node) -> bool:
    finite = node.first(*_AUXILIARIES) or node
    return finite.word.tag == "VBP" or finite.form in ("are", "were")


def predicate(
    node: Node, it: Term | None, frame: Frame, about: Property | None = None, owner: int = -1
) -> Term:
    """Say a clause's predicate of its subject."""
    node = without_gaps(node.without("floating", "cc"), _below(node, frame))
    frame = frame.but(tense=tense_of(node, frame.tense), subject=it, clause=node.position)
    if condition := _condition(node, frame, fronted=False):
        rest = node.without(condition)
        return _conditional(condition, frame, lambda: predicate(rest, it, frame, about, owner))
    if any(_stands_alone(each) for each in node.all("conj")):
        parts = conjuncts(node, _shares_auxiliaries)
        return join(node, [predicate(each, it, frame, about, owner) for each in parts], frame)
    for reason in node.all("obl"):
        # "Because of the rain, Bo did not come" denies the coming, not just the reason.
        is_fronted = reason.position < node.position and _below(node, frame).is_downward
        if is_fronted and prepositions.preposition_of(reason) in word_class("explaining"):
            said = predicate(node.without(reason), it, frame, about, owner)
            why = partial(prepositions.of_thing, reason, frame=frame)
            return merge(said, frame.context(why, said))
    for adverbial in node.all("advcl", "comment"):
        if linked := _linked(adverbial, node.without(adverbial), it, frame, about):
            return linked

    def core(rest: Node, inner: Frame) -> Term:
        if rest.first("conj"):
            parts = conjuncts(rest, _shares_auxiliaries)
            return join(rest, [predicate(each, it, inner, about, owner) for each in parts], frame)
        if is_verb(rest) and (copula := rest.first("cop")):  # "is red or changing"
            role = "passive" if rest.word.tag == "VBN" else "aux"
            rest = rest.without(copula).adding(copula.as_role(role))
        if not is_verb(rest):
            return copulas.predication(rest, it, inner, about)
        compared = comparisons.of_counts(rest, it, inner) or comparisons.of_amounts(rest, it, inner)
        said = compared or events.event(rest, it, inner, about, owner)
        if it and not frame.may_omit and (place := _location(rest)):
            return Or((said, prepositions.of_thing(place, it, inner)))
        return said

    return _operators(node, frame, core)


def _location(node: Node) -> Node | None:
    """Find the place in "is located in Leeds", which asks no more than "is in Leeds"."""
    rest = node.without("passive", "aux").children
    is_plain = node.first("passive") and len(rest) == 1 and rest[0].role == "obl"
    return rest[0] if is_plain and lemma_of(node) in ("locate", "situate") else None


def _stands_alone(conjunct: Node) -> bool:
    """Whether a conjunct is outside the first one's negation and modals."""
    is_negated = any(is_a(each, "negating") for each in conjunct.all("advmod"))
    return is_finite(conjunct) or is_negated or "but" in conjunct.forms("cc")


def _shares_auxiliaries(child: Node, conjunct: Node) -> bool:
    if is_finite(conjunct) or conjunct.first(*_AUXILIARIES):
        return False
    if child.role == "passive":
        return conjunct.word.tag in ("VBN", "VBG")
    if child.role == "case":
        return not conjunct.first("case") and conjunct.kind in ("NOUN", "NOUNS", "NAME")
    return child.role in ("aux", "cop")


def _operators(node: Node, frame: Frame, core: Callable[[Node, Frame], Term]) -> Term:
    """Apply the negations, modals and sentence adverbs, from left to right."""
    operators = [each for each in node.children if _is_operator(each, node)]
    if not operators:
        return core(node, frame)
    operator = operators[0]
    is_modal = operator.kind == "MODAL"
    if is_modal and operators[1:] and is_a(operators[1], "negating"):
        operator = operator if is_a(operator, "over_negation") else operators[1]

    def rest(**changes: object) -> Term:
        return _operators(node.without(operator), frame.but(**changes), core)

    if operator.role == "obl":
        setting = partial(prepositions.of_thing, operator, frame=frame)
        return frame.context(setting, rest(is_embedded=True))
    if is_a(operator, "negating"):
        denied = Not(rest(is_downward=True))
        return merge(denied, events.implied_by_denial(node.without(operator), frame))
    if is_a(operator, "seldom"):
        often = vocabulary.modality("often" if operator.form in ("seldom", "rarely") else "much")
        return Not(frame.context(often, rest(is_downward=True)))
    if is_a(operator, "exclusive"):
        return presupposing(rest(), frame.context(vocabulary.modality("only"), rest()))
    if operator.form in ("almost", "nearly") and is_verb(node) and not node.first("passive"):
        almost = frame.context(vocabulary.modality("almost"), rest(is_embedded=True))
        return merge(almost, Not(rest(is_downward=True)))
    word = lemma_of(operator)
    tense = None if operator.kind == "MODAL" and not node.all("aux")[1:] else frame.tense
    return frame.context(vocabulary.modality(word), rest(tense=tense, is_embedded=True))


def _is_operator(child: Node, node: Node) -> bool:
    if child.kind == "MODAL" and child.role == "aux":
        is_future = child.form in ("will", "wo", "'ll")
        return not is_future or not is_verb(node)
    if child.role == "obl":
        word, is_fronted = prepositions.preposition_of(child), child.position < node.position
        is_frame = (
            word == "in"
            and is_a(child, "frames")
            and (is_fronted or bool(child.first("poss", "nmod")))
        )
        return is_frame or word in word_class("attributing") or (word == "without" and is_fronted)
    if child.role != "advmod" or child.kind == "SO" or child.all("conj"):
        return False
    if is_a(child, "exclusive") or is_a(child, "hedging"):
        copula = node.first("cop")
        return is_verb(node) or not copula or child.position < node.words[-1].first
    return is_a(child, "negating") or is_a(child, "seldom")


def _marker(node: Node) -> str:
    adverbs = [each.form for each in node.all("advmod") if each.form in ("only", "even")]
    mark = node.first("mark")
    if mark is None:
        return ""
    is_marked = bool(adverbs) and node.children[0].position < mark.position and mark.form == "if"
    return f"{adverbs[0]} if" if is_marked else mark.form


def _condition(node: Node, frame: Frame, *, fronted: bool) -> Node | None:
    for each in node.all("advcl"):
        word = _marker(each)
        is_rule = word == "when" and is_generic(node, tense_of(node, frame.tense))
        is_condition = word in word_class("conditional") or word in _CONDITIONALS or is_rule
        if is_condition and (each.position < node.position or not fronted):
            return each
    return None


_CONDITIONALS = ("unless", "only if", "if and only if", "even if", "whether or not", "whether")


def _conditional(condition: Node, frame: Frame, consequent: Callable[[], Term]) -> Term:
    word, mark = _marker(condition), condition.all("mark")[0]
    condition = condition.without(
        *(n for n in condition.all("advmod") if n.position < mark.position)
    )
    inner = frame.but(is_downward=True)
    if _is_a_clause(condition):
        antecedent = clause(condition, inner)
    else:
        antecedent = predicate(condition.without("mark"), frame.subject, inner)
    then = consequent()
    match word:
        case "unless":
            return Implies(Not(antecedent), then)
        case "only if":
            return Implies(then, antecedent)
        case "if and only if":
            return merge(Implies(antecedent, then), Implies(then, antecedent))
        case "even if" | "whether or not" | "whether":
            return then
    return Implies(antecedent, then)


def _linked(
    adverbial: Node, main: Node, it: Term | None, frame: Frame, about: Property | None
) -> Term | None:
    """Join a clause to one that is said to be true, in time or otherwise."""
    word, mark = _marker(adverbial), adverbial.first("mark")
    temporal = meanings.table("temporal").get(word)
    is_factual = word in word_class("factual") or (not mark and adverbial.role == "advcl")
    if adverbial.role == "comment":
        remark = frame.some(lambda fact: clause(adverbial, frame.but(gap=fact)))
        return merge(predicate(main, it, frame, about), remark)
    if not temporal and not is_factual:
        return None
    before_mark = [n for n in adverbial.children if mark and n.position < mark.position]
    adverbial = adverbial.without("mark", *before_mark)
    if not mark:  # a participle: "Bo left, singing"
        is_done = adverbial.word.tag == "VBN" and frame.tense != vocabulary.FUTURE
        aside = _subordinate(adverbial, it, frame.but(tense=vocabulary.PAST) if is_done else frame)
        return merge(predicate(main, it, frame, about), aside)
    if not temporal:
        link = prepositions.refined(vocabulary.preposition(word), word, before_mark, frame)
        first, second = predicate(main, it, frame, about), _subordinate(adverbial, it, frame)
        linked = frame.context(lambda p: frame.context(lambda q: link(p, q), second), first)
        return merge(first, second, linked)
    link = prepositions.refined(INTERVAL_RELATIONS[temporal], word, before_mark, frame)

    def main_clause(other: Term) -> Term:
        def timed(event: Term) -> Term:
            return merge(about(event) if about else TRUE, link(event, other))

        return predicate(main, it, frame, timed)

    is_forestalled = word == "before" and is_a(main, "forestalling")
    if is_forestalled or frame.tense not in (vocabulary.PAST, vocabulary.UNDER_WAY):
        # "Bo locks up before he leaves" does not say that he ever does.
        held = _subordinate(adverbial, it, frame.but(is_embedded=True))
        return frame.context(main_clause, held)
    if events.has_one_event(adverbial, frame):
        return _subordinate(adverbial, it, frame, main_clause)
    happened = _subordinate(adverbial, it, frame)
    return merge(happened, frame.context(main_clause, happened))


def _subordinate(node: Node, it: Term | None, frame: Frame, about: Property | None = None) -> Term:
    if _is_a_clause(node):
        return clause(node, frame, about)
    return predicate(as_passive(node), it, frame, about)


def as_passive(node: Node) -> Node:
    """Give a bare past participle the auxiliary that it lacks."""
    if node.word.tag != "VBN" or node.first(*_AUXILIARIES):
        return node
    auxiliary = replace(node.word, text="be", category="BE BASE", tag="VB")
    return node.adding(Node(auxiliary, "passive"))


def noun_clause(node: Node, it: Term, frame: Frame) -> Term:
    """Compose a participle, infinitive or "that" clause that modifies a noun."""
    if mark := node.first("mark"):
        inner = frame.but(tense=None, is_embedded=True)
        if _is_a_clause(node):
            content = clause(node, inner)
        else:
            content = frame.some(lambda someone: predicate(node.without("mark"), someone, inner))
        link = (
            vocabulary.CONTENT if mark.form in ("that", "to") else vocabulary.preposition(mark.form)
        )
        return frame.context(lambda place: link(it, place), content)
    is_timeless = node.word.tag == "VBN" and frame.tense != vocabulary.PAST and frame.is_downward
    return predicate(as_passive(node), it, frame.but(tense=None) if is_timeless else frame)
