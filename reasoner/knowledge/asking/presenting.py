"""Editing a proof for its reader. Every line and assumption that it cited stays cited."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from reasoner.evidence import Standing, Statement
from reasoner.knowledge.asking.inference_patterns import Pattern, Patterns, is_word_knowledge
from reasoner.knowledge.words.mentions import lemmas_in
from reasoner.logic.symbols import MEMBER
from reasoner.logic.terms import Apply, ForAll, Implies, Term
from reasoner.prover.explaining import PART
from reasoner.prover.steps.orders import ONE_SENTENCE

_Step = Statement[Any]

_LINKS = "property", "class", "name", "its label"
"""The rules by which a word is matched to a resource."""


def present(root: _Step, wording: str, sentences: Collection[Statement[Term]]) -> _Step:
    """Name the patterns, fold the steps that say nothing new, and put the text's steps first."""
    patterns = Patterns(root, sentences)
    if root.source and patterns.is_aside(root):
        sentence = replace(root, claim=root.source.text or "")
        rule = f"{PART} ({Pattern.APPOSITIVE})"
        return Statement(root.content, wording, None, Standing.DERIVED, rule, (sentence,))
    steps = list(root.support())
    uses = Counter(premise for step in steps for premise in step.premises)
    edited: dict[_Step, tuple[_Step, ...]] = {}
    handed_on: dict[_Step, set[Pattern]] = {}
    for step in steps:
        if step.standing is not Standing.DERIVED:
            continue
        premises = (each for premise in step.premises for each in edited.get(premise, [premise]))
        new = replace(step, premises=tuple(dict.fromkeys(premises)))
        used = patterns.of(step).union(*(handed_on.get(each, ()) for each in step.premises))
        if step is root:
            return _conclusion(_with_patterns(new, used), sentences)
        if _says_nothing_new(new) or _swaps_a_word(new, root):
            edited[step] = tuple(each for each in new.premises if each not in _restated(new))
            handed_on[step] = used - {Pattern.APPOSITIVE} if _restated(new) else used
        else:
            edited[step] = (_with_patterns(_absorbing(new, uses), used),)
    return root


def _conclusion(root: _Step, sentences: Collection[Statement[Term]]) -> _Step:
    def place(premise: _Step) -> tuple[bool, bool]:
        is_from_text = any(each.source in cited for each in premise.support())
        return not is_from_text, not is_from_text and premise.standing is not Standing.CONVENTION

    cited = {each.source for each in sentences}
    match root.premises:
        case [only] if _are_alike(only, root):
            return replace(root, rule="as assumed") if only.standing is Standing.ASSUMED else only
    return replace(root, premises=tuple(sorted(root.premises, key=place)))


def _says_nothing_new(step: _Step) -> bool:
    """Whether a step only moves a fact between a graph's words and English, or repeats it."""
    shown = [each for each in step.premises if each.standing is not Standing.ASSUMED]
    facts = [each for each in step.premises if each.rule not in _LINKS]
    is_bridge = len(facts) == 1 and any(
        each.rule in _LINKS and isinstance(each.content, ForAll | Implies) for each in step.premises
    )
    return is_bridge or bool(_restated(step)) or any(_are_alike(step, each) for each in shown)


def _swaps_a_word(step: _Step, root: _Step) -> bool:
    """Whether a step only replaces a word in a sentence that the conclusion cites anyway."""
    others = [each for each in step.premises if not is_word_knowledge(each)]
    return len(others) < len(step.premises) and all(each in root.premises for each in others)


def _restated(step: _Step) -> list[_Step]:
    """The sentence behind "Atlas is a server", where it says "Atlas is one of the servers" too."""
    sentence, membership = _about_a_member(step) or (None, None)
    if sentence and membership and isinstance(step.content, Apply):
        words = {*step.claim.lower().split()} - {"a", "an"}
        return [sentence] if words <= lemmas_in(membership.claim) else []
    return []


def _about_a_member(step: _Step) -> tuple[_Step, _Step] | None:
    """A step's premises, if one sentence both speaks of a group and names a member of it."""
    match step.premises:
        case [Statement(content=Apply(relation)) as membership, sentence] if (
            relation == MEMBER and sentence.source and sentence.source == membership.source
        ):
            return None if sentence.premises else (sentence, membership)
    return None


def _absorbing(step: _Step, uses: Counter[_Step]) -> _Step:
    """Let a step cite the line of a premise that need not be a step of its own."""
    if member := _about_a_member(step):
        return _citing(step, member[0])
    for premise in step.premises:
        is_line = premise.standing is Standing.STATED and not premise.premises
        is_reworded = step.rule == ONE_SENTENCE and uses[premise] == len(step.premises) == 1
        if is_line and premise.source and (is_reworded or premise.claim == step.rule):
            return _citing(step, premise)
    return step


def _citing(step: _Step, line: _Step) -> _Step:
    premises = tuple(each for each in step.premises if each is not line)
    return replace(step, source=line.source, premises=premises)


def _with_patterns(step: _Step, patterns: set[Pattern]) -> _Step:
    rule = step.rule
    meanings = dict.fromkeys(each.claim for each in step.premises if is_word_knowledge(each))
    if meanings and sum(not is_word_knowledge(each) for each in step.premises) == 1:
        rule = " and ".join(meanings)
    names = ", ".join(each for each in Pattern if each in patterns)
    return replace(step, rule=f"{rule} ({names})" if names else rule)


def _are_alike(one: _Step, other: _Step) -> bool:
    return one.claim.rstrip(".").casefold() == other.claim.rstrip(".").casefold()
