"""The gap in a wh-question, and the phrases of a sentence that stand in the same place."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from reasoner.discourse.sought import Aim, Sought
from reasoner.discourse.words import implied_words
from reasoner.english import meanings
from reasoner.english.composition.nodes import is_a, is_measure, is_verb, lemma_of, preposition_of
from reasoner.english.composition.repairs.corrections import repaired
from reasoner.english.syntax import Node, Tree
from reasoner.english.vocabulary import Word
from reasoner.english.words import animacy
from reasoner.knowledge.asking.values.times import is_time

ADVERBIAL = (Aim.TIME, Aim.SINCE, Aim.PLACE, Aim.LENGTH)
_NOMINAL = (Aim.THING, Aim.AMOUNT, Aim.NUMBER)


class Gap(NamedTuple):
    aim: Aim
    asking: Node | None
    verb: Node
    preposition: str
    before: str
    after: str
    """The question's words on each side of the gap, without `asking` or the preposition."""
    is_subject: bool = False
    is_figure: bool = False
    """Whether it is in "What was revenue in 2023?", where `verb` is the noun."""

    @property
    def lemmas(self) -> set[str]:
        """The words beside which a source may give the answer: "start" as well as "begin"."""
        word = Word(lemma_of(self.verb), "v")
        alike = implied_words(word) if is_verb(self.verb) else ()
        return {word.lemma, *(each.lemma for each in alike if word in implied_words(each))}


def gap_after(tree: Tree, sought: Sought) -> Gap | None:
    """The gap that "when" or "where" leaves at the end of a yes/no question."""
    verb = _placed_in(tree.root) if not (sought.unit or tree.root.first("conj")) else None
    return Gap(sought.aim, None, verb, "", tree.text.strip(" ?"), "") if verb else None


def gap_in(tree: Tree, sought: Sought) -> Gap | None:
    verb, aim = tree.root, sought.aim
    if aim in (Aim.THING, Aim.AMOUNT) and (gap := _gap_for_a_figure(tree)):
        return gap
    asking = verb.first("filler", "wh")
    if not asking or asking.words[0].first or verb.first("conj") or sought.word or sought.unit:
        return None
    start = tree.tokens[asking.words[-1].last].end
    if aim not in _NOMINAL or asking.kind == "WH_ADVERB":
        return None
    if asking.role == "wh":
        return Gap(aim, asking, verb, preposition_of(asking), tree.text[start:].strip(" ?"), "")
    outer = verb
    while inner := verb.first("gapxcomp", "gapccomp"):
        if inner.role == "gapccomp" and not inner.first("nsubj"):
            end = tree.tokens[verb.word.last].end  # "Who does Ann think left?"
            before, after = tree.text[start:end].strip(), tree.text[end:].strip(" ?")
            return Gap(aim, asking, inner, "", before, after, is_subject=True)
        outer, verb = verb, inner
    stranded = verb.first("stranded")
    last = (stranded or verb.first("prt") or verb).word
    end = tree.tokens[last.last].end
    cut = tree.tokens[last.first].start if stranded else end
    if verb.form == "do" and verb.forms("mark") == ["to"] and not stranded:  # "decide to do"
        verb, cut = outer, tree.tokens[verb.all("mark")[0].word.first].start
    before, after = tree.text[start:cut].strip(), tree.text[end:].strip(" ?")
    return Gap(aim, asking, verb, stranded.form if stranded else "", before, after)


def _gap_for_a_figure(tree: Tree) -> Gap | None:
    noun = tree.root
    is_asked = noun.forms("nsubj") == ["what"] and noun.first("cop") and not noun.first("case")
    times = [each for each in noun.all("obl", "nmod") if _is_a_time(each)]
    if not is_asked or len(times) != 1 or not (is_a(noun, "sums") or is_a(noun, "figures")):
        return None
    before = tree.phrase(noun.without("nsubj", *times))
    return Gap(Aim.AMOUNT, None, noun, "", before, tree.phrase(times[0]), is_figure=True)


def _figures(gap: Gap, tree: Tree) -> Iterator[tuple[str, str]]:
    copula, _, asked = gap.before.partition(" ")
    for state in (each for each in repaired(tree).walk() if is_measure(each)):
        for subject in (e for e in state.all("nsubj") if lemma_of(e) == lemma_of(gap.verb)):
            figure = tree.phrase(state.without("nsubj", "cop", "obl", "nmod", "cc", "conj"))
            # One may ask for "the revenue" where the source has plain "revenue".
            it = asked if subject.first("det") else asked.removeprefix("the ")
            yield figure, f"{copula.capitalize()} {it} {figure} {gap.after}?"


