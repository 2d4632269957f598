"""What a noun and its modifiers say of a thing."""

from __future__ import annotations

from fractions import Fraction
from functools import partial

from reasoner.english import dates, meanings, vocabulary
from reasoner.english.composition import prepositions
from reasoner.english.composition.coordination import conjuncts, connective, join
from reasoner.english.composition.fillers import with_relative_pronoun
from reasoner.english.composition.frame import Frame, UngrammaticalError, merge
from reasoner.english.composition.nodes import is_a, is_unrealised_after, is_verb, lemma_of
from reasoner.english.composition.noun_phrases import appositions, identities, nouns
from reasoner.english.composition.noun_phrases.names import name_of
from reasoner.english.composition.noun_phrases.place_compounds import with_places_joined
from reasoner.english.composition.omissions import optional
from reasoner.english.composition.predicates import adjectives, clauses
from reasoner.english.composition.time import durations
from reasoner.english.syntax import Node
from reasoner.english.words import gazetteer, wordnet
from reasoner.english.words.morphology import lemma
from reasoner.logic.symbols import INTERVAL_RELATIONS, MEMBER
from reasoner.logic.terms import TRUE, Constant, Equals, Implies, Number, Or, Term

TWO = Number(Fraction(2))

_STRUCTURAL = ("det", "predet", "poss", "nummod", "case", "cc", "mark", "floating", "preconj")
_EXEMPLIFYING = (["including"], ["such as"], ["among them"])
_QUANTITY_ADJECTIVES = ("many", "few", "several", "most")
_CONTENT_WORDS = (
    "NOUN",
    "NOUNS",
    "NAME",
    "ADJECTIVE",
    "COMPARATIVE",
    "SUPERLATIVE",
    "VERB",
    "NOT",
    "NUMBER",
)


def description(node: Node, it: Term, frame: Frame) -> Term:
    """All that restricts a noun phrase: its noun and the modifiers, but not its determiner."""
    if node.first("conj"):
        return join(node, [description(each, it, frame) for each in conjuncts(node)], frame)
    node = with_places_joined(node)
    noun = head_noun(node, frame)
    if node.kind in ("NOUN", "NOUNS") and noun:
        frame.notes.recall.noun = noun
        frame.notes.recall.compounds = tuple(
            kind for each in node.all("compound")[-1:] for kind in _compounds(each, noun)
        )
    premodifiers = [
        child
        for child in node.all("amod", "compound", "flat")
        if child.position < node.position or child.role == "flat"
    ]
    said: list[Term] = []
    spoken = noun or "thing"
    if noun:
        said.append(vocabulary.noun(noun)(it))
        if node.form == "one" and not node.without("case").children:  # "a food permit ... one"
            said.extend(vocabulary.noun(each)(it) for each in frame.notes.recall.compounds)
    elif node.kind in ("ADJECTIVE", "COMPARATIVE", "SUPERLATIVE") or is_verb(node):  # "the poor"
        said.append(vocabulary.adjective(node.form)(it))
    for modifier in reversed(premodifiers):
        if modifier.form in _QUANTITY_ADJECTIVES or is_a(modifier, "vacuous"):
            continue
        phrase = f"{modifier.spelling} {spoken}"
        if _replaces_the_noun(modifier, noun):
            said, noun = [vocabulary.noun(phrase)(it)], phrase
        elif modifier.form in ("only", "sole") and node.kind == "NOUN" and _is_delimited(node):
            other = frame.variable("x")
            kind = description(node.without(modifier, "appos"), other, frame.but(is_downward=True))
            said.append(Implies(merge(frame.box(other), kind), Equals(other, it)))
        elif dates.period(modifier.form) and not modifier.children:
            when = nouns.argument(modifier, frame)
            said.append(when.bind(partial(INTERVAL_RELATIONS["within"], it)))
            continue
        elif _is_rank_among_some(modifier, node):
            said.append(vocabulary.adjective(f"{phrase} {_restriction(node)}".strip())(it))
        elif _is_superlative(modifier) and any(is_a(n, "ordinal") for n in node.walk()):
            rank = " ".join(n.form for n in node.walk() if is_a(n, "ordinal"))
            said.append(vocabulary.adjective(f"{rank} {phrase}")(it))
        elif _is_superlative(modifier):
            said.append(adjectives.superlative(modifier, it, node.without(modifier), frame))
        elif not _is_roman(modifier) and (modifier.role == "amod" or _is_adjective(modifier, noun)):
            said.append(adjectives.attributive(modifier, it, noun, frame))
        else:
            said.extend(vocabulary.noun(each)(it) for each in _compounds(modifier, noun or "thing"))
        said.append(durations.of_compound(modifier, head_noun(node, frame), it, frame))
        spoken = phrase
    if (owner := node.first("poss")) and owner.kind == "WHOSE" and frame.gap:
        said.append(vocabulary.POSSESSES(frame.gap, it))
    if node.first("nmod"):
        said.append(durations.of_phrase(node, it, head_noun(node, frame), frame))
    return merge(*said, modifiers(node.without(*premodifiers), it, frame))


