"""A sentence as words that know their heads, whether or not the grammar can read it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from reasoner.english.parsing.parser import MOST_TOKENS, looks_english, try_parse
from reasoner.english.parsing.scores import RELATIONS, TAGS, score
from reasoner.english.segmentation.tokens import Token, tokenize
from reasoner.english.syntax import Tree
from reasoner.english.words.morphology import lemma

# The grammar's own names for roles, and those of Universal Dependencies, which the scores use.
_ROLES = {
    "passive": "aux:pass",
    "poss": "nmod:poss",
    "prt": "compound:prt",
    "relcl": "acl:relcl",
    "preconj": "cc:preconj",
    "unmarked": "obl:unmarked",
    "gapccomp": "ccomp",
    "gapxcomp": "xcomp",
}


@dataclass(eq=False)
class Word:
    """A token, with its span in the whole text, its Penn tag and its role under its head."""

    form: str
    start: int
    end: int
    tag: str = ""
    role: str = "root"
    head: Word | None = field(default=None, repr=False)
    children: list[Word] = field(default_factory=list, repr=False)

    @cached_property
    def lemma(self) -> str:
        return lemma(self.form, self.tag)

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith("VB")

    def all(self, *roles: str) -> list[Word]:
        return [child for child in self.children if child.role in roles]

    def first(self, *roles: str) -> Word | None:
        return next(iter(self.all(*roles)), None)

    def forms(self, *roles: str) -> set[str]:
        return {child.form for child in self.all(*roles)}

    def lineage(self) -> Iterator[Word]:
        """Yield this word, its head, and so on up to the root."""
        word: Word | None = self
        while word:
            yield word
            word = word.head


def analyse(sentence: str, offset: int = 0) -> list[Word]:
    """Parse a sentence that starts at `offset`. If the grammar cannot read all, the scores do."""
    tokens = tokenize(sentence)
    if not looks_english([token.text for token in tokens]):
        return []
    words = [Word(each.text.lower(), each.start + offset, each.end + offset) for each in tokens]
    tree = try_parse(sentence)
    if tree and not any(node.role == "gap" for node in tree.root.walk()):
        _follow_tree(words, tree)
    else:
        for first in range(0, len(words), MOST_TOKENS):
            piece = slice(first, first + MOST_TOKENS)
            _follow_scores(words[piece], tokens[piece])
    for word in words:
        if word.head:
            word.head.children.append(word)
    return words


def _follow_tree(words: Sequence[Word], tree: Tree) -> None:
    for word in words:
        word.role = "punct"
    words[tree.root.position].role = "root"
    for node in tree.root.walk():
        own = words[node.position]
        own.tag = node.word.tag
        for inner in words[node.word.first : node.word.last + 1]:
            if inner is not own:
                _attach(inner, own, "fixed")
        for child in node.children:
            _attach(words[child.position], own, _ROLES.get(child.role, child.role))


def _follow_scores(words: Sequence[Word], tokens: Sequence[Token]) -> None:
    scores = score([token.text for token in tokens])
    for index, word in enumerate(words):
        word.tag = TAGS[scores.tags[index].argmax()]
        if (head := scores.arcs[index].argmax()) < len(words):
            _attach(word, words[head], RELATIONS[scores.relations[index, head].argmax()])


def _attach(word: Word, head: Word, role: str) -> None:
    """An arc that would close a cycle is left out."""
    if word not in head.lineage():
        word.head, word.role = head, role
