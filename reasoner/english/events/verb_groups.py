"""Tense, aspect, polarity and modality, from a predicate's auxiliaries."""

from typing import NamedTuple

from reasoner.english.events.dependencies import Word
from reasoner.english.events.vocabulary import words

SUBJECTS = ("nsubj", "nsubj:pass", "csubj", "expl")

_TENSES = {"VBD": "PAST", "VBZ": "PRESENT", "VBP": "PRESENT", "VBG": "PRESPART", "VBN": "PASTPART"}
_MODALS = {"'ll": "will", "wo": "will", "sha": "shall", "ca": "can", "'d": "would"}
_ASPECTS = ("NONE", "PROGRESSIVE", "PERFECTIVE", "PERFECTIVE_PROGRESSIVE")


class VerbGroup(NamedTuple):
    """In TimeML's own terms."""

    tense: str = "NONE"
    aspect: str = "NONE"
    polarity: str = "POS"
    modality: str | None = None

    @property
    def is_finite(self) -> bool:
        return self.tense in ("PAST", "PRESENT", "FUTURE")

    @property
    def is_perfect(self) -> bool:
        return self.aspect.startswith("PERFECTIVE")


def verb_group(word: Word) -> VerbGroup:
    polarity = "NEG" if _is_negated(word) else "POS"
    chain = [*_auxiliaries(word), *[word] * word.is_verb]
    if not chain:
        return VerbGroup(polarity=polarity)
    first, *rest = chain
    is_perfect = any(each.lemma == "have" or each.form == "'ve" for each in chain[:-1])
    is_progressive = any(each.tag == "VBG" for each in rest)
    group = VerbGroup("NONE", _ASPECTS[2 * is_perfect + is_progressive], polarity)
    if near_miss := word.forms("advmod") & {"almost", "nearly"}:
        group = group._replace(modality=min(near_miss))
    if first.tag == "MD":
        modal = _MODALS.get(first.form, first.form)
        is_future = modal in ("will", "shall")
        return group._replace(tense="FUTURE") if is_future else group._replace(modality=modal)
    if word.role == "xcomp" and word.head and is_semi_auxiliary(word.head):
        return _under(word.head, group)
    if first.tag == "VB":
        return group._replace(tense="INFINITIVE" if _is_infinitive(word) else "NONE")
    is_main = word is first and first.tag == "VBN" and word.first("nsubj")
    return group._replace(tense="PAST" if is_main else _TENSES.get(first.tag, "NONE"))


def is_semi_auxiliary(word: Word) -> bool:
    """Whether this is the "going" of "is going to fall", or the like of "has to" or "used to"."""
    verb = word.first("xcomp")
    return (
        word.lemma in words("semi_auxiliary")
        and (word.lemma not in ("go", "use") or word.form in ("going", "used"))
        and verb is not None
        and "to" in verb.forms("mark")
        and not word.first("obj", "obl", "aux:pass", "compound:prt")
    )


def subjects(word: Word) -> list[Word]:
    """A conjunct with none of its own shares those of the first."""
    own = word.all(*SUBJECTS)
    return subjects(word.head) if not own and word.role == "conj" and word.head else own


def _under(governor: Word, own: VerbGroup) -> VerbGroup:
    outer = verb_group(governor)._replace(aspect=own.aspect)
    if governor.form == "going":
        is_future = outer.tense == "PRESENT"
        return outer._replace(tense="FUTURE") if is_future else outer._replace(modality="going to")
    return outer if governor.form == "used" else outer._replace(modality=f"{governor.lemma} to")


def _auxiliaries(word: Word) -> list[Word]:
    """A conjunct shares those of the first, as "sold" does in "was built and sold"."""
    own = word.all("aux", "aux:pass", "cop")
    if not own and (first := _first_conjunct(word)):
        return _auxiliaries(first)
    return own


def _first_conjunct(word: Word) -> Word | None:
    is_bare = word.role == "conj" and not word.first(*SUBJECTS)
    return word.head if is_bare and word.head and word.head.tag == word.tag else None


def _is_infinitive(word: Word) -> bool:
    return "to" in (_first_conjunct(word) or word).forms("mark") | word.forms("mark")


def _is_negated(word: Word) -> bool:
    near = [*word.all("advmod", "det", "cc", "cc:preconj"), *word.all(*SUBJECTS, "obj")]
    near += [each for subject in word.all(*SUBJECTS) for each in subject.all("det")]
    if not word.first("aux", "aux:pass") and (first := _first_conjunct(word)):
        near += first.all("advmod") if first.first("aux", "aux:pass") else []
    is_additive = any(each.form in ("only", "just") for each in near)
    is_denied = any(each.form in words("negative") for each in near) and not is_additive
    return is_denied or "without" in word.forms("mark")