def modifiers(node: Node, it: Term, frame: Frame) -> Term:
    children = (_as_content(n, node) for n in node.children if n.role not in _STRUCTURAL)
    return merge(
        *(
            _unrealised(child, node, it, frame)
            if child.role == "nmod" and is_unrealised_after(child, node)
            else modification(child, it, frame)
            for child in children
        )
    )


def _unrealised(phrase: Node, head: Node, it: Term, frame: Frame) -> Term:
    """A request for a permit is a permit request, and either wording bears out the other."""
    content = modification(phrase, it, frame.but(is_embedded=True))
    about = frame.context(partial(vocabulary.preposition("about"), it), content)
    is_plain = not phrase.without("case", "det").children and head.kind in ("NOUN", "NOUNS")
    if not is_plain or phrase.forms("case") != ["for"] or head.first("compound", "amod"):
        return about
    compound = vocabulary.noun(f"{lemma_of(phrase)} {lemma_of(head)}")(it)
    return merge(about, compound) if frame.is_affirmed else Or((about, compound))


def _as_content(child: Node, noun: Node) -> Node:
    """Read "the rumour that Atlas failed" as what is rumoured, not as what Atlas failed."""
    if child.role == "relcl" and child.forms("filler") == ["that"] and is_a(noun, "content_nouns"):
        that = child.all("filler")[0]
        return child.without(that).adding(that.as_role("mark")).as_role("acl")
    return child


def modification(node: Node, it: Term, frame: Frame) -> Term:
    return optional(node, frame, lambda: _understood_modifier(node, it, frame.but(clause=-1)))


def _understood_modifier(node: Node, it: Term, frame: Frame) -> Term:
    match node.role:
        case "nmod":
            return prepositions.of_thing(node, it, frame)
        case "relcl":
            return clauses.clause(with_relative_pronoun(node), frame.but(gap=it, subject=None))
        case "acl":
            return clauses.noun_clause(node, it, frame)
        case "amod":
            return adjectives.predicative(node, it, frame)
        case "appos" | "apart":
            if (word := appositions.relation_of(node, frame)) is None:
                return identities.identity(node, it, frame)
            link = vocabulary.preposition(word)
            return nouns.argument(node, frame).each(frame, lambda other: link(it, other))
        case "advmod" if node.kind == "BOUND" or is_a(node, "empty"):
            return TRUE
        case "advmod" if node.form in ("a bit", "a lot"):
            raise frame.refusal(node, "cannot modify a noun", UngrammaticalError)
        case "advmod" if not is_a(node, "hedging") and not is_a(node, "seldom"):
            return vocabulary.adverb(node.spelling)(it)
        case "compound" | "flat":
            return TRUE if node.kind == "NUMBER" else vocabulary.adjective(node.spelling)(it)
    raise frame.refusal(node)


def asides(node: Node, frame: Frame) -> list[Node]:
    """The modifiers that add to what is said of a thing without narrowing it down."""
    return [
        child
        for child in node.children
        if child.role not in (*_STRUCTURAL, "conj")
        and (
            is_inclusion(child)
            or (child.role == "appos" and child.first("conj") and _is_several(node))
            or (child.position > node.position and frame.tree.is_set_off(child))
        )
    ]


def _is_several(node: Node) -> bool:
    return is_plural(node) or (node.kind == "NUMBER" and node.form != "one")


