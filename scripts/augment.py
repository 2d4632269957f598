"""Make treebank sentences more like the parser's input: clauses, questions and new words."""

from dataclasses import replace
from random import Random

from reasoner.english.words.morphology import readings
from reasoner.english.words.spelling import add_ending
from scripts.treebanks import ROOT, Tree, Word

_DO = {"VBD": "did", "VBZ": "does", "VBP": "do"}
_FINITE = {*_DO, "MD"}
_AUXILIARIES = {"aux", "aux:pass", "cop"}
_SUBJECTS = {"nsubj", "nsubj:pass", "expl"}
_LOOSE = {"punct", "parataxis", "discourse", "vocative", "list", "dep", "cc", "mark"}
_OPEN_TAGS = {"NN", "NNS", "NNP", "JJ", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ"}
_UNCONTRACTED = {"'s": "is", "'re": "are", "'m": "am", "'ve": "have", "'ll": "will", "'d": "would"}
_ONSETS = "b bl br ch d dr f fl fr g gl gr j k l m n p pl qu r s sh sl sn st t tr v w y z"
_CODAS = "b ck ch d f g l ll m mp n nd nk p r rb rf rg rk rp sh st t x z"
_ENDINGS = ("", "", "", "", "le", "y", "er", "et", "on", "us", "a", "ish", "in", "ate")
_NEW_WORD, _NEW_AUXILIARY, _NEW_STOP, _NEW_DEGREE = -1, -2, -3, -4


def _children(tree: Tree, head: Word, relations: set[str]) -> Tree:
    return [word for word in tree if word.head == head.id and word.relation in relations]


def _phrase(tree: Tree, head: Word) -> Tree:
    inside = {head.id}
    while more := {word.id for word in tree if word.head in inside} - inside:
        inside |= more
    return [word for word in tree if word.id in inside]


def _without(tree: Tree, words: Tree) -> Tree:
    dropped = {word.id for word in words}
    return [word for word in tree if word.id not in dropped]


def _root(tree: Tree) -> Word:
    return next(word for word in tree if word.head == ROOT)


def _finish(tree: Tree, stop: str) -> Tree:
    first = replace(tree[0], text=tree[0].text[0].upper() + tree[0].text[1:])
    return [first, *tree[1:], Word(_NEW_STOP, stop, stop, ".", _root(tree).id, "punct")]


def simple_clauses(tree: Tree) -> list[Tree]:
    """Cut out the short finite clauses that can stand alone, each starting with its subject."""
    if any(word.text == "?" for word in tree):
        return []
    clauses = []
    for head in tree:
        subjects = _children(tree, head, _SUBJECTS)
        if not subjects or head.relation not in ("root", "ccomp", "advcl", "conj", "parataxis"):
            continue
        clause = _phrase(tree, head)
        for child in [word for word in clause if word.head == head.id]:
            is_clause = child.relation == "conj" and _children(tree, child, _SUBJECTS)
            is_fronted = child.id < subjects[0].id and child.relation in ("advmod", "obl", "advcl")
            if child.relation in _LOOSE or is_clause or is_fronted:
                clause = _without(clause, _phrase(tree, child))
        verb = [*_children(clause, head, _AUXILIARIES), head][0]
        if (
            3 <= len(clause) <= 18
            and verb.tag in _FINITE
            and clause[0] in _phrase(tree, subjects[0])
            and subjects[0].id < verb.id
            and not any(word.tag in ("WP", "WRB") and word.head == head.id for word in tree)
        ):
            if clause[0].tag not in ("NNP", "NNPS") and clause[0].text != "I":
                clause[0] = replace(clause[0], text=clause[0].text.lower())
            root = replace(head, head=ROOT, relation="root")
            clauses.append([root if word.id == head.id else word for word in clause])
    return clauses


def statement(clause: Tree) -> Tree:
    return _finish(clause, ".")


def question(clause: Tree, random: Random) -> Tree:
    """Turn a simple clause into a yes/no question or a wh-question."""
    root = _root(clause)
    gaps = _children(clause, root, {"nsubj", "nsubj:pass", "obj", "obl"})
    if not gaps or random.random() < 0.5:
        adverb = random.choice(["when", "where", "why", "how"])
        opening = [Word(_NEW_WORD, adverb, adverb, "WRB", root.id, "advmod")]
        return _finish((opening if random.random() < 0.15 else []) + _invert(clause), "?")
    gap = random.choice(gaps)
    phrase = _phrase(clause, gap)
    asked = _wh_phrase(clause, gap, random)
    if gap.relation in _SUBJECTS:
        rest = _without(clause, phrase)
        return _finish(asked + (_invert(rest) if _children(rest, root, {"expl"}) else rest), "?")
    prepositions = _children(clause, gap, {"case"})
    if random.random() < 0.3:
        return _finish(prepositions + asked + _invert(_without(clause, phrase)), "?")
    return _finish(asked + _invert(_without(clause, _without(phrase, prepositions))), "?")


def _wh_phrase(clause: Tree, gap: Word, random: Random) -> Tree:
    if gap.tag not in ("NN", "NNS") or random.random() < 0.35:
        pronoun = random.choice(["who", "what"])
        return [replace(gap, text=pronoun, lemma=pronoun, tag="WP")]
    modifiers = [
        word
        for child in _children(clause, gap, {"amod", "compound"})
        for word in _phrase(clause, child)
        if child.id < gap.id
    ]
    if gap.tag == "NNS" and random.random() < 0.4:
        how = Word(_NEW_DEGREE, "how", "how", "WRB", _NEW_WORD, "advmod")
        return [how, Word(_NEW_WORD, "many", "many", "JJ", gap.id, "amod"), *modifiers, gap]
    determiner = random.choice(["which", "which", "what"])
    return [Word(_NEW_WORD, determiner, determiner, "WDT", gap.id, "det"), *modifiers, gap]


def _invert(clause: Tree) -> Tree:
    root = _root(clause)
    verb = [*_children(clause, root, _AUXILIARIES), root][0]
    if verb is root and root.lemma != "be" and root.tag in _DO:
        do = Word(_NEW_AUXILIARY, _DO[root.tag], "do", root.tag, root.id, "aux")
        conjuncts = [word for word in _children(clause, root, {"conj"}) if word.tag == root.tag]
        return [do] + [
            replace(word, text=word.lemma, tag="VB") if word in (root, *conjuncts) else word
            for word in clause
        ]
    following = clause[clause.index(verb) + 1 :][:1]
    negation = [word for word in following if word.text == "n't"]
    text = "has" if (verb.text, verb.lemma) == ("'s", "have") else verb.text
    fronted = [replace(verb, text=_UNCONTRACTED.get(text, text)), *negation]
    return fronted + _without(clause, fronted)


def invented_lemmas(count: int, random: Random) -> list[str]:
    """Coin pronounceable words that the dictionary lacks."""
    parts = (_ONSETS.split(), "aeiou", _CODAS.split(), _ENDINGS)
    coined = ("".join(random.choice(choices) for choices in parts) for _ in range(count))
    return [word for word in coined if not readings(word)]


def disturb(tree: Tree, invented: list[str], random: Random) -> Tree:
    """At random, drop the final stop, lower the first capital and swap in invented words."""
    stop = tree[-1]
    is_leaf = all(word.head != stop.id for word in tree) and len(tree) > 2
    if stop.text in (".", "?") and is_leaf and random.random() < 0.25:
        tree = tree[:-1]
    if tree[0].tag not in ("NNP", "NNPS", None) and random.random() < 0.05:
        tree = [replace(tree[0], text=tree[0].text.lower()), *tree[1:]]
    rate = random.choice([0, 0, 0, 0, 0, 0.05, 0.15, 0.5 if len(tree) < 12 else 0.1])
    return [
        _disguise(word, random.choice(invented)) if random.random() < rate else word
        for word in tree
    ]


def _disguise(word: Word, lemma: str) -> Word:
    if word.tag not in _OPEN_TAGS or word.lemma in ("", "be", "have", "do", "many"):
        return word
    text = add_ending(lemma, word.tag)
    return replace(word, text=text.capitalize() if word.text[0].isupper() else text)
