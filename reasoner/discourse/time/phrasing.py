"""Plainer words for the ways to say when: "it was only after X that Y" is "after X, Y"."""

from __future__ import annotations

import re

from reasoner.discourse.interpretation.readings import best_tree
from reasoner.discourse.time.idioms import in_plain_phases
from reasoner.discourse.words.tables import entry
from reasoner.english.composition.nodes import lemma_of
from reasoner.english.composition.time.aspect import is_atelic, is_happening
from reasoner.english.meanings import word_class
from reasoner.english.parsing.lexicon import lexicon
from reasoner.english.segmentation.tokens import tokenize
from reasoner.english.syntax import Node
from reasoner.errors import InputError

_UNIT = r"(?:second|minute|hour|day|week|month|year)s?"
_PERIOD = r"(?:day|morning|afternoon|evening|night|week|month|year)"
_POINTED_AT = rf"(?:that|this|last|next) {_PERIOD}\b"
_WHEN = rf"(?:{_POINTED_AT}|(?:in|on|before|after) [A-Z\d]|during |yesterday|today)"
_LATER = r"(?:[Oo]nly (?:after|when|once)|[Nn]ot (?:until|till)(?: after)?)"
_FRACTIONS = {
    "an hour and a half": "ninety minutes",
    "one and a half hours": "ninety minutes",
    "an hour and a quarter": "seventy-five minutes",
    "two and a half hours": "150 minutes",
    "three quarters of an hour": "forty-five minutes",
    "three-quarters of an hour": "forty-five minutes",
    "a quarter of an hour": "fifteen minutes",
    "half an hour": "thirty minutes",
}
_FRACTION = re.compile(rf"(?<!and )\b(?:{'|'.join(_FRACTIONS)})\b(?!['’])", re.IGNORECASE)
_CLEFT = re.compile(
    rf"(?:It was(?:n['’]t until(?: after)?| {_LATER})|It was (?=[^,]*(?:ed|\d) )"
    rf"((?:[\w-]+ ){{0,3}}?(?:{_UNIT} |shortly |just |well |long )|)(after|before))"
    rf" (.+?),? that (?!{_PERIOD}\b)(.+)"
)
_INVERTED = re.compile(
    rf"(?:Only (?:then|later|afterwards?)|{_LATER} (.+?),?) (did|was|were) (.+?)\.?"
)
_NOT_UNTIL = re.compile(
    r"([^,]+? (?:did|was|were))(?: not|n['’]t) ([^,]+?) (?:until|till) (?!\d)(?:after )?(.+)"
)
_ALREADY = (
    re.compile(r"(?:By the time|When(?=.* had already )) (?P<limit>[^,]+), (?P<done>.+ had .+)\."),
    re.compile(r"(?P<done>[^,]+ had [^,]+) by the time (?P<limit>[^,]+)\."),
    re.compile(r"(?P<done>[^,]+ had [^,]+) by (?P<limit>the (?:start|end) of the [a-z ]+)\."),
    re.compile(r"(?P<done>[^,]+ had already [^,]+) when (?P<limit>[^,]+)\."),
)
_ONCE = re.compile(
    rf"([^,]+?) (?:(?:only|just|exactly) )?once(?: only)? (that {_PERIOD}|on [\w ]*\d{{4}})"
    r"(?:,| [-–—]|:) (?:and that was |namely )?(at \d.+)"
)
_PERFECT_QUESTION = re.compile(r"Had ([^,]+?) (before|after|when) ([^,]+)\?")
_THAT_WAS = re.compile(r"^(That|This) (?:was|took place) (?=at \d\d?:\d\d|before |after )")
_SHORTER = (
    (
        re.compile(r"(?<=ed )(?:only |just )?a single time\b|\b(?:only|just) one time\b"),
        "only once",
    ),
    (re.compile(r"( (?:before|after) [^,]+), (?:and )?not (?:before|after)\.$"), r"\1."),
    (
        re.compile(r"^([^,]+ed) first, (?:and )?(?:only )?then (?=the |it |he |she )([^,]+)\.$"),
        r"\1 before \2.",
    ),
    (re.compile(r"^(Had [^,]+) by the time (?!of )([^,]+\?)$"), r"\1 before \2"),
    (re.compile(r"^(?:Some time a|Only a|A)fter (?:that|this),"), "Afterwards,"),
    (re.compile(r"\b([Ss]oon|[Ss]hortly) after (?:that|this)(?=[,.])"), r"\1 afterwards"),
    (re.compile(rf"\b({_UNIT}) post[- ](?=discharge|admission|surgery|operation)"), r"\1 after "),
    (re.compile(r"(?<=ed) (?:some time |only )?after that\.$"), " afterwards."),
    (re.compile(r"^It was (\d\d?:\d\d(?: ?[ap]m)?(?: that \w+)?) when "), r"At \1, "),
    (re.compile(r"\b(at \d\d?)\.([0-5]\d ?[ap]\.?m\b)", re.IGNORECASE), r"\1:\2"),
    (
        re.compile(r"(\d:\d\d(?: ?[ap]m)?) (?:sharp|on the dot|precisely)(?=[,.;?]| and | on )"),
        r"\1",
    ),
    (re.compile(r"(?<=ed )as soon as (?=[^,]+ had )"), "immediately after "),
    (re.compile(rf"((?:\bnot|n['’]t|\bnever) [^,;]+?) at all(?= {_WHEN})"), r"\1"),
    (re.compile(rf"(?<=ed) all(?= {_POINTED_AT}[,.?])"), " throughout"),
    (re.compile(r"^(?:Was|Were) (the [\w -]+) over (before|by) "), r"Did \1 end \2 "),
    (re.compile(rf"^Within ([\w-]+ {_UNIT}),? (?=the |it |he |she )"), r"At most \1 later, "),
)
_AFTER_THAT = re.compile(rf"\b({_UNIT}) (after|before) (?:that|this)(?=[,.;]| (?:the|it|he|she) )")
_INTO = re.compile(r"\b((?:minute|hour|day|week|month)s?) into (?=(?:the|its|his|her|their) (\w+))")
# Only a numeral takes a bound, and in "less than a week after" the article is one.
_BOUNDED_ONE = re.compile(
    r"\b((?:more|less) than|at least|at most|exactly) an?"
    r"(?= (?:minute|hour|day|week|month|year) (?:after|before|later|earlier)\b)"
)