def aside(node: Node, it: Term, is_group: bool, frame: Frame, *, is_full: bool = False) -> Term:
    """`is_full` says that the aside has as many conjuncts as the group has members."""
    if node.role == "compound":
        return _title(node, it, frame)
    lists_members = is_inclusion(node) or (node.role == "appos" and node.first("conj"))
    if is_group and lists_members:
        listed = nouns.argument(node, frame).each(frame, lambda member: MEMBER(member, it))
        return merge(listed, _nothing_else(node, it, frame)) if is_full else listed
    whole = partitive_whole(node.children[0]) if node.role == "relcl" and node.children else None
    if is_group and not (whole and whole.kind == "RELATIVE" and is_plural(whole)):
        return frame.each(it, lambda member: modification(node, member, frame))
    return modification(node, it, frame)


def _nothing_else(listed: Node, group: Term, frame: Frame) -> Term:
    names = [constant_for(each.without("appos"), frame) for each in conjuncts(listed)]
    if None in names:
        return TRUE
    return frame.each(group, lambda it: Or((*(Equals(it, name) for name in names if name),)))


def _title(node: Node, it: Term, frame: Frame) -> Term:
    """What the noun before a name says: "software engineer Ada", "Peru's President Lee"."""
    said = description(node, it, frame)
    if owner := node.first("poss"):
        owns = nouns.argument(owner, frame).bind(lambda by: vocabulary.POSSESSES(by, it))
        return merge(said, owns)
    return said


def is_inclusion(node: Node) -> bool:
    return node.role == "nmod" and node.forms("case") in _EXEMPLIFYING


def is_one_thing(node: Node) -> bool:
    """Whether a coordination describes one thing twice, as "a poet and painter" does."""
    return (
        node.forms("det") in (["a"], ["an"])
        and connective(node) == "and"
        and node.role not in ("obj", "nsubj", "obl", "nmod")
        and all(n.kind == "NOUN" and not n.first("det") for n in node.all("conj"))
    )


def is_plural(node: Node) -> bool:
    if whole := partitive_whole(node):
        return is_plural(whole) and node.form not in ("one", "each", "either", "neither")
    if node.word.tag == "NN" and is_a(node, "unchanged_plurals"):
        return any(each not in ("one", "1") for each in node.forms("nummod"))
    return node.word.tag in ("NNS", "NNPS") or node.form in ("these", "those", "they", "them")


def is_bare(node: Node) -> bool:
    is_common = node.kind in ("NOUN", "NOUNS") or node.word.tag == "NNPS"
    has_quantity = any(word in _QUANTITY_ADJECTIVES for word in node.forms("amod"))
    return (
        is_common and not has_quantity and not node.first("det", "predet", "poss", "nummod", "flat")
    )


def partitive_whole(node: Node) -> Node | None:
    """Find "the servers" in "two of the servers"."""
    is_part = node.kind in ("QUANTITY", "NUMBER", "WH_DETERMINER") or (
        node.kind in ("NOUN", "NOUNS")
        and not node.first("compound")
        and (
            (is_a(node, "quantity_nouns") and node.forms("det") != ["the"])
            or node.form == "majority"
            or (is_a(node, "group_nouns") and node.kind == "NOUN" and not node.first("amod"))
            or (
                is_a(node, "kind_nouns") and node.forms("det") in (["any"], ["no"], ["some"], ["a"])
            )
        )
    )
    wholes = (each for each in node.all("nmod") if each.forms("case") in (["of"], ["out of"]))
    return next(wholes, None) if is_part else None


def head_noun(node: Node, frame: Frame) -> str | None:
    """The noun that the thing falls under, or None if the phrase names no kind."""
    if pronoun := meanings.table("quantifying_pronouns").get(node.form):
        noun = pronoun.split()[1]
    elif node.kind in ("QUANTITY", "NUMBER") or node.form in ("one", "ones"):
        # Which noun "two" or "several" leaves out is a guess, and they are true without it.
        if node.form not in ("one", "ones", "all", "each", "any", "none", "most", "few"):
            return None
        return frame.notes.recall.noun or "person"
    elif node.kind == "NAME":
        noun = lemma(node.form, "NNS" if node.word.tag == "NNPS" else "NN")
    elif node.kind in ("NOUN", "NOUNS", "CURRENCY"):
        noun = lemma_of(node)
    else:
        return "person" if node.form == "those" else None
    return None if noun in meanings.word_class("empty_nouns") else noun


