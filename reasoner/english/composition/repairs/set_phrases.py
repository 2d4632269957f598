"""Corrections to a tree that put a set's parts, examples and exceptions with that set."""

from __future__ import annotations

from dataclasses import replace

from reasoner.english import dates, meanings
from reasoner.english.composition.nodes import is_a, is_verb, lemma_of
from reasoner.english.composition.noun_phrases.descriptions import (
    is_bare,
    is_inclusion,
    is_plural,
    partitive_whole,
)
from reasoner.english.composition.noun_phrases.group_mentions import is_complement, size_of
from reasoner.english.meanings import table
from reasoner.english.syntax import Node, Tree
from reasoner.english.words import animacy, wordnet

_UNIVERSAL = ("all", "every", "each", "no", "none")
_OPEN_ENDED = {"more": "at least", "fewer": "at most", "less": "at most"}


def with_sets_in_place(node: Node, tree: Tree) -> Node:
    """Correct one node, whose dependents have been corrected already."""
    node = _with_members_included(_without_total(_with_bound_in_front(node)), tree)
    node = _with_list_apposed(_with_last_name_whole(_with_list_whole(node)), tree)
    node = _with_asides_on_the_part(_with_exception(node), tree)
    node = _with_fronted_whole(_with_partitive_relative(node, tree))
    return _with_trailing_members(_with_list_after_colon(node, tree), tree)


def _with_bound_in_front(node: Node) -> Node:
    """Read "ten or more of them" and "ten homes or more" as "at least ten"."""
    size = node if node.kind == "NUMBER" else node.first("nummod")
    for other in node.all("conj")[:1] if size and not size.first("advmod") else ():
        if size and other.form in _OPEN_ENDED and other.forms("cc") == ["or"]:
            rest = other.without("cc").children
            if any(each.forms("case") != ["of"] for each in rest):
                continue
            word = replace(other.word, text=_OPEN_ENDED[other.form], category="BOUND")
            bound, node = Node(word, "advmod"), node.without(other).adding(*rest)
            if node.kind == "NUMBER":
                return node.adding(bound)
            return node.without(size).adding(size.adding(bound))
    return node


def _without_total(node: Node) -> Node:
    """Read "a total of twelve homes" as "twelve homes"."""
    counted = node.first("nmod")
    if node.form != "total" or node.forms("det") != ["a"] or node.first("amod", "compound", "cop"):
        return node
    if not counted or counted.forms("case") != ["of"]:
        return node
    if counted.kind != "NUMBER" and not counted.first("nummod"):
        return node
    rest = node.without("det", counted).children
    return counted.without("case").adding(*rest).as_role(node.role)


def _with_members_included(node: Node, tree: Tree) -> Node:
    """Read "the other three, which include Vega" as "including Vega". Tours may include Rome."""
    for clause in node.all("relcl"):
        names = clause.first("obj")
        is_plain = [each.role for each in clause.children] == ["nsubj", "obj"]
        if not is_plain or not names or names.kind != "NAME" or lemma_of(clause) != "include":
            continue
        are_people = is_plural(node) and animacy.must_be_person(lemma_of(node))
        is_set = are_people or (is_complement(node) and (size_of(node) or 0) > 1)
        if is_set and tree.is_set_off(clause) and clause.children[0].kind == "RELATIVE":
            first = clause.words[0].first
            word = replace(clause.word, first=first, text="including", category="PREPOSITION")
            return node.without(clause).adding(names.adding(Node(word, "case")).as_role("nmod"))
    return node


def _with_last_name_whole(node: Node) -> Node:
    """In "Eastgate and Ferris Point", "Point" does not rename Eastgate."""
    if node.kind != "NAME" or not (others := node.all("conj")):
        return node
    last = others[-1]
    for tail in node.all("appos"):
        if last.kind == tail.kind == "NAME" and tail.word.first == last.words[-1].last + 1:
            whole = last.adding(tail.without("flat").as_role("flat"), *tail.all("flat"))
            return node.without(last, tail).adding(whole)
    return node


