"""Spelling out a sentence that leans on the one before: "On Friday.", "Bo knows why."."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress

from reasoner.discourse.interpretation.readings import best_tree
from reasoner.english.meanings import word_class
from reasoner.english.parsing.lexicon import lexicon
from reasoner.english.syntax import Node, Tree
from reasoner.english.words.morphology import lemma, possible_tags
from reasoner.errors import InputError

_LAST_CLAUSE = re.compile(r"(?P<before>.+?),? (?:and|but) (?P<last>(?:\S+ ){1,6}\S+)")
_SLUICE = re.compile(r".+ (?P<verb>\w+) (?P<word>why|when|where|how|who|what)")
_BARE_BE = re.compile(
    r"(?P<said>.+ (?:is|are|was|were)(?: not|n['’]t)?)(?P<also> too| also| as well| either)?"
)
_BARE_HAVE = re.compile(r"(?P<said>.+ (?:has|have|had)(?: not|n['’]t)?)(?: been)?(?: too| either)?")
_INVERTED = re.compile(
    r"(?:(?P<before>.+?),? (?:and |(?<=, )(?=as |nor )))?"
    r"(?P<opener>(?i:so|neither|nor|as)) (?P<be>is|are|was|were) (?P<subject>[^,;]+)"
)
_CONJUNCTION = re.compile(r"(?:And|But|Also) ")
_LONGEST_FRAGMENT = 8


def completed(text: str, previous: Tree | None) -> str | None:
    """The whole sentence that an elliptical one stands for, or None if it is not one."""
    if not text.endswith("."):
        return None
    text = text.removesuffix(".")
    with suppress(InputError):
        if (inverted := _INVERTED.fullmatch(text)) and (whole := _uninverted(inverted, previous)):
            return f"{whole}."
        if ending := _ending(text):
            if split := _LAST_CLAUSE.fullmatch(text):
                previous = _clause(split["before"]) or previous
            whole = ending(previous) if previous and _is_statement(previous) else None
        else:
            whole = _continued(text, previous) if previous and _is_statement(previous) else None
        return whole and f"{whole}."
    return None


def _clause(words: str) -> Tree | None:
    """What comes before the "and" in "Ann and Bo were not" is no clause."""
    tree = best_tree(words + ".")
    return tree if any("FINITE" in each.category for each in tree.root.words) else None


def _is_statement(tree: Tree) -> bool:
    return not tree.is_question and bool(tree.root.first("nsubj")) and not tree.root.first("conj")


def _ending(text: str) -> Callable[[Tree], str | None] | None:
    """How to finish a sentence that stops short, given the clause before it."""
    if (sluice := _SLUICE.fullmatch(text)) and _is_answering(sluice["verb"]):
        return lambda before: _sluiced(text, sluice["word"], before)
    if text.endswith(" to") and len(text.split()) > 2:
        return lambda before: _with_verb_phrase(text, before)
    if bare := _BARE_BE.fullmatch(text):
        return lambda before: _with_predicate(bare["said"], before)
    if perfect := _BARE_HAVE.fullmatch(text):
        return lambda before: _with_perfect(perfect["said"], before)
    return None


def _uninverted(echo: re.Match[str], previous: Tree | None) -> str | None:
    """Spell out "so was Bo", "nor was Bo" and "as was Bo"."""
    opener, subject = echo["opener"].lower(), echo["subject"]
    before = _clause(echo["before"]) if echo["before"] else previous
    if not before or not _is_statement(before):
        return None
    is_denied = any(each.kind == "NOT" for each in before.root.all("advmod"))
    if is_denied != (opener in ("neither", "nor")):
        return None
    clause = f"{subject[0].upper()}{subject[1:]} {echo['be']}"
    bare = best_tree(f"{clause}.").root
    who = bare.first("nsubj")
    if not who or len(bare.children) > 1 or not _hides_no_predicate(who):
        return None
    if opener == "as" and who.kind != "NAME":
        return None  # "as was the custom"
    whole = _with_predicate(clause + " not" * is_denied, before)
    if not whole or not echo["before"]:
        return whole
    return f"{echo['before']}, and {subject}{whole[len(subject) :]}"


def _hides_no_predicate(subject: Node) -> bool:
    """Tell "nor was the mill" from "nor was the mill open" and "nor was Bo a pilot"."""
    *_, last = subject.words
    if len(subject.words) > 1 and possible_tags(last.form) & {"JJ", "VBN", "VBG", "RB"}:
        return False
    if subject.kind == "NAME":
        return all(n.kind in ("NAME", "CONJUNCTION") and n.role != "appos" for n in subject.walk())
    return not subject.without("det", "poss", "amod", "nummod").children


def _is_answering(verb: str) -> bool:
    return any(lemma(verb, tag) in word_class("answering") for tag in ("VB", "VBZ", "VBD"))


def _sluiced(text: str, word: str, before: Tree) -> str | None:
    clause = before.text.rstrip(".")
    if word == "how" and before.root.first("xcomp"):
        return None
    if word not in ("who", "what"):
        is_name = before.root.words[0].kind == "NAME" or clause.startswith("I ")
        return f"{text} {clause if is_name else clause[0].lower() + clause[1:]}"
    subject, _, predicate = clause.partition(" ")
    return f"{text} {predicate}" if subject in ("Someone", "Somebody", "Something") else None


def _with_verb_phrase(text: str, before: Tree) -> str | None:
    verb = before.root.first("xcomp") or before.root
    *_, governor, _ = text.split()
    takes_infinitive = lemma(governor, "VBD") in word_class("intending") or governor == "going"
    if verb.kind != "VERB" or verb.first("passive") or not takes_infinitive:
        return None
    rest = before.text[before.tokens[verb.word.last].end :].rstrip(".")
    return f"{text} {lemma(verb.form, verb.word.tag)}{rest}"


def _with_predicate(said: str, before: Tree) -> str | None:
    root, last = before.root, best_tree(said + ".").root
    be = root.first("cop", "passive", "aux")
    if not be or be.kind != "BE" or (last.all("conj") or [last])[-1].kind != "BE":
        return None
    end = max(
        each.word.last for each in (be, *root.all("advmod")) if each is be or each.kind == "NOT"
    )
    return said + before.text[before.tokens[end].end :].rstrip(".")


def _with_perfect(said: str, before: Tree) -> str | None:
    """After "two have been sold", "the others have not" have not been sold."""
    root, last = before.root, best_tree(said + ".").root
    be, ending = root.first("cop", "passive"), (last.all("conj") or [last])[-1]
    is_bare = ending.form in ("has", "have", "had") and not ending.first("obj")
    if not be or be.form != "been" or not is_bare:
        return None
    return f"{said} {before.text[before.tokens[be.word.first].start :].rstrip('.')}"


def _continued(text: str, before: Tree) -> str | None:
    """Put a fragment into the clause before it, in place of the one phrase that is like it."""
    phrase = _CONJUNCTION.sub("", text, count=1) if _CONJUNCTION.match(text) else text
    if not (words_said := phrase.split()):
        return None
    opens_with_preposition = "PREPOSITION" in lexicon().closed.get(words_said[0].lower(), ())
    if len(words_said) > _LONGEST_FRAGMENT or not (opens_with_preposition or phrase != text):
        return None
    if any(
        word.form in word_class("negating") | word_class("denying") for word in before.root.words
    ):
        return None  # "Bo did not go to Rome. But to Paris."
    fragment = best_tree(phrase).root
    if fragment.first("nsubj", "expl", "cop") or fragment.word.tag[0] not in "NC":
        return None
    if fragment.words[0].kind != "NAME":
        phrase = phrase[0].lower() + phrase[1:]
    like = [each for each in before.root.walk() if _shape(each) == _shape(fragment)]
    if fragment.first("case") and not (like and _CONJUNCTION.match(text)):
        if fragment.kind in ("NOUN", "NOUNS") and not fragment.first("det", "poss", "nummod"):
            return None  # more likely a heading: "In other news."
        return f"{before.text.rstrip('.')} {phrase}"
    if not like and not fragment.children:  # "how many boys ...? And girls."
        like = [Node(each.word) for each in before.root.walk() if each.kind == fragment.kind]
    if len(like) != 1:
        return None
    words = like[0].without("relcl", "nmod").words
    start, end = before.tokens[words[0].first].start, before.tokens[words[-1].last].end
    whole = (before.text[:start] + phrase + before.text[end:]).rstrip(".")
    return whole[0].upper() + whole[1:]


def _shape(node: Node) -> tuple[object, ...] | None:
    """What parallel noun phrases share: a preposition, and being counted, named or bare."""
    if node.word.tag[0] not in "NC" or node.role in ("compound", "flat", "nummod"):
        return None
    if node.first("case"):
        return (*node.forms("case"),)
    if node.first("nummod"):
        return ("counted",)
    return node.kind, bool(node.first("det", "poss"))
