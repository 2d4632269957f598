"""What a text calls each thing at each place: its name, or a pronoun."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from reasoner.english.parsing.lexicon import lexicon
from reasoner.english.realisation import indefinite, listed, possessive
from reasoner.english.words.gazetteer import is_place
from reasoner.generation.clauses import Mention, Part, is_finite, pronoun_of
from reasoner.generation.facts import Fact, Predicate, Thing
from reasoner.generation.messages import key_of
from reasoner.generation.names import bare_name, name
from reasoner.generation.persons import is_about_place, is_person
from reasoner.generation.templates import Model, spaced

_POSSESSIVES = {"he": "his", "she": "her", "it": "its", "they": "their"}
_ARTICLES = ("a", "an", "the")
_HOME = re.compile(r" \(([^()\s][^()]*)\)$")


def _opens_with_verb(parts: Sequence[Part]) -> bool:
    return any(isinstance(part, str) and is_finite(part) for part in parts[:1])


class References:
    """Words one sentence after another, and remembers whom the last was about."""

    def __init__(self, context: Sequence[Fact], model: Model) -> None:
        self._context, self._model = context, model
        self._topic: str | None = None
        self._rivals: list[Thing] = []
        self._pronouns: dict[Thing, str | None] = {}
        self._named: set[Thing] = set()
        labels = {thing.label for fact in context for thing in (fact.subject, fact.object)}
        self._stems = Counter(label.rpartition(", ")[0] or label for label in labels)
        keys = {key_of(thing) for fact in context for thing in (fact.subject, fact.object)}
        self._uses = Counter(model.names[key].text for key in keys if key in model.names)

    def relative_for(self, mention: Mention) -> str:
        thing = mention.things[0]
        is_someone = self._pronoun(thing) in ("he", "she") or is_person(thing, self._context)
        return "who" if is_someone else "which"

    def continues(self, mention: Mention) -> bool:
        """Whether a sentence may open with a pronoun for this thing."""
        if mention.key is None or mention.key != self._topic:
            return False
        own = self._pronoun(mention.things[0])
        return own is not None and all(self._pronoun(each) != own for each in self._rivals)

    def worded(self, parts: Sequence[Part], topic: Mention, subjects: Sequence[Thing]) -> str:
        """Word a sentence, given what it is about and the subjects of its facts."""
        at = parts.index(topic)
        leads = at == 0 or (parts[at - 1] == "," and _opens_with_verb(parts[at + 1 :]))
        is_known = leads and self.continues(topic)
        words: list[str] = []
        pending, after_name = [*parts][::-1], -2
        while pending:
            part = pending.pop()
            if isinstance(part, str):
                words.append(part)
                continue
            is_owner = pending[-1:] == ["'s"]
            if is_owner:
                pending.pop()
            is_subject = words[-1:] in ([], ["and"], [";"]) and pending[-1:] != [","]
            is_subject |= words[-1:] == [","] and after_name < 0 and leads
            is_topic = part.key is not None and part.key == topic.key
            short = self._pronoun(part.things[0]) if is_topic and is_known else None
            if short and (is_owner or is_subject):
                words.append(_POSSESSIVES[short] if is_owner else short)
            else:
                # "Akron, United States" has no article.
                following = pending[-1] if pending else ""
                is_address = after_name == len(words) - 1 and words[-1] == "," and not is_topic
                text = self._phrase(part, words, pending, is_address and following != "is")
                if is_address:  # not "Graz, Austria, Austria"
                    words[-2] = words[-2].removesuffix(f", {text}")
                words.append(possessive(text) if is_owner else text)
            is_known, after_name = is_known or is_topic, len(words)
        is_about_it = leads or any(key_of(each) == topic.key for each in subjects)
        self._topic = topic.key if is_about_it else None
        self._rivals = [each for each in subjects if key_of(each) != topic.key]
        return spaced(words)

    def _phrase(
        self, mention: Mention, words: list[str], pending: list[Part], is_bare: bool
    ) -> str:
        """A name in its place. It takes over the article that `words` end in."""
        if mention.words:
            return mention.words
        article = words.pop() if words and words[-1] in _ARTICLES else None
        names = [
            self._name(each, mention.predicate, is_bare or bool(article)) for each in mention.things
        ]
        # "The {1} language" must not make "the Danish language language".
        word = str(pending[-1]).lower() if pending else ""
        is_noun = not is_finite(word) and word not in lexicon().never_open
        if is_noun and _HOME.sub("", names[-1]).lower().endswith(f" {word}"):
            pending.pop()
        if article in ("a", "an"):
            return listed([*map(indefinite, names)])
        return f"the {listed(names)}" if article else listed(names)

    def _name(self, thing: Thing, predicate: Predicate | None, is_bare: bool) -> str:
        learnt = self._model.names.get(key_of(thing))
        has_unit = thing.is_literal and name(thing, predicate) != name(thing)
        if learnt and self._uses[learnt.text] == 1 and not has_unit:
            words = learnt.text.removeprefix("the ") if is_bare else learnt.text
        else:
            words = (bare_name if is_bare else name)(thing, predicate)
        is_first = thing not in self._named
        self._named.add(thing)
        short, _, qualifier = words.rpartition(", ")
        is_address = short and short != qualifier and not thing.is_literal
        if is_address and self._stems[short.removeprefix("the ")] < 2:
            is_said = self._says_where(thing, qualifier)
            if is_said or (not is_first and is_place(qualifier)):
                return short
        # There is a "Labour Party" in many countries.
        home = _HOME.search(thing.label)
        if home and is_first and home[1].split()[-1][0].isupper() and home[1] not in words:
            return words if self._says_where(thing, home[1]) else f"{words} ({home[1]})"
        return words

    def _says_where(self, thing: Thing, place: str) -> bool:
        """Whether a fact ties a thing to a place, which spares "Albany, Oregon is in Oregon"."""
        for fact in self._context:
            ends = {bare_name(fact.subject), bare_name(fact.object)}
            if place in ends and thing in (fact.subject, fact.object):
                return True
            is_inside = fact.object.label.endswith(f", {place}") and fact.subject == thing
            if is_inside and is_about_place(fact.predicate.label):
                return True
        return False

    def _pronoun(self, thing: Thing) -> str | None:
        if thing not in self._pronouns:
            self._pronouns[thing] = pronoun_of(thing, self._context, self._model)
        return self._pronouns[thing]
