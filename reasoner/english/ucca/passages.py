"""Passages from sentences, or from another passage's tokens."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from reasoner.english.parsing.lexicon import is_punctuation
from reasoner.english.parsing.parser import MOST_TOKENS, try_parse
from reasoner.english.segmentation import sentences as splitter
from reasoner.english.segmentation.tokens import tokenize
from reasoner.english.syntax import Tree
from reasoner.english.ucca.building import add_punctuation, annotate
from reasoner.english.ucca.sentence import analyse
from reasoner.evidence import Source
from reasoner.ucca import Passage, Token, Unit
from reasoner.ucca.nodes import TOKEN_LAYER

_STOPS, _PAUSES = frozenset(".?!"), frozenset(",;:")


def from_text(sentences: Sequence[Source], id: str, file: str) -> Passage:
    """Annotate the text of some sentences as one passage.

    >>> passage = from_text([Source("note.txt", 1, 1, "Omar opened the door.")], "1", "note.txt")
    >>> [(scene.main_relation.text, len(scene.participants)) for scene in passage.scenes]
    [('opened', 2)]
    """
    passage = Passage(id, file)
    root = passage.add_unit(None)
    for source in sentences:
        text = source.text or ""
        _add_sentence(passage, root, text, try_parse(text), source.line)
    return passage


def from_tree(tree: Tree) -> Passage:
    """Annotate one reading of a sentence."""
    passage = Passage("1")
    _add_sentence(passage, passage.add_unit(None), tree.text, tree, None)
    return passage


def reparse(passage: Passage) -> Passage:
    """Annotate a passage's tokens afresh. They keep their ids, and the passage is left alone."""
    fresh = Passage(passage.id, passage.file, passage.line, header=passage.header)
    fresh.attributes = passage.attributes
    fresh.layers = {
        name: replace(each) for name, each in passage.layers.items() if name == TOKEN_LAYER
    }
    fresh.tokens = [replace(token, incoming=[]) for token in passage.tokens]
    fresh.nodes = {token.id: token for token in fresh.tokens}
    root = fresh.add_unit(None)
    for tokens in _sentences(fresh.tokens):
        _annotate(fresh, root, tokens, [token.text for token in tokens], None)
    return fresh


def _add_sentence(
    passage: Passage, root: Unit, text: str, tree: Tree | None, line: int | None
) -> None:
    found = tokenize(text)
    tokens = [
        passage.add_token(text[each.start : each.end], is_punctuation=is_punctuation(each.text))
        for each in found
    ]
    for token in tokens:
        token.line = line
    _annotate(passage, root, tokens, [each.text for each in found], tree)


def _annotate(
    passage: Passage, root: Unit, tokens: Sequence[Token], texts: Sequence[str], tree: Tree | None
) -> None:
    for piece in _pieces(texts):
        own = tokens[piece]
        if words := [index for index, token in enumerate(own) if not token.is_punctuation]:
            annotate(passage, root, own, analyse(texts[piece], words, tree))
        else:
            for token in own:
                add_punctuation(passage, root, token)


def _pieces(texts: Sequence[str]) -> Iterator[slice]:
    """Cut what is too long for the parser, after a stop or else a pause where there is one."""
    start = 0
    while len(texts) - start > MOST_TOKENS:
        ends = range(start + MOST_TOKENS, start + MOST_TOKENS // 4, -1)
        end = max(ends, key=lambda at: (texts[at - 1] in _STOPS, texts[at - 1] in _PAUSES))
        yield slice(start, end)
        start = end
    yield slice(start, len(texts))


def _sentences(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    """A passage marks no sentences, only paragraphs."""
    offsets = accumulate((len(token.text) + 1 for token in tokens[:-1]), initial=0)
    starts = {start for start, _ in splitter.split(" ".join(token.text for token in tokens))}
    paragraphs = [token.attributes.get("paragraph") for token in tokens]
    cuts = [
        index
        for index, offset in enumerate(offsets)
        if index and (offset in starts or paragraphs[index] != paragraphs[index - 1])
    ]
    return (tokens[start:end] for start, end in pairwise([0, *cuts, len(tokens)]))