def _with_list_whole(node: Node) -> Node:
    """In "the other two, Eastgate and Dunmore,", Eastgate alone is not the two."""
    first, others = node.first("appos"), node.all("conj")
    if not first or not others or first.first("conj") or first.position > others[0].position:
        return node
    are_named = all(each.kind == "NAME" for each in (first, *others))
    if not are_named or size_of(node.without("conj", "appos")) != 1 + len(others):
        return node
    return node.without(first, "conj").adding(first.adding(*others))


def _with_list_apposed(node: Node, tree: Tree) -> Node:
    """In "two plants, Eastgate and Dunmore,", the names list the two and do not add to them."""
    others = node.all("conj")
    if not others or others[0].first("cc") or not tree.is_set_off(others[0]):
        return node
    listed = [each for other in others for each in (other, *other.all("conj"))]
    if any(is_plural(each) or each.first("nummod") for each in listed) or is_verb(node):
        return node
    are_named = all(each.kind == "NAME" for each in listed)
    size = size_of(node.without("conj"))
    is_list = size == len(listed) if size else are_named and is_complement(node) and listed[1:]
    if not is_list or not (are_named or _is_closed_off(listed[-1], tree)):
        return node
    return node.without("conj").adding(others[0].adding(*others[1:]).as_role("appos"))


def _is_closed_off(node: Node, tree: Tree) -> bool:
    return [each.text for each in tree.tokens[node.words[-1].last + 1 :][:1]] == [","]


def _with_exception(node: Node) -> Node:
    """In "all but two" and "every pump but Vega", "but" is a preposition."""
    words = table("quantifying_pronouns").get(node.form, node.form).split()[:1]
    is_universal = any(word in _UNIVERSAL for word in (*words, *node.forms("predet", "det")))
    for other in node.all("conj")[:1] if is_universal and not node.first("cop") else ():
        is_definite = other.kind in ("NOUN", "NOUNS") and other.forms("det") == ["the"]
        is_definite = is_definite or bool(other.first("poss")) or other.form in table("pronouns")
        is_exception = other.kind in ("NAME", "NUMBER") or other.first("nummod") or is_definite
        if other.forms("cc") == ["but"] and is_exception and not other.first("advmod", "cop"):
            case = other.all("cc")[0].as_role("case")
            return node.without(other).adding(other.without("cc").adding(case).as_role("nmod"))
    return node


def _with_asides_on_the_part(node: Node, tree: Tree) -> Node:
    """In "three of the five plants, including Dunmore,", Dunmore is one of the three."""
    whole = partitive_whole(node)
    if whole is None and node.kind == "SUPERLATIVE":
        whole = next((each for each in node.all("nmod") if each.forms("case") == ["of"]), None)
    if whole is None or not is_plural(whole):
        return node
    size = 1 if node.kind == "SUPERLATIVE" else size_of(node)
    whole = _with_list_of(whole, size, tree)
    raised = []
    for aside in whole.children:
        length = sum(each.role == "conj" for each in aside.walk()) + 1
        if is_inclusion(aside) and tree.is_set_off(aside) and not is_a(node, "denying"):
            is_some = node.form in ("some", "several", "many", "a few", "most")
            raised += [aside] * (length < size if size else is_some)
        elif aside.role == "appos" and length == size != size_of(whole) and not is_plural(aside):
            raised.append(aside)
        elif aside.role == "nmod" and node.form in _UNIVERSAL:
            raised += [aside] * any(is_a(each, "excepting") for each in aside.all("case"))
    if not raised:
        return node
    old = next(each for each in node.children if each.word == whole.word)
    return node.without(old).adding(whole.without(*raised), *raised)


def _with_list_of(whole: Node, size: int | None, tree: Tree) -> Node:
    """Find the list in "two of the plants, Eastgate and Dunmore,"."""
    others = whole.all("conj")
    listed = [each for other in others for each in (other, *other.all("conj"))]
    if not listed or len(listed) != size or others[0].first("cc"):
        return whole
    if not tree.is_set_off(others[0]) or any(each.kind != "NAME" for each in listed):
        return whole
    return whole.without("conj").adding(others[0].adding(*others[1:]).as_role("appos"))