def plainly(text: str) -> str:
    """Reword a sentence so that its events and their order are stated outright."""
    text = in_plain_phases(_FRACTION.sub(_in_minutes, text))
    text = _BOUNDED_ONE.sub(r"\1 one", text)
    text = _AFTER_THAT.sub(lambda m: f"{m[1]} {'later' if m[2] == 'after' else 'earlier'}", text)
    text = _INTO.sub(_from_the_start, text)
    text = _THAT_WAS.sub(r"\1 happened ", text)
    for pattern, words in _SHORTER:
        text = pattern.sub(words, text)
    try:
        if text.endswith("?"):
            return _limit_first(text) or text
        return _uncleft(text) or _uninverted(text) or _ordered(text) or _once(text) or text
    except InputError:
        return text


def _in_minutes(match: re.Match[str]) -> str:
    words = _FRACTIONS[match[0].lower()]
    return words.capitalize() if match[0][0].isupper() else words


def _from_the_start(match: re.Match[str]) -> str:
    """An hour into the match is an hour after its start. Not so "put hours into the job"."""
    is_opening = len(match.string[: match.start()].split()) <= 2 and "," in match.string
    is_spent = re.search(r"\b(?:put|puts|sank|poured|invested|divided|turned)\b", match.string)
    is_timed = is_opening or (not is_spent and is_happening(match[2]))
    return f"{match[1]} after the start of " if is_timed else match[0]


def _limit_first(question: str) -> str | None:
    """The verb that "had" asks about comes ahead of "before", however the words could be parsed."""
    match = _PERFECT_QUESTION.fullmatch(question)
    if not match or best_tree(question).root.word.first < len(tokenize(f"Had {match[1]}")):
        return None
    if best_tree(f"Had {match[1]}?").root.word.tag != "VBN":
        return None
    return f"{match[2].title()} {match[3]}, had {match[1]}?"


