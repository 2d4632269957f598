"""The headings, labels and afterthoughts by which a text says that some sentences are no facts."""

import re
from collections.abc import Iterator, Sequence

from reasoner.english.meanings import word_class
from reasoner.evidence import Source, Unread

_LIST_CLASSES = ("conditional", "negating", "hedging", "qualifying", "over_negation", "governing")
_LABEL = re.compile(r"(?:[\w#-]+ ){0,2}[\w#-]+(?=: )")
_DISCLAIMERS = "|".join(sorted(word_class("disclaiming")))
_REPORTS = "|".join(sorted(word_class("sourcing")))
_AFTERTHOUGHT = re.compile(
    rf"""(?:(?:but|yet|or|however|at\ least),?\ ){{0,2}}
    (?: (?:this|that)(?:\ claim|\ story)?\ (?:is|was|remains|proved|turned\ out)
        (?:\ (?:to\ be|only|just|still|simply|entirely|an?))*\ (?:not\ true|{_DISCLAIMERS})
      | (?:(?:this|that),?(?:\ at\ least,?)?\ (?:is|was)\ what|so)
        \ (?:[\w'’-]+\ ){{1,5}}(?:{_REPORTS})
    )[.!]""",
    re.IGNORECASE | re.VERBOSE,
)


def governs_a_list(line: str) -> bool:
    """Whether a line is like "The alarm rings if:" or "Bo denied that:"."""
    forms = _forms(line)
    return line.endswith(":") and any(forms & word_class(name) for name in _LIST_CLASSES)


def heads_no_facts(heading: str) -> bool:
    """Whether a heading is like "Common myths" or "Goals for 2025"."""
    return not _forms(heading).isdisjoint(word_class("not_facts"))


def sifted(sentences: Sequence[Source]) -> Iterator[Source | Unread]:
    """Set aside each sentence of a paragraph that its label, or the next sentence, disowns."""
    texts = [each.text or "" for each in sentences]
    for sentence, text, following in zip(sentences, texts, [*texts[1:], ""], strict=False):
        label = _LABEL.match(text)
        # In "Bo said that it failed. That is false.", Bo still said so.
        is_report = not _forms(text).isdisjoint(word_class("sourcing"))
        if label and _forms(label[0]) & word_class("disclaiming"):
            yield Unread(sentence, f'the label "{label[0]}" keeps it from being a fact')
        elif _AFTERTHOUGHT.fullmatch(following) and not is_report:
            yield Unread(sentence, "the next sentence keeps it from being a fact")
        else:
            yield sentence


def _forms(words: str) -> set[str]:
    return {word.strip(",:.") for word in words.lower().split()}
