"""From the dependency tree of a definition to its meaning.

Whatever is not understood is left out where the rest must still be true, which is anywhere but
under a denial.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar

from reasoner.english.composition.nodes import lemma_of
from reasoner.english.meanings import implications, word_class
from reasoner.english.syntax import Node
from reasoner.english.words.wordnet import PartOfSpeech
from reasoner.formats.glossary import Entry
from reasoner.learning.definitions import cues
from reasoner.learning.definitions.meanings import (
    CONTENT,
    EFFECT,
    MANNER,
    OBJECT,
    RECIPIENT,
    RESULT,
    SUBJECT,
    Argument,
    Junction,
    Meaning,
    Not,
    Phrase,
    Role,
    WordSense,
)
from reasoner.learning.definitions.phrasing import GAP_WORD
from reasoner.learning.definitions.reshaping import as_idiom, conjuncts_of, repaired
from reasoner.learning.definitions.senses import Senses, Use, can_be_transitive
from reasoner.learning.definitions.word_lists import listed_as

Part = TypeVar("Part")

_ACT = WordSense("act.n.02", "act", "n")
_GRAMMATICAL = ("aux", "cop", "passive", "mark", "case", "cc", "preconj", "prt", "nsubj", "filler")
_OF_A_CLAUSE = ("nsubj", "cop", "aux", "mark", "filler", "advcl", "cc")


class NotUnderstoodError(Exception):
    """A phrase has no meaning that could be a necessary condition."""


@dataclass(frozen=True, slots=True)
class _Place:
    """What a predicate gets from where it stands."""

    subject: Meaning | None
    gap: Argument | None = None
    """What fills its object, if it lacks one."""
    is_genus: bool = False
    is_effect: bool = False
    beside: tuple[str, ...] = ()


@dataclass
class TreeReader:
    """Reads one tree. Afterwards it knows what it left out, and what it learnt of the arguments."""

    entry: Entry
    senses: Senses
    is_transitive: bool
    is_whole: bool = True
    classes: dict[Argument, str] = field(default_factory=dict)
    uses: dict[WordSense, Use] = field(default_factory=dict)
    _denials: int = 0
    _object: Node | None = None
    _own: tuple[str, ...] = ()
    """The pronouns that stand for the defined word's subject."""

    def read(self, root: Node, pos: PartOfSpeech) -> Meaning:
        root = repaired(root.without("nsubj", "expl"))
        self._own = {"v": ("their", "themselves"), "a": ("its", "itself", "their")}.get(pos, ())
        if pos == "n" and root.word.tag == "VBG":
            return Phrase(_ACT, (Role("of", self._predicates(root, _Place(None))),))
        if pos == "n":
            return self._things(root.without("cop"), is_genus=True)
        self._object = self._find_object(root)
        gap = Argument.OBJECT if self.is_transitive and not self._object else None
        return self._predicates(root, _Place(Argument.SUBJECT, gap, is_genus=True))

    def _find_object(self, root: Node) -> Node | None:
        """The word that stands for the defined word's object, if one does."""
        nodes = sorted(root.walk(), key=lambda node: node.position)
        gaps = [node for node in nodes if node.form == GAP_WORD]
        vague = [node for node in nodes if cues.vague_class(node) and self.is_transitive]
        forced = (
            root.all("obj") if root.first("xcomp") and root.form in listed_as("forcing") else []
        )
        typical = [node for node in forced if self.is_transitive and node.word.tag[0] == "N"]
        return next(iter(gaps + vague + typical), None)

    # ---- Leaving out, denying and joining --------------------------------------------------------

    def _leave_out(self) -> None:
        if self._denials:
            raise NotUnderstoodError
        self.is_whole = False

    def _optional(self, read: Callable[[], Sequence[Part]]) -> Sequence[Part]:
        try:
            return read()
        except NotUnderstoodError:
            self._leave_out()
            return ()

    def _denied(self, read: Callable[[], Meaning]) -> Meaning:
        self._denials += 1
        try:
            return Not(read())
        finally:
            self._denials -= 1

    def _conjuncts(self, node: Node) -> tuple[list[Node], bool]:
        """A phrase's conjuncts, and whether all of them hold."""
        conjuncts, words = conjuncts_of(node), set()
        for each in conjuncts[1:]:
            words.update(each.forms("cc"))
        if "nor" in words or "neither" in node.forms("preconj"):
            raise NotUnderstoodError
        if words - {"and", "or", "but", "and / or", "and/or"}:  # "rather than"
            self._leave_out()
            return conjuncts[:1], True
        trailing = conjuncts[-1].all("obl", "nmod", "advmod", "advcl", "acl")
        if len(conjuncts) > 1 and any(each.position > conjuncts[-1].position for each in trailing):
            self._leave_out()  # they may belong to the earlier conjuncts too
        return conjuncts, not any("or" in word for word in words)

    # ---- Events and states -----------------------------------------------------------------------

    def _predicates(self, node: Node, place: _Place) -> Meaning:
        denial = next((n for n in node.all("advmod") if n.form in word_class("negating")), None)
        if "neither" in node.forms("preconj"):
            inner = replace(place, is_genus=False)
            options = [each.without("preconj") for each in conjuncts_of(node)]
            denied = [self._denied(partial(self._predicates, each, inner)) for each in options]
            return joined(denied, are_all=True)
        conjuncts, are_all = self._conjuncts(node)
        if denial and not (are_all and len(conjuncts) > 1):
            inner = replace(place, is_genus=False)
            return self._denied(lambda: self._predicates(node.without(denial), inner))
        if len(conjuncts) == 1:
            return self._predicate(conjuncts[0], place)
        place = replace(place, beside=tuple(map(lemma_of, conjuncts)))

        def read(each: Node) -> list[Meaning]:
            return [self._predicates(each, place)]

        if are_all:
            found = [part for each in conjuncts for part in self._optional(partial(read, each))]
            return joined(found, are_all=True)
        return joined([part for each in conjuncts for part in read(each)], are_all=False)

    def _predicate(self, node: Node, place: _Place) -> Meaning:
        for index, child in enumerate(node.all("obj")):
            if "no" in child.forms("det") and not index:  # "have no money"
                affirmed = node.without(child).adding(child.without("det"))
                return self._denied(partial(self._predicate, affirmed, _Place(place.subject)))
        if subject := node.first("nsubj"):
            place = replace(place, subject=self._things(subject))
        if node.first("filler"):
            place = replace(place, gap=Argument.HOST)
        if cues.is_hedged(node) or node.first("csubj", "expl", "gap", "outer"):
            raise NotUnderstoodError
        modals = {each.form for each in node.all("aux") if each.kind == "MODAL"} - {"will"}
        if modals - {"can"}:
            raise NotUnderstoodError
        if modals:
            able = self._word(Use("able", "a"))
            act = self._predicate(node.without("aux", "nsubj"), replace(place, is_genus=False))
            return Phrase(able, (*_role(SUBJECT, place.subject), Role(CONTENT, act, exists=False)))
        if node.word.tag.startswith("VB"):
            return self._event(node, place)
        return self._state(node, place)

    def _state(self, node: Node, place: _Place) -> Meaning:
        subject = _role(SUBJECT, place.subject)
        if node.first("case"):  # "be in a hurry"
            own = node.without(*_OF_A_CLAUSE)
            return Phrase(self._word(Use("be", "v")), (*subject, *self._oblique(own, exists=True)))
        if node.word.tag[:2] not in ("JJ", "RB"):  # "be a member"
            thing = self._things(node.without(*_OF_A_CLAUSE))
            return Phrase(self._word(Use("be", "v")), (*subject, Role(OBJECT, thing)))
        pos: PartOfSpeech = "r" if node.word.tag[0] == "R" else "a"
        degree = next((n for n in node.all("advmod") if n.form in ("more", "most", "as")), None)
        if degree or node.word.tag in ("JJR", "JJS"):  # what is larger than a pea need not be large
            compared = f"{degree.form} {node.form}" if degree else node.form
            word, node = WordSense(f"{compared}.{pos}", compared, pos), node.without(degree)
        else:
            use = Use(lemma_of(node), pos, is_genus=place.is_genus, beside=place.beside)
            word = self._word(use)
        return self._with_dependents(Phrase(word, subject), node, place)

    def _event(self, node: Node, place: _Place) -> Meaning:
        lemma, node = as_idiom(node, self._is_idiom)
        is_passive = node.word.tag == "VBN" and not {"have", "has", "had"} & {*node.forms("aux")}
        direct, complement = node.first("obj") or node.first("iobj"), node.first("xcomp")
        gap = place.gap if not (direct or is_passive or node.first("stranded")) else None
        if gap and complement and not cues.takes_object_before(lemma, complement):
            gap = None
        if complement and lemma == "cause" and not direct:
            gap = Argument.OBJECT
        if gap and not complement and not can_be_transitive(lemma):
            gap = None
        has_object = bool(direct or gap or is_passive)
        frame = None if lemma == "cause" else cues.frame_of(complement, has_object=has_object)
        use = Use(lemma, "v", frame, place.is_genus and not is_passive, place.is_effect)
        word = self._word(replace(use, beside=place.beside))
        roles = [*_role(OBJECT if is_passive else SUBJECT, place.subject), *_role(OBJECT, gap)]
        if direct:
            exists = lemma not in word_class("intensional")
            roles += self._optional(lambda: self._roles(OBJECT, direct, exists=exists))
        if complement:
            objects = [role.filler for role in roles if role.name == OBJECT]
            inner = _Place(objects[0] if objects else place.subject, None if gap else place.gap)
            if len(objects) > 1:
                inner = _Place(None)
                self._leave_out()
            roles.append(self._complement(lemma, complement, inner, has_object=bool(objects)))
        rest = node.without(direct, complement)
        return self._with_dependents(Phrase(word, tuple(roles)), rest, place, is_passive=is_passive)

    def _is_idiom(self, words: str) -> bool:
        is_own = words in (self.entry.term, *self.entry.synonyms)
        return not is_own and self.senses.knows(words, "v")

    def _complement(self, verb: str, node: Node, place: _Place, *, has_object: bool) -> Role:
        changes = verb in listed_as("causative" if has_object else "inchoative")
        if changes or (verb in listed_as("continuative") and not has_object):
            if "to" in node.forms("mark") and verb in listed_as("purposive"):
                return Role(CONTENT, self._predicates(node, place), exists=False)  # a purpose
            meaning = self._predicates(node, replace(place, is_effect=changes))
            return Role(EFFECT if has_object else RESULT, meaning)
        is_real = implications("to").get(verb, "o")[0] == "+"
        self._denials += verb in word_class("rejecting")
        try:
            return Role(CONTENT, self._predicates(node, place), exists=is_real)
        finally:
            self._denials -= verb in word_class("rejecting")

    def _with_dependents(
        self, phrase: Phrase, node: Node, place: _Place, *, is_passive: bool = False
    ) -> Phrase:
        roles, modifiers = list(phrase.roles), list(phrase.modifiers)
        for child in node.without(*_GRAMMATICAL).children:
            if child.role == "advmod" and child.kind != "WH_ADVERB":
                modifiers += self._optional(partial(self._qualities, child, "r"))
            else:
                found = self._optional(partial(self._dependent, child, phrase.word, place))
                roles += (
                    replace(role, name=SUBJECT) if is_passive and cues.is_agent(role) else role
                    for role in found
                )
        return replace(phrase, roles=tuple(roles), modifiers=tuple(modifiers))

    def _dependent(self, node: Node, head: WordSense, place: _Place) -> list[Role]:
        marks = " ".join(node.forms("mark"))
        match node.role:
            case "obl":
                return self._oblique(node, exists=head.lemma not in word_class("intensional"))
            case "iobj":
                return self._roles(RECIPIENT, node)
            case "stranded" if place.gap:
                return [Role(node.form, place.gap)]
            case "advmod" if node.form in ("where", "when"):
                return [Role("in" if node.form == "where" else "during", Argument.HOST)]
            case "advcl" if marks == "by":
                return [Role(MANNER, self._predicates(node, _Place(place.subject)))]
            case "advcl" if marks in listed_as("aims"):
                aim = self._predicates(node, _Place(None))
                return [Role(marks if marks in ("from", "of") else "for", aim, exists=False)]
            case "xcomp" | "ccomp":
                inner = _Place(place.subject if node.role == "xcomp" else None)
                return [Role(CONTENT, self._predicates(node, inner), exists=False)]
        raise NotUnderstoodError

    def _qualities(self, node: Node, pos: PartOfSpeech) -> list[Meaning]:
        """An adjective or an adverb, or several that are joined."""
        conjuncts, are_all = self._conjuncts(node)
        found: list[Meaning] = []
        for each in conjuncts:
            is_plain = each.word.tag in ("JJ", "RB", "VBN", "VBG") and not cues.is_hedged(each)
            if not is_plain or each.form in word_class("negating") or each.first("compound"):
                raise NotUnderstoodError
            is_stranded = each.form in listed_as("stranded")
            if is_stranded or {"more", "most", *word_class("negating")} & {*each.forms("advmod")}:
                raise NotUnderstoodError
            word = self._word(Use(each.form, pos))
            found.append(self._with_dependents(Phrase(word), each, _Place(None)))
        return found if are_all else [joined(found, are_all=False)]

    # ---- Things ----------------------------------------------------------------------------------

    def _oblique(self, node: Node, *, exists: bool) -> list[Role]:
        name = " ".join(node.forms("case"))
        others = {" ".join(each.forms("case")) for each in conjuncts_of(node)[1:]} - {"", name}
        is_shared = any(case.children for case in node.all("case"))  # "with or without"
        if not name or others or is_shared or name in word_class("excepting"):
            raise NotUnderstoodError
        if name in word_class("lacking"):
            self._leave_out()
            return []
        return self._roles(
            name, node, exists=exists and name not in listed_as("unreal_prepositions")
        )

    def _roles(self, name: str, node: Node, *, exists: bool = True) -> list[Role]:
        """In "has wheels and pedals" there are two objects, and not one that is both."""
        conjuncts, are_all = self._conjuncts(node)
        if are_all and len(conjuncts) > 1:
            return [Role(name, self._thing(each), exists) for each in conjuncts]
        is_general = not listed_as("universal").isdisjoint(node.forms("det", "predet"))
        return [Role(name, self._things(node), exists and not is_general)]

    def _things(self, node: Node, *, is_genus: bool = False) -> Meaning:
        conjuncts, are_all = self._conjuncts(node)
        if are_all and len(conjuncts) > 1:
            self._leave_out()
        found = [self._thing(each, is_genus=is_genus) for each in conjuncts]
        return joined(found, are_all=False)

    def _thing(self, node: Node, *, is_genus: bool = False) -> Meaning:
        if node.kind == "RELATIVE":
            return Argument.HOST
        if node.form in self._own:
            return Argument.SUBJECT
        if self._object and self._stands_for_object(node):
            if node.without(*_GRAMMATICAL).children:
                self._leave_out()
            return Argument.OBJECT
        if kind := cues.vague_class(node):
            return self._described(Phrase(self._word(Use(kind, "n"))), node)
        if not node.word.tag.startswith("NN") or node.kind == "PRONOUN":
            raise NotUnderstoodError
        if cues.may_be_none(node) or not any(map(str.isalpha, node.form)):
            raise NotUnderstoodError
        lemma, node = self._noun(node)
        word = self._word(Use(lemma, "n", is_genus=is_genus))
        return self._described(Phrase(word), node)

    def _stands_for_object(self, node: Node) -> bool:
        assert self._object
        is_alternative = node.position == self._object.position + 2 and cues.vague_class(node)
        if is_alternative:  # "someone or something"
            self.classes.pop(Argument.OBJECT, None)
        elif node.position == self._object.position and node.form != GAP_WORD:
            kind = cues.vague_class(node) or lemma_of(node)
            self.classes.update({} if kind == "entity" else {Argument.OBJECT: kind})
        return bool(is_alternative) or node.position == self._object.position

    def _noun(self, node: Node) -> tuple[str, Node]:
        """The longest term that ends in a noun, and the node without that term's words."""
        lemma = lemma_of(node)
        before = [each for each in node.all("compound", "amod") if each.position < node.position]
        for start, first in enumerate(before):
            words = [word.form for each in before[start:] for word in each.words]
            term = " ".join([*words, lemma])
            is_listed = first.role == "compound" and self.senses.knows(term, "n")
            is_other = first.form in word_class("non_subsective")  # a former judge is no judge
            is_own = term == self.entry.term.lower()
            if is_other or (not is_own and (is_listed or self.senses.is_term(term, "n"))):
                return term, node.without(*before[start:])
        return lemma, node

    def _described(self, phrase: Phrase, node: Node) -> Phrase:
        roles: list[Role] = []
        modifiers: list[Meaning] = []
        clauses: list[Meaning] = []
        for child in node.without(*_GRAMMATICAL).children:
            is_clause = child.role in ("relcl", "acl", "amod") and child.position > node.position
            if child.role == "det" and child.form in ("a", "an", "the", "some"):
                continue
            if child.role == "acl" and child.first("mark"):
                purpose = partial(
                    self._dependent, child.as_role("advcl"), phrase.word, _Place(None)
                )
                roles += self._optional(purpose)
            elif is_clause:
                clauses += self._optional(partial(self._clause, child))
            elif child.role == "amod":
                modifiers += self._optional(partial(self._qualities, child, "a"))
            elif child.role in ("nmod", "obl") and cues.is_lacked(child):
                clauses += self._optional(partial(self._lack, child))
            elif child.role in ("nmod", "obl"):
                exists = phrase.word.lemma not in listed_as("unreal") | word_class("intensional")
                roles += self._optional(partial(self._oblique, child, exists=exists))
            elif child.role == "poss" and child.form in self._own:
                roles.append(Role("of", Argument.SUBJECT))
            elif child.role == "compound" and all(n.role == "compound" for n in child.walk()):
                compound = " ".join([*(word.form for word in child.words), phrase.word.lemma])
                modifiers.append(Phrase(WordSense(f"{compound}.n", compound, "n")))
            else:
                self._leave_out()
        return Phrase(phrase.word, tuple(roles), tuple(modifiers), tuple(clauses))

    def _lack(self, node: Node) -> list[Meaning]:
        def having() -> Meaning:
            thing = self._things(node.without("det") if "no" in node.forms("det") else node)
            roles = Role(SUBJECT, Argument.HOST), Role(OBJECT, thing)
            return Phrase(self._word(Use("have", "v")), roles)

        return [self._denied(having)]

    def _clause(self, node: Node) -> list[Meaning]:
        has_pronoun = any(each.kind in ("RELATIVE", "WH_ADVERB") for each in node.walk())
        is_bare = node.role == "relcl" and not has_pronoun  # "a form a customer signs"
        if any(each.kind == "WHOSE" for each in node.walk()):
            raise NotUnderstoodError
        return [self._predicates(node, _Place(Argument.HOST, Argument.HOST if is_bare else None))]

    def _word(self, use: Use) -> WordSense:
        word = self.senses.choose(use, self.entry)
        self.uses.setdefault(word, use)
        return word


def joined(parts: Sequence[Meaning], *, are_all: bool) -> Meaning:
    distinct = tuple(dict.fromkeys(parts))
    if not distinct:
        raise NotUnderstoodError
    return distinct[0] if len(distinct) == 1 else Junction("and" if are_all else "or", distinct)


def _role(name: str, filler: Meaning | None) -> tuple[Role, ...]:
    return (Role(name, filler),) if filler else ()