def _placed_in(verb: Node) -> Node | None:
    """Find "retire" in "When does Ann plan to retire?". "When did she decide to?" asks another."""
    if complement := verb.first("xcomp", "ccomp"):
        return complement if is_a(verb, "arranged") and complement.role == "xcomp" else None
    return verb


def fillings(gap: Gap, tree: Tree) -> Iterator[tuple[str, str]]:
    """Each answer that a sentence suggests, and the yes/no question that would confirm it."""
    if gap.is_figure:
        yield from _figures(gap, tree)
        return
    lemmas = gap.lemmas
    for verb in (each for each in repaired(tree).walk() if lemma_of(each) in lemmas):
        span = _span(verb, tree)
        is_start = gap.aim in (Aim.SINCE, Aim.LENGTH) and span and span.startswith("since ")
        if span and (gap.aim is Aim.TIME or is_start):
            label = span.removeprefix("since ") if gap.aim is Aim.SINCE else span
            yield label, f"{gap.before} {span}?"
        for phrase in _adverbials(verb, gap.aim) if gap.aim in ADVERBIAL else _nominals(verb, gap):
            words = tree.phrase(phrase)
            if phrase.role == "ccomp" and not phrase.first("mark", "wh", "filler"):
                words = f"that {words}"
            # What has a verb or preposition of its own goes last, so that nothing attaches to it.
            is_last = gap.preposition or phrase.role == "ccomp" or phrase.first("mark")
            rest = (gap.after, gap.preposition, words) if is_last else (words, gap.after)
            claim = " ".join(filter(None, (gap.before, *rest)))
            yield _label(gap, phrase, tree) or words, f"{claim[0].upper()}{claim[1:]}?"


def _span(state: Node, tree: Tree) -> str | None:
    """Find the time in "was the director from 1990 to 2000"."""
    times = [each for each in state.all("obl", "nmod") if _is_a_time(each)]
    is_span = [*map(preposition_of, times)] in (["from", "to"], ["from", "until"], ["since"])
    return " ".join(map(tree.phrase, times)) if is_span and state.first("cop") else None


def _is_a_time(phrase: Node) -> bool:
    return not is_measure(phrase) and is_time(phrase.word.text)


def _label(gap: Gap, phrase: Node, tree: Tree) -> str | None:
    if gap.aim is Aim.NUMBER:
        return tree.phrase(phrase.all("nummod")[0])
    is_plain = preposition_of(phrase) in ("in", "on", "at", "to", "for")
    return tree.phrase(phrase.without("case")) if gap.aim in ADVERBIAL and is_plain else None


def _adverbials(verb: Node, aim: Aim) -> Iterator[Node]:
    for phrase in verb.all("obl", "nmod"):
        word, unit = preposition_of(phrase), meanings.unit(lemma_of(phrase))
        if is_measure(phrase) or (unit and phrase.forms("det") in (["a"], ["an"])):
            if aim is Aim.LENGTH and word == "for" and unit and unit.is_of_time:
                yield phrase
        elif _is_a_time(phrase):
            if aim is Aim.TIME and word in ("in", "on", "at", "by", "before", "after"):
                yield phrase
        elif aim is Aim.PLACE and phrase.role == "obl":
            is_particular = phrase.kind == "NAME" or phrase.first("det")  # unlike "in cash"
            if is_particular and word in meanings.word_class("places"):
                yield phrase


def _nominals(verb: Node, gap: Gap) -> list[Node]:
    if gap.is_subject:
        found = verb.all("nsubj")
    elif not gap.preposition:
        found = verb.all("ccomp", "xcomp") or verb.all("obj")
    else:  # the phrase may hang on the object: "tested the water for lead"
        phrases = (each for head in (verb, *verb.all("obj")) for each in head.children)
        marked = (each for each in phrases if each.forms("case", "mark") == [gap.preposition])
        found = [each.without("case", "mark") for each in marked]
    return [each for each in found if _is_of_the_kind(each, gap)]


def _is_of_the_kind(phrase: Node, gap: Gap) -> bool:
    assert gap.asking
    asking = gap.asking.without("case")
    if gap.aim is Aim.AMOUNT:
        return is_measure(phrase)
    if asking.kind == "WH_PRONOUN" and not asking.children:
        is_person = phrase.kind in ("NOUN", "NOUNS") and animacy.can_be_person(lemma_of(phrase))
        return asking.form == "what" or is_person or phrase.kind == "NAME"
    said = {each.form for each in asking.without("det").words if each is not asking.word}
    is_same = lemma_of(phrase) == lemma_of(asking) and said <= {each.form for each in phrase.words}
    is_counted = phrase.first("nummod") and not phrase.first("conj")
    return is_same and (gap.aim is not Aim.NUMBER or bool(is_counted))