def _with_fronted_whole(node: Node) -> Node:
    """Read "of the twelve patients, eight recovered" as "eight of the twelve patients"."""
    parts = [each for each in node.all("nsubj", "obj") if _lacks_its_whole(each)]
    for whole in node.all("obl") if parts else ():
        is_fronted = whole is node.children[0] and not whole.first("conj")
        is_set = is_plural(whole) or whole.kind == "NUMBER" or whole.form in ("those", "these")
        if is_fronted and is_set and whole.forms("case") in (["of"], ["out of"], ["among"]):
            case, after = whole.all("case")[0], node.children[1]
            of = replace(case, word=replace(case.word, text="of"))
            inside = whole.without(case).adding(of).as_role("nmod")
            is_participle = after.role == "advcl" and after.word.tag in ("VBN", "VBD")
            if is_participle and after.word.first == whole.word.last + 1:  # "of the pumps tested"
                word = replace(after.word, category="VERB PARTICIPLE", tag="VBN")
                node, inside = node.without(after), inside.adding(Node(word, "acl", after.children))
            return node.without(parts[0], whole).adding(parts[0].adding(inside))
    return node


def _lacks_its_whole(node: Node) -> bool:
    return node.kind in ("NUMBER", "QUANTITY") and not partitive_whole(node)


def with_among_them(root: Node, tree: Tree) -> Node:
    """In "five firms bid, among them Acme", Acme is one of the five, wherever it was attached."""
    for them in root.walk():
        if them.form != "them" or them.forms("case") != ["among"] or not tree.is_set_off(them):
            continue
        following = (each for each in root.walk() if each.words[0].first == them.word.last + 1)
        names = next(following, None)
        if not names or names is root or is_verb(names) or names.first("case", "cop", "cc"):
            continue
        if names.role == "nsubj" or not (group := _group_before(them, root)):
            continue
        others = [each for each in them.all("conj") if each is not names]
        examples = names.adding(_marker(them), *others).as_role("nmod")
        return _with_moved(root, (them, names), group, examples)
    return root


def _group_before(them: Node, root: Node) -> Node | None:
    """The nearest plural that is counted, or else the nearest. "Two hours" is none."""
    wholes = [partitive_whole(each) for each in root.walk() if size_of(each) != 1]
    groups = [
        each
        for each in root.walk()
        if each.position < them.position and each.role not in ("nummod", "compound", "poss")
        if each.kind == "NOUNS"
        or size_of(each)
        or (each.kind == "QUANTITY" and partitive_whole(each))
        if each not in wholes and size_of(each) != 1 and not meanings.unit(lemma_of(each))
    ]
    return max(groups, key=lambda n: (bool(size_of(n)), not is_bare(n), n.position), default=None)


def _with_moved(node: Node, old: tuple[Node, ...], host: Node, new: Node) -> Node:
    kept = (_with_moved(each, old, host, new) for each in node.without(*old).children)
    rebuilt = replace(node, children=tuple(kept))
    return rebuilt.adding(new) if node is host else rebuilt


def _marker(them: Node) -> Node:
    return Node(replace(them.all("case")[0].word, last=them.word.last, text="among them"), "case")


def _with_partitive_relative(node: Node, tree: Tree) -> Node:
    """Give "two of which sank" to the nearest plural, and let "which" be that whole group."""
    hosts = [node] if not is_verb(node) else node.all("nsubj", "obj")[::-1]
    host = next((n for n in hosts if n.kind == "NOUNS" and not is_bare(n)), None)
    if host is None or not node.children:
        return node
    rest, clause = _without_partitive_relative(node)
    if clause is None or not tree.is_set_off(clause):
        return node
    part = clause.children[0]
    which = part.all("nmod")[0]
    group = replace(which, word=replace(which.word, tag="NNS", position=host.position))
    clause = clause.without(part).adding(part.without(which).adding(group))
    if host is node:
        return rest.adding(clause)
    return rest.without(host).adding(host.adding(clause)) if host in rest.children else node