def _uncleft(text: str) -> str | None:
    if not (match := _CLEFT.fullmatch(text)):
        return None
    measure, word, limit, main = match.groups("")
    if re.search(rf"\bthat (?!{_PERIOD}\b)", main) and " had " not in limit:
        return None  # either "that" may be the cleft's
    opening = f"{measure}{word or _after(text, limit)}"
    return f"{opening[0].upper()}{opening[1:]} {limit}, {main}"


def _after(text: str, limit: str) -> str:
    """What was "not until 1990" was in 1990, and what was "not until noon" was at noon."""
    if re.search(r"(?:after|once) " + re.escape(limit), text) or " had " in limit:
        return "after"
    if re.search(r"(?:until|till) \d", text):
        return "at" if ":" in limit else "on" if re.match(r"\d\d? ", limit) else "in"
    best = best_tree(f"{limit[0].upper()}{limit[1:]}.").root
    if not best.first("nsubj") or _goes_on(best) or best.first("cop"):
        raise InputError("the limit is no completed event")
    return "after"


def _uninverted(text: str) -> str | None:
    """Read "only after X did the gate open"."""
    if not (match := _INVERTED.fullmatch(text)):
        return None
    limit, auxiliary, rest = match.groups()
    question = f"{auxiliary.title()} {rest}?"
    if not (subject := best_tree(question).root.first("nsubj")):
        return None
    words = best_tree(question).phrase(subject)
    if not rest.startswith(f"{words} "):
        return None
    main = f"{words} {auxiliary}{rest.removeprefix(words)}"
    return f"{_after(text, limit).title()} {limit}, {main}." if limit else f"Afterwards, {main}."


def _ordered(text: str) -> str | None:
    """What "did not open until after X" opened after it; what "had opened by the time", before."""
    if (match := _NOT_UNTIL.fullmatch(text)) and _is_done(f"{match[1]} {match[2]}."):
        return f"{match[1]} {match[2]} {_after(text, match[3].rstrip('.'))} {match[3]}"
    for match in filter(None, (each.fullmatch(text) for each in _ALREADY)):
        done = match["done"].replace(" had already ", " had ")
        is_calendric = re.search(rf" of the (?:\w+ )?{_PERIOD}$", match["limit"])
        if not is_calendric and _is_done(f"{done[0].upper()}{done[1:]}."):
            is_fronted = match.start("limit") < match.start("done")
            limit = match["limit"]
            return f"Before {limit}, {done}." if is_fronted else f"{done} before {limit}."
    return None


def _is_done(sentence: str) -> bool:
    """Whether it tells outright of one completed event."""
    root = best_tree(sentence).root
    is_simple = root.kind == "VERB" and not root.first("ccomp", "xcomp", "conj", "advcl")
    return is_simple and not _goes_on(root) and root.word.tag != "VBG" and not _is_denied(root)


def _goes_on(verb: Node) -> bool:
    return is_atelic(verb) and lemma_of(verb) not in entry("verbs", "signalling")


def _is_denied(root: Node) -> bool:
    denying = {*word_class("negating"), *word_class("denying"), "any", "anyone", "anything"}
    return any(each.form in denying for each in root.walk())


def _once(text: str) -> str | None:
    """In "rang once that day, at 9:00" the day bounds the count, and the hour is an aside."""
    if not (match := _ONCE.fullmatch(text)) or match[1].endswith((" least", " than", " most")):
        return None
    said, day, hour = match.groups()
    if not _is_outright(said):
        return None
    if (first := said.split()[0].lower()) in lexicon().closed and first != "i":
        said = said[0].lower() + said[1:]
    return f"{day[0].upper()}{day[1:]}, {said} only once, {hour}"


def _is_outright(clause: str) -> bool:
    """Whether it says, in one plain clause, what one thing did."""
    root = best_tree(f"{clause}.").root
    is_plural = any(each.kind == "NOUNS" for each in root.all("nsubj"))
    return not (root.first("ccomp", "xcomp", "conj", "advcl") or is_plural or _is_denied(root))