def descriptors(node: Node) -> frozenset[str]:
    inner = (each for child in node.children if child.role != "poss" for each in child.walk())
    return frozenset(lemma_of(each) for each in inner if each.kind in _CONTENT_WORDS)


def _is_delimited(node: Node) -> bool:
    """Whether a noun says among what it is the only one: "the only pilot who flew"."""
    return node.first("relcl", "nmod", "acl") is not None and not node.first("poss")


def _is_rank_among_some(modifier: Node, noun: Node) -> bool:
    """Whether a rank holds only in its own words: "first to land", "one of the richest"."""
    if _is_superlative(modifier):
        return noun.kind == "NOUNS"
    is_rank = modifier.form in ("first", "last") or is_a(modifier, "ordinal")
    return is_rank and bool(_restriction(noun))


def _restriction(noun: Node) -> str:
    """The words after a noun that say among what it is ranked, whatever their inflection."""
    after = [each for each in noun.all("nmod", "acl", "relcl") if each.forms("case") != ["of"]]
    words = sorted((n for each in after for n in each.walk()), key=lambda each: each.position)
    return " ".join(lemma_of(each) for each in words if each.kind in _CONTENT_WORDS)


def _is_superlative(node: Node) -> bool:
    return node.kind == "SUPERLATIVE" or "most" in node.forms("advmod")


def _is_roman(modifier: Node) -> bool:
    """Whether a word is an adjective only as a Roman numeral, as in "cd player"."""
    senses = wordnet.senses(modifier.form, "a")
    is_numeral = all(any(map(str.isdecimal, sense.lemmas)) for sense in senses)
    return bool(senses) and is_numeral and set(modifier.form) <= set("ivxlcdm")


def _replaces_the_noun(modifier: Node, noun: str | None) -> bool:
    """Whether what is so modified is no longer the noun: "a former judge", "a sea lion"."""
    if any(is_a(part, "non_subsective") for part in (modifier, *modifier.all("compound"))):
        return True
    if modifier.spelling in meanings.word_class("non_subsective"):
        return True
    if noun and gazetteer.office_not_held(f"{modifier.spelling} {noun}"):
        return True
    idioms = wordnet.senses(f"{modifier.form} {noun}", "n") if modifier.role == "compound" else ()
    literal = {*wordnet.senses(noun or "", "n")}
    is_living = any(sense.category in ("noun.animal", "noun.plant") for sense in idioms[:1])
    return is_living and not any(literal & {sense, *sense.ancestors()} for sense in idioms)


def _is_adjective(node: Node, noun: str | None) -> bool:
    """Whether a word that was taken for a noun is one like "round", and used as an adjective."""
    if node.children or is_verb(node) or wordnet.senses(f"{node.form} {noun}", "n"):
        return False
    uses = [sense.count(node.form) for sense in wordnet.senses(node.form, "a")]
    is_quality = any(
        each.category == "noun.attribute" for each in wordnet.senses(node.form, "n")[:2]
    )
    return bool(uses) and (node.kind == "NAME" or any(uses) or is_quality)


def _compounds(modifier: Node, noun: str) -> list[str]:
    """An ice hockey player is an "ice hockey player" and a "hockey player"."""
    whole = f"{modifier.spelling} {noun}"
    for last in modifier.all("conj")[-1:]:  # "a printer and type designer", however it is bracketed
        if last.forms("cc") == ["and"] and modifier.kind != "NAME":
            return [whole, f"{last.without('cc').spelling} {noun}"]
    parts = modifier.all("compound", "amod")
    is_plain = parts == list(modifier.children) and not any(
        is_a(n, "non_subsective") or gazetteer.is_listed(n.form, "not_in_office") for n in parts
    )
    is_plain &= modifier.kind != "NAME"  # a New York branch is no York branch
    return [whole, f"{modifier.form} {noun}"] if parts and is_plain else [whole]


def constant_for(node: Node, frame: Frame) -> Constant | None:
    name = name_of(node, frame)
    return Constant(name.text) if name else None
