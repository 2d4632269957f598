"""Trees as CoNLL-U, in the conventions of Universal Dependencies."""

from __future__ import annotations

from reasoner.english.parsing.lexicon import is_punctuation, lexicon
from reasoner.english.parsing.scores import RELATIONS, TAGS, Scores, score
from reasoner.english.syntax import Node, Tree
from reasoner.english.words.morphology import lemma

_ROOT = -1


def dumps(tree: Tree) -> str:
    scores = score([token.text for token in tree.tokens])
    tags = [TAGS[row.argmax()] for row in scores.tags]
    heads, relations = {tree.root.position: _ROOT}, {tree.root.position: "root"}
    for node in tree.root.walk():
        word = node.word
        if word.first == word.last:
            tags[word.position] = word.tag
        for child in node.children:
            heads[child.position] = node.position
            likelihood = scores.relations[child.position, node.position]
            relations[child.position] = max(
                lexicon().relations(child.role), key=lambda name: likelihood[RELATIONS.index(name)]
            )
    # The grammar does not attach punctuation or the inner words of an expression; the scores do.
    for index, token in enumerate(tree.tokens):
        if index not in heads:
            heads[index] = _host(tree.root, index, heads, scores)
            best = RELATIONS[scores.relations[index, heads[index]].argmax()]
            relations[index] = "punct" if is_punctuation(token.text) else best
    lines = [f"# text = {' '.join(tree.text.split())}"]
    for index, (token, tag) in enumerate(zip(tree.tokens, tags, strict=True)):
        base = token.text if tag.startswith("NNP") else lemma(token.text, tag)
        columns = (index + 1, token.text, base, "_", tag, "_", heads[index] + 1, relations[index])
        lines.append("\t".join([*map(str, columns), "_", "_"]))
    return "\n".join(lines) + "\n"


def _host(root: Node, index: int, heads: dict[int, int], scores: Scores) -> int:
    """The likeliest head that makes no cycle, within the token's expression or gap if any."""
    spans = [range(w.first, w.last + 1) for w in root.words if w.first <= index <= w.last]
    hosts = spans[0] if spans else range(len(scores.tags))

    def leads_back(host: int) -> bool:
        while host in heads:
            host = heads[host]
        return host == index

    return max((h for h in hosts if not leads_back(h)), key=lambda host: scores.arcs[index, host])