def _without_partitive_relative(node: Node) -> tuple[Node, Node | None]:
    if not node.children:
        return node, None
    last = node.children[-1]
    whole = partitive_whole(last.children[0]) if last.role == "relcl" and last.children else None
    if whole and whole.kind == "RELATIVE":
        return (node, None) if is_plural(whole) else (node.without(last), last)
    if last.role not in ("nmod", "obl", "obj", "unmarked") or is_plural(last):
        return node, None
    inner, clause = _without_partitive_relative(last)
    return node.without(last).adding(inner), clause


def _with_list_after_colon(node: Node, tree: Tree) -> Node:
    """In "three students won prizes: Ann, Bo and Cy", the list is of the three."""
    if not node.children or not is_verb(node) or node.first("ccomp", "xcomp", "conj", "advcl"):
        return node
    last = node.children[-1]
    listed = last if last.role == "afterthought" else next(iter(last.all("appos")), None)
    if not listed or tree.tokens[listed.words[0].first - 1].text != ":" or size_of(last):
        return node
    length = sum(each.role == "conj" for each in listed.walk()) + 1
    counted = [each for each in node.all("nsubj", "obj") if size_of(each) == length > 1]
    if len(counted) != 1:
        return node
    rest = [] if listed is last else [last.without(listed)]
    return node.without(*counted, last).adding(counted[0].adding(listed.as_role("appos")), *rest)


def _with_trailing_members(node: Node, tree: Tree) -> Node:
    """Give a clause's one plural what ends "three firms bid, including Acme"."""
    plurals = [each for each in node.all("nsubj", "obj") if is_plural(each) or size_of(each)]
    plurals = [each for each in plurals if size_of(each) != 1 and not each.first("conj")]
    is_clause = is_verb(node) or (node.first("cop") and node.kind in ("ADJECTIVE", "NOUN"))
    if len(plurals) != 1 or not is_clause or node.first("ccomp", "xcomp", "conj"):
        return node
    if any(each.position > node.position for each in node.all("advcl")):
        return node
    [group], last = plurals, node.children[-1]
    if last is group or is_plural(last):
        return node
    if last.forms("case") == ["including"]:
        rest, examples = [], last.as_role("nmod")
    elif last.children and is_inclusion(last.children[-1]):
        rest, examples = [last.without(last.children[-1])], last.children[-1]
        if not _cannot_be_in(examples, last, group):
            return node
    else:
        return node
    if not tree.is_set_off(examples) or (examples.kind != "NAME" and not _is_one(examples)):
        return node
    host = _with_asides_on_the_part(group.adding(examples), tree)
    return node.without(group, last).adding(host, *rest)


def _is_one(node: Node) -> bool:
    return node.kind == "NUMBER" or (node.kind == "NOUN" and node.first("det") is not None)


def _cannot_be_in(examples: Node, host: Node, group: Node) -> bool:
    """Whether names are surely of the plural, and not of the singular just before them."""
    if examples.kind != "NAME" or dates.period(examples.word.text):
        return False
    if dates.period(host.word.text) or host.kind == "NUMBER":
        return True
    if host.kind == "NAME":
        kind = lemma_of(partitive_whole(group) or group)
        return animacy.must_be_person(kind) and animacy.can_name_a_person(examples.word.text)
    if host.forms("case") in (["in"], ["at"]) and size_of(group):  # "six pumps in the hall"
        kinds = [each.category for each in wordnet.senses(lemma_of(host), "n")[:1]]
        if kinds == ["noun.artifact"]:
            return True
    has_parts = ("group", "location", "artifact", "communication", "possession")
    usual = wordnet.senses(lemma_of(host), "n")[:1]
    return all(each.category.removeprefix("noun.") not in has_parts for each in usual)
