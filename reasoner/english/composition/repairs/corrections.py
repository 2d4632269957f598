"""Small corrections to a tree, where English leaves no doubt but the grammar allows both."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise

from reasoner.english.composition.nodes import can_have_two_objects, is_a, is_negated, lemma_of
from reasoner.english.composition.noun_phrases.descriptions import (
    is_inclusion,
    is_plural,
    partitive_whole,
)
from reasoner.english.composition.predicates.ellipsis import is_elliptical
from reasoner.english.composition.prepositions import is_exclusive
from reasoner.english.composition.repairs.date_attachment import with_date_on_its_verb
from reasoner.english.composition.repairs.idle_phrases import without_idle_phrases
from reasoner.english.composition.repairs.offences import with_offence_on_its_verb
from reasoner.english.composition.repairs.owners import with_owner_apart
from reasoner.english.composition.repairs.particles import with_particle, with_path
from reasoner.english.composition.repairs.periods import (
    with_activity_as_noun,
    with_ending_as_clause,
)
from reasoner.english.composition.repairs.provisos import with_proviso_marked
from reasoner.english.composition.repairs.regrouping import regrouped, with_exclusion_placed
from reasoner.english.composition.repairs.remnants import (
    with_places_together,
    with_remnant_apart,
    with_second_complement_apart,
)
from reasoner.english.composition.repairs.reports import with_report_continued
from reasoner.english.composition.repairs.set_phrases import with_among_them, with_sets_in_place
from reasoner.english.composition.repairs.stipulations import with_stipulations_marked
from reasoner.english.composition.repairs.time_phrases import with_plain_times
from reasoner.english.composition.repairs.topics import with_topic_whole
from reasoner.english.composition.repairs.verb_forms import with_perfect, with_unmarked_past
from reasoner.english.meanings import table
from reasoner.english.parsing.lexicon import lexicon
from reasoner.english.parsing.preferences import frame_cost, takes_object_and_infinitive
from reasoner.english.syntax import Node, Tree
from reasoner.english.words import animacy
from reasoner.english.words.gazetteer import is_listed
from reasoner.english.words.morphology import possible_tags

_CONCESSIVE = ("although", "though", "even though", "whereas", "while", "because", "since")
_COUNTING = ("each", "both", "either", "neither", "several", "many", "few")
_WITHIN_A_NOUN_PHRASE = ("nmod", "acl", "obl", "relcl")


def repaired(tree: Tree) -> Node:
    """Apply each correction to each node, from the leaves up."""
    steps: tuple[Callable[[Node], Node], ...] = (
        with_perfect,
        with_unmarked_past,
        _with_object_repeated,
        _with_complex_preposition,
        _with_so_as_degree,
        _under_its_copula,
        partial(without_idle_phrases, tree=tree),
        with_owner_apart,
        with_remnant_apart,
        with_places_together,
        with_second_complement_apart,
        with_particle,
        with_path,
        _with_callings_apart,
        _with_modifiers_joined,
        _with_negative_prefix_apart,
        _with_despite,
        _without_anywhere,
        _with_firm_in_one_piece,
        _with_title_as_object,
        _with_recipient,
        with_proviso_marked,
        with_stipulations_marked,
        _with_only_outside,
        _with_only_on_its_phrase,
        _with_unmarked_plural,
        _with_staff_as_plural,
        partial(regrouped, tree=tree),
        _with_both_floating,
        _with_standard_on_its_adjective,
        _with_controlled_clause,
        partial(with_report_continued, tree=tree),
        _under_its_report,
        partial(_with_clauses_raised, tree=tree),
        _with_examples,
        _with_price_on_its_verb,
        _with_goods_joined,
        with_offence_on_its_verb,
        partial(with_sets_in_place, tree=tree),
        _with_range_ends_apart,
        _with_name_on_its_bearer,
        with_activity_as_noun,
        with_ending_as_clause,
        with_topic_whole,
        with_plain_times,
        with_date_on_its_verb,
    )

    def repair(node: Node) -> Node:
        node = replace(node, children=tuple(map(repair, node.children)))
        for step in steps:
            node = step(node)
        return node

    return repair(with_exclusion_placed(_with_nor_as_not(with_among_them(tree.root, tree))))


def _with_nor_as_not(root: Node) -> Node:
    """A sentence such as "Nor did she leave" has nothing to join, but still denies."""
    if root.forms("cc") != ["nor"]:
        return root
    word = replace(root.all("cc")[0].word, text="not", category="NOT", tag="RB")
    return root.without("cc").adding(Node(word, "advmod"))


def _with_firm_in_one_piece(node: Node) -> Node:
    """In "joined Acme Ltd", there are not two objects."""
    for name, form in pairwise(node.all("iobj", "obj")):
        is_adjacent = name.words[-1].last + 1 == form.word.first
        if is_adjacent and name.kind == form.kind == "NAME" and is_listed(form.form, "legal_forms"):
            whole = name.adding(Node(form.word, "flat"), *form.children)
            return node.without(name, form).adding(whole.as_role("obj"))
    return node


def _with_name_on_its_bearer(node: Node) -> Node:
    """In "the driver of the lorry, Ken Shaw", it is not the lorry that is Ken Shaw."""
    for thing in node.all("nmod") if node.kind == "NOUN" else ():
        name = thing.first("appos")
        if not name or name.kind != "NAME" or thing.kind != "NOUN" or node.first("appos"):
            continue
        words = [each.text for each in name.words if each.kind == "NAME"]
        if not words[1:] or animacy.can_be_person(kind := lemma_of(thing)):
            continue
        has_names = (
            is_listed(kind, "kinds", "named_kinds", "works", "settlements") or kind == "firm"
        )
        is_personal = animacy.surely_names_a_person(" ".join(words)) or (
            animacy.can_be_surname(words[-1].lower()) and not has_names
        )
        if is_personal and animacy.can_be_person(lemma_of(node)):
            return node.without(thing).adding(thing.without(name), name)
    return node


def _with_object_repeated(node: Node) -> Node:
    """Read "before and after the storm" as "before the storm and after the storm"."""
    first = node.first("case")
    if not first or not (second := first.first("sharing")):
        return node
    outside = [each for each in node.children if each.position <= first.position]
    again = node.without(*outside).adding(*second.all("cc"), second.without("cc").as_role("case"))
    return node.without(first).adding(first.without(second), again.as_role("conj"))


def _with_complex_preposition(node: Node) -> Node:
    """In "on top of the box" there is no top, but one preposition."""
    first, noun = node.first("case"), node.first("nmod")
    last = noun and noun.first("case")
    if not (first and noun and last) or last.position - first.position != 2:
        return node
    if meaning := lexicon().complex_prepositions.get(f"{first.form} {node.form} {last.form}"):
        case = Node(replace(first.word, last=last.word.last, text=meaning), "case")
        others = node.without(first, noun).children
        return noun.without(last).adding(case, *others).as_role(node.role)
    return node


def _with_both_floating(node: Node) -> Node:
    """In "they both left", "both" starts no coordination."""
    if node.forms("preconj") == ["both"] and not node.first("conj"):
        return node.without("preconj").adding(node.all("preconj")[0].as_role("floating"))
    return node


def _with_standard_on_its_adjective(node: Node) -> Node:
    """A taller man than Bo is a man who is taller than Bo."""
    standards = [each for each in node.all("nmod", "obl") if each.forms("case") == ["than"]]
    for adjective in node.all("amod"):
        if (
            standards
            and adjective.kind == "COMPARATIVE"
            and adjective.form not in ("more", "less", "fewer")
        ):
            compared = adjective.adding(standards[0].as_role("obl"))
            return node.without(adjective, standards[0]).adding(compared)
    return node


def _with_so_as_degree(node: Node) -> Node:
    """In "the print is so small", "so" opens no clause."""
    copula, marks = node.first("outer"), node.all("mark")
    if not copula or not marks or node.kind != "ADJECTIVE" or node.first("cop"):
        return node
    so = marks[-1]
    if so.form != "so" or so.position + 1 != node.position:
        return node
    degree = Node(replace(so.word, category="ADVERB", tag="RB"), "advmod")
    return node.without(copula, so).adding(copula.as_role("cop"), degree)


def _under_its_copula(node: Node) -> Node:
    """In "the plan is to leave", make the clause a complement, since no one is said to leave."""
    if (copula := node.first("outer")) is None:
        return node
    outside = [each for each in node.children if each.position < copula.position]
    clause = node.without(copula, *outside)
    role = "ccomp" if clause.first("nsubj", "expl", "filler") else "xcomp"
    return copula.adding(*outside, clause.as_role(role)).as_role(node.role)


def _under_its_report(node: Node) -> Node:
    """In "Atlas failed, Bo believes", the first clause is only what is believed."""
    for report in node.all("parataxis"):
        is_open = not report.first("obj", "ccomp", "xcomp", "mark") and report.first("nsubj")
        if report.kind == "VERB" and is_open and not frame_cost("ccomp", lemma_of(report)):
            return report.adding(node.without(report).as_role("ccomp")).as_role(node.role)
    return node


def _with_title_as_object(node: Node) -> Node:
    """Who photographed "Heron at Dusk" did not become it."""
    if node.kind != "VERB" or node.first("obj", "iobj", "passive") or is_a(node, "equating"):
        return node
    for title in node.all("xcomp"):
        if title.kind == "NAME" and title.word.first < title.word.last and not title.children:
            return node.without(title).adding(title.as_role("obj"))
    return node


def _with_recipient(node: Node) -> Node:
    """Of two objects, the first is the indirect one."""
    if node.first("passive") and can_have_two_objects(node) and not node.first("obj"):
        for thing in node.all("xcomp"):  # who is issued a pass does not become one
            is_noun = thing.kind in ("NOUN", "NOUNS", "CURRENCY")
            if is_noun and not thing.first("mark", "cop", "case"):
                return node.without(thing).adding(thing.as_role("obj"))
    if len(objects := node.all("obj")) == 2 and not node.first("iobj"):
        return node.without(objects[0]).adding(objects[0].as_role("iobj"))
    return node


def _with_only_outside(node: Node) -> Node:
    """In "only residents", unlike "the only residents", "only" is no adjective."""
    if node.children and node.children[0].form == "only" and node.children[0].role == "amod":
        return node.without(node.children[0]).adding(node.children[0].as_role("advmod"))
    return node


def _with_only_on_its_phrase(node: Node) -> Node:
    """In "lends books only to members", "only" is about the members."""
    for adverb, phrase in pairwise(node.children):
        is_only = adverb.form == "only" and adverb.position > node.position and not adverb.children
        if is_only and is_exclusive(focused := phrase.adding(adverb)):
            return node.without(adverb, phrase).adding(focused)
    return node


def _with_staff_as_plural(node: Node) -> Node:
    """In "staff get a pass", as in "guards get a pass", each of them does."""
    is_bare = not node.first("det", "poss", "nummod", "conj")
    if node.kind == "NOUN" and node.role == "nsubj" and is_bare and is_a(node, "personnel"):
        return replace(node, word=replace(node.word, category="NOUNS", tag="NNS"))
    return node


def _with_unmarked_plural(node: Node) -> Node:
    """In "each of the aircraft" and "two of the sheep", the noun can only be plural."""
    is_counting = node.kind == "NUMBER" or node.form in _COUNTING
    whole = partitive_whole(node) if is_counting else None
    if whole is None or whole.kind != "NOUN":
        return node
    if not whole.form.endswith("craft") and "NNS" not in possible_tags(whole.form):
        return node
    plural = replace(whole, word=replace(whole.word, category="NOUNS", tag="NNS"))
    return node.without(whole).adding(plural)


def _with_controlled_clause(node: Node) -> Node:
    """In "ordered Bo to pay" and "barred Bo from driving", it is Bo who pays and drives."""
    if node.kind != "VERB" or node.first("xcomp", "ccomp") or not node.first("obj", "passive"):
        return node
    marker = (
        "from"
        if is_a(node, "hindering")
        else "to"
        if takes_object_and_infinitive(lemma_of(node))
        else None
    )

    def is_controlled(clause: Node) -> bool:
        return clause.forms("mark") == [marker] and not clause.first("nsubj")

    for clause in filter(is_controlled, node.all("advcl")):
        return node.without(clause).adding(clause.as_role("xcomp"))
    for direct in node.all("obj"):
        for clause in filter(is_controlled, direct.all("acl")):
            return node.without(direct).adding(direct.without(clause), clause.as_role("xcomp"))
    return node


def _with_callings_apart(node: Node) -> Node:
    """In "a poet and lens maker", no one makes poets."""
    if node.kind != "NOUN" or not node.first("compound") or node.first("conj"):
        return node
    first, *others = compounds = node.all("compound")
    *listed, last = compounds[-1].all("conj") or [first]
    others = [*(each.without(last, *listed) for each in others), *listed]
    if last.forms("cc") != ["and"] or animacy.must_be_person(lemma_of(last)):
        return node
    is_said_of_one = node.first("cop") or node.role in ("conj", "appos")
    if not is_said_of_one or not all(map(_is_calling, (node, first, *others))):
        return node
    before = [each for each in node.children if each.position < first.position]
    own = last.without("cc").as_role("compound")
    final = node.without(*compounds, *before).adding(*last.all("cc"), own)
    conjuncts = (each.as_role("conj") for each in (*others, final))
    return first.without("conj").adding(*before, *conjuncts).as_role(node.role)


def _is_calling(node: Node) -> bool:
    return animacy.must_be_person(lemma_of(node)) and lemma_of(node) != "child"


def _with_modifiers_joined(node: Node) -> Node:
    """Who is "a child and family therapist" is no child."""
    if node.kind != "NOUN" or not node.first("cop") or len(others := node.all("conj")) != 1:
        return node
    [head], kind = others, lemma_of(node)
    is_bare = [each.role for each in head.children][:2] == ["cc", "compound"]
    is_modifier = kind == "child" or not animacy.can_be_person(kind)
    if not is_bare or not is_modifier or not _is_calling(head):
        return node
    joiner, second = head.children[:2]
    both = Node(node.word, "compound", (*node.all("compound"),))
    both = both.adding(second.adding(joiner).as_role("conj"))
    rest = node.without(head, "compound").children
    return head.without(joiner, second).adding(both, *rest).as_role(node.role)


def _with_negative_prefix_apart(node: Node) -> Node:
    """Read "is ineligible for it" as "is not eligible for it"."""
    plain = table("contradictories").get(node.form)
    if not plain or not node.first("cop") or node.first("advmod", "conj"):
        return node
    denial = Node(replace(node.word, text="not", category="NOT", tag="RB"), "advmod")
    return replace(node, word=replace(node.word, text=plain)).adding(denial)


def _with_despite(node: Node) -> Node:
    """Read an opening "for all her fame" as "despite her fame"."""
    for phrase in node.all("obl"):
        opening = [each.form for each in phrase.words[:2]]
        is_own = phrase.kind == "NOUN" and phrase.first("poss") and phrase.position < node.position
        if opening == ["for", "all"] and is_own and is_negated(node) and node.first("obj"):
            case = phrase.all("case")[0]
            despite = replace(case, word=replace(case.word, text="despite"))
            return node.without(phrase).adding(phrase.without(case, "predet").adding(despite))
    return node


def _without_anywhere(node: Node) -> Node:
    """What was not sent anywhere was not sent. With a modal, the word may offer a free choice."""
    if node.kind != "VERB" or node.forms("advmod")[-1:] != ["anywhere"] or node.first("obl"):
        return node
    last = node.children[-1]
    if last.form != "anywhere" or last.children or "just" in node.forms("advmod"):
        return node
    subjects = {word for each in node.all("nsubj") for word in (each.form, *each.forms("det"))}
    is_denied = is_negated(node) or subjects & {"no", "none", "nobody", "no one", "nothing"}
    is_modal = any(each.kind == "MODAL" for each in node.all("aux"))
    return node.without(last) if is_denied and not is_modal else node


def _with_clauses_raised(node: Node, tree: Tree) -> Node:
    """Take from a complement what belongs to the main clause: ", although ...", "and so did Bo"."""
    for complement in node.all("ccomp", "xcomp"):
        echoes = [n for n in complement.all("conj") if is_elliptical(n) and n.first("nsubj")]
        raised = [each for each in echoes if not each.first("mark")]
        if complement.role == "xcomp":
            remarks = (n for n in complement.all("advcl") if {*n.forms("mark")} & {*_CONCESSIVE})
            raised += [each for each in remarks if tree.is_set_off(each)]
        if raised:
            node = node.without(complement).adding(complement.without(*raised), *raised)
    return node


def _with_range_ends_apart(node: Node) -> Node:
    """In "from 2011 to 2013", the second phrase says nothing of the first."""
    for start in node.all("obl", "nmod"):
        ends = [each for each in start.all("nmod") if each.forms("case") in (["to"], ["until"])]
        if start.forms("case") == ["from"] and ends:
            return node.without(start).adding(start.without(ends[0]), ends[0].as_role(start.role))
    return node


def _with_price_on_its_verb(node: Node) -> Node:
    """In "bought three books for $50", the sum is that of the purchase, not of each book."""
    if node.kind != "VERB" or not is_a(node, "trading") or not (goods := node.first("obj")):
        return node
    holder = partitive_whole(goods) or goods
    for price in holder.all("nmod"):
        if price.kind == "CURRENCY" and price.forms("case") == ["for"]:
            rest = holder.without(price)
            rest = rest if holder is goods else goods.without(holder).adding(rest)
            return node.without(goods).adding(rest, price.as_role("obl"))
    return node


def _with_goods_joined(node: Node) -> Node:
    """In "paid $120 for a desk and a chair", no chair is paid."""
    price = node.first("obj")
    if not price or price.kind != "CURRENCY" or not is_a(node, "paying"):
        return node
    goods, others = price.first("nmod"), price.all("conj")
    if not goods or goods.forms("case") != ["for"] or not others:
        return node
    for each in others:
        is_sum = is_a(each, "money") or is_a(each, "sums") or each.first("nmod")
        if is_sum or each.kind not in ("NOUN", "NOUNS") or each.position < goods.position:
            return node
    lot = goods.adding(*others).as_role("obl")
    return node.without(price).adding(price.without(goods, "conj"), lot)


def _with_examples(node: Node) -> Node:
    """Give "including ..." to the nearest plural: "the plants run by Acme, including Dunmore"."""
    if not is_plural(node) or not node.children:
        return node
    rest, examples = _without_stray_examples(node.children[-1])
    return node.without(node.children[-1]).adding(rest, *examples) if examples else node


def _without_stray_examples(node: Node) -> tuple[Node, list[Node]]:
    if node.role not in _WITHIN_A_NOUN_PHRASE or is_plural(node) or not node.children:
        return node, []
    last = node.children[-1]
    if is_inclusion(last):
        return node.without(last), [last]
    rest, examples = _without_stray_examples(last)
    return (node.without(last).adding(rest), examples) if examples else (node, [])
