"""A clause for any predicate, from the grammatical shape of its label and the sort of its value."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from reasoner.english.label_shapes import (
    Nominal,
    Verbal,
    converse,
    head_of,
    is_active,
    is_adverb,
    is_participle,
    is_preposition,
    shape_of,
)
from reasoner.english.realisation import (
    Tense,
    indefinite,
    listed,
    participle,
    plural,
    possessive,
    verb_group,
    words_for,
)
from reasoner.english.words.morphology import lemma, possible_tags
from reasoner.generation.facts import Fact, Thing
from reasoner.generation.literals import Sort, is_identifier, value_of, without_unit
from reasoner.generation.names import bare_name, in_lower_case, name
from reasoner.generation.paraphrases import EACH_INDEFINITE, happening, verb_for
from reasoner.generation.persons import is_a, is_kind_of, is_plural, tense_of

RDF_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"

_COUNT = re.compile(r"(?:(?:total )?(?:number|count|no\.?) of|num) (.+)|(.+) count")
_TIME_PREPOSITIONS = {Sort.DAY: "on", Sort.PERIOD: "in"}
_YEAR = re.compile(r"1\d{3}|20\d\d")


@dataclass(frozen=True, slots=True)
class DefaultClause:
    """The words after a subject: "was | born in | Graz", or "has | | 250 | employees"."""

    verb: str
    """Finite, and agreeing with the grammatical subject."""
    lead: str
    objects: str
    tail: str = ""
    attribute: str = ""
    """If there is one, the grammatical subject is "the capital of" the thing, or "its capital"."""

    @property
    def verb_phrase(self) -> str:
        return " ".join(filter(None, (self.verb, self.lead, self.objects, self.tail)))

    def about(self, subject: str, determiner: str | None = None) -> str:
        """The whole clause. A `determiner` such as "its" stands for the subject of an attribute."""
        if not self.attribute:
            return f"{subject} {self.verb_phrase}"
        if determiner is None and not any(map(is_preposition, self.attribute.split())):
            return f"the {self.attribute} of {subject} {self.verb_phrase}"
        return f"{determiner or possessive(subject)} {self.attribute} {self.verb_phrase}"


def default_clause(facts: Sequence[Fact], context: Sequence[Fact] = ()) -> DefaultClause:
    """Word facts that share a subject and a predicate.

    The `context` is all the facts of the text. It tells, for instance, that the subject has died.

    >>> from reasoner.generation.facts import Predicate
    >>> holt, born = Thing("urn:holt", "Mira Holt"), Predicate("urn:born", "birth date")
    >>> default_clause([Fact(holt, born, Thing(None, "1901-05-04"))]).about("Mira Holt")
    'Mira Holt was born on 4 May 1901'
    """
    return _Realiser(facts, context or facts).clause()


def has_converse(label: str) -> bool:
    """Whether facts of a label can be said of their object."""
    return converse(_shape(label)) is not None


def _shape(label: str) -> Verbal | Nominal:
    """Of two labels in one, as in "town / city", the first is taken."""
    words = without_unit(label)[0]
    return shape_of(re.sub(r"(?<=[a-z]{4})/[a-z]{4,}", "", words.split(" / ")[0]))


class _Realiser:
    def __init__(self, facts: Sequence[Fact], context: Sequence[Fact]) -> None:
        self._facts, self._context = facts, context
        self._subject, self._predicate = facts[0].subject, facts[0].predicate
        self._tense = tense_of(self._subject, context)
        self._is_plural = is_plural(self._subject, context)
        self._names = [*dict.fromkeys(self._name(fact.object) for fact in facts)]
        if len(self._names) < len({fact.object.iri for fact in facts}):
            self._names = [fact.object.label or self._name(fact.object) for fact in facts]
        self._sorts = {self._sort(fact.object) for fact in facts}

    def clause(self) -> DefaultClause:
        if self._predicate.iri == RDF_TYPE:
            return self._verbal(Verbal("be", EACH_INDEFINITE))
        shape = _shape(self._predicate.label)
        if self._predicate.is_inverse:
            turned = converse(shape)
            assert turned is not None, "only a label that has a converse is turned round"
            return self._verbal(turned) if isinstance(turned, Verbal) else self._had(turned.noun)
        if self._sorts == {Sort.TRUTH} and len(self._names) == 1:
            return self._truth(shape, self._names == ["true"])
        if dated := self._dated(shape):
            return dated
        label = without_unit(self._predicate.label)[0]
        if self._sorts == {Sort.NUMBER} and _may_be_counted(label):
            shape = Nominal(label)
        if isinstance(shape, Verbal):
            return self._related(shape)
        noun = _in_order(shape.noun)
        if self._sorts <= {Sort.NUMBER, Sort.AMOUNT}:
            return self._counted(noun) or self._measured(noun)
        if self._sorts == {Sort.TEXT} and (verb := verb_for(noun, self._facts, self._context)):
            return self._verbal(verb)
        is_one_of_many = shape.is_had and head_of(noun) in words_for("shared_relations") | {"part"}
        if is_one_of_many and not is_kind_of(noun, "person"):
            return self._had(noun)
        return self._attribute(noun)

    def _name(self, thing: Thing) -> str:
        words = name(thing, self._predicate)
        is_namesake = thing.iri and thing != self._subject and words == name(self._subject)
        return (
            "itself"
            if thing == self._subject and not thing.gender
            else thing.label
            if is_namesake
            else words
        )

    def _sort(self, thing: Thing) -> Sort:
        return value_of(thing, self._predicate.label).sort if thing.is_literal else Sort.TEXT

    def _verbal(self, shape: Verbal, tail: str = "") -> DefaultClause:
        names, lead = self._names, shape.rest
        if lead.endswith(EACH_INDEFINITE):
            lead = lead.removesuffix(EACH_INDEFINITE)
            names = [*dict.fromkeys(self._as_kind(fact.object) for fact in self._facts)]
        verb = shape.finite(self._tense, is_plural=self._is_plural)
        return DefaultClause(verb, lead, listed(names), tail)

    def _related(self, shape: Verbal) -> DefaultClause:
        """Place the value among a label's words: "has Y to its north", "is located in area Y"."""
        words = shape.rest.split()
        if shape.verb == "have" and words[1:] and is_preposition(words[0]):
            return self._verbal(replace(shape, rest=""), shape.rest)
        if shape.verb in words_for("auxiliaries"):
            return self._verbal(shape)
        if shape.verb == "be" and words[1:] and words[-1] == "by" and _is_countable(words[0]):
            *noun_words, last = words[:-1]  # "music by", "oath sworn by"
            is_verb = bool(noun_words) and is_participle(last)
            clause = self._attribute(" ".join(noun_words if is_verb else words[:-1]))
            return replace(clause, lead=f"{last} by" if is_verb else "by")
        end = max((i + 1 for i, word in enumerate(words) if is_preposition(word)), default=0)
        noun = " ".join(words[end:])
        if noun and "NN" in possible_tags(words[-1]) and self._sorts == {Sort.TEXT}:
            is_called_so = all(bare_name(fact.object) == noun for fact in self._facts)
            if is_called_so or (end > 1 and shape.verb == "be"):
                return self._verbal(replace(shape, rest=" ".join(words[:end])))
            if (
                words[end] not in ("a", "an", "the")
                and (end or shape.verb != "be")
                and "while" not in words
            ):
                noun = plural(noun) if self._names[1:] else noun
                return self._verbal(replace(shape, rest=" ".join([*words[:end], "the", noun])))
        return self._verbal(shape)

    def _as_kind(self, kind: Thing) -> str:
        noun = in_lower_case(bare_name(kind))
        if self._is_plural:
            return plural(noun)
        return (
            f"a piece of {noun}"
            if noun.split()[-1] in words_for("uncountable")
            else indefinite(noun)
        )

    def _attribute(self, noun: str) -> DefaultClause:
        """As in "the capital of X is Y"."""
        head, after = _split_at_preposition(noun)
        has_many = len(self._names) > 1
        tags = possible_tags(head.split()[-1])
        if has_many and ("NN" in tags or not tags):
            head = plural(head)
        is_many = has_many or _is_plural(head.split()[-1])
        is_past = noun.split()[0] in words_for("bygone")
        [verb] = verb_group("be", Tense.PAST if is_past else self._tense, is_plural=is_many)
        names = [_without_head(each, noun) for each in self._names]
        is_held = self._sorts <= {*_TIME_PREPOSITIONS} and is_kind_of(noun, "act")
        link = (
            _TIME_PREPOSITIONS[min(self._sorts, key=str)]
            if is_held and head_of(noun) not in words_for("times")
            else ""
        )
        return DefaultClause(verb, link, listed(names), attribute=f"{head} {after}".rstrip())

    def _had(self, noun: str) -> DefaultClause:
        """As in "X has the parts Y and Z", which leaves room for others."""
        if not all(fact.object.label for fact in self._facts):
            role = plural(noun) if len(self._names) > 1 else indefinite(noun)
            return self._verbal(Verbal("have"), f"as {role}")
        return self._verbal(Verbal("have", f"the {plural(noun) if self._names[1:] else noun}"))

    def _truth(self, shape: Verbal | Nominal, is_true: bool) -> DefaultClause:
        if isinstance(shape, Nominal):
            noun = shape.noun
            if shape.is_had:
                is_bare = plural(noun) == noun
                words = f"no {noun}" if not is_true else noun if is_bare else indefinite(noun)
                return self._with_no_object(Verbal("have", words), is_true=True)
            if not _is_quality(noun):
                return self._attribute(noun)
            shape = Verbal("be", noun)
        elif shape.tense is Tense.PAST and is_participle(self._predicate.label):
            shape = Verbal("be", self._predicate.label)  # "deprecated" is a state
        elif shape.verb == "be" and shape.rest and _is_countable(shape.rest):
            shape = Verbal("be", indefinite(shape.rest), shape.tense)
        return self._with_no_object(shape, is_true=is_true)

    def _with_no_object(self, shape: Verbal, *, is_true: bool) -> DefaultClause:
        if is_true:
            return DefaultClause(
                shape.finite(self._tense, is_plural=self._is_plural), shape.rest, ""
            )
        if shape.verb in words_for("auxiliaries") or shape.verb == "do":
            verb = shape.finite(self._tense, is_plural=self._is_plural)
            verb, words = ("cannot", []) if verb == "can" else (verb, ["not"])
        else:
            verb, *words = verb_group(
                shape.verb, shape.tense or self._tense, is_plural=self._is_plural, is_negated=True
            )
        return DefaultClause(verb, " ".join(filter(None, [*words, shape.rest])), "")

    def _dated(self, shape: Verbal | Nominal) -> DefaultClause | None:
        """As in "was launched on 4 May 1901", for "launch date", "launched" or "launched at"."""
        are_years = self._sorts == {Sort.NUMBER} and all(map(_YEAR.fullmatch, self._names))
        if not are_years and not self._sorts <= {*_TIME_PREPOSITIONS}:
            return None
        words = without_unit(self._predicate.label)[0].split()
        if isinstance(shape, Verbal) and words[-1] in ("in", "on", "at"):
            words = words[:-1]
        if words[1:] and words[0] in words_for("times") and is_participle(words[-1]):
            words = words[1:]  # "date first published"
        attribute = ""
        if words[2:] and words[-2:] == ["as", "of"]:
            return DefaultClause("is", "as of", listed(self._names), attribute=" ".join(words[:-2]))
        if words == ["date"] and is_a(self._subject, "event"):
            shape = Verbal("take", "place", Tense.PAST)
        elif words and (verbal := _participial(words)):
            shape = verbal
        elif isinstance(shape, Verbal):
            if shape.rest.rpartition(" ")[2] not in ("in", "on", "at"):
                return None
            shape = Verbal(shape.verb, shape.rest.rpartition(" ")[0], shape.tense, shape.adverb)
        elif (found := happening(shape.noun, "times")) and (
            not are_years or is_participle(words[-1])
        ):
            attribute, shape = found
            if attribute in map(head_of, self._subject.classes):
                attribute = ""
            elif attribute and shape.verb == "be":
                return None  # a ship's "ship launch" is its own, but its "engine delivery" is not
        else:
            return None
        is_many = plural(attribute) == attribute if attribute else self._is_plural
        link = "on" if self._sorts == {Sort.DAY} else "in"
        if len(self._sorts) > 1:
            links = (_TIME_PREPOSITIONS[self._sort(fact.object)] for fact in self._facts)
            dates = [
                f"{each} {self._name(fact.object)}"
                for each, fact in zip(links, self._facts, strict=True)
            ]
            link, objects = "", listed(dates)
        else:
            objects = listed(self._names)
        if self._facts[0].is_future:
            shape = _due(shape)
        lead = f"{shape.rest} {link}".strip()
        return DefaultClause(
            shape.finite(self._tense, is_plural=is_many), lead, objects, attribute=attribute
        )

    def _counted(self, noun: str) -> DefaultClause | None:
        """As in "has 23 floors", for "floor count", "number of floors" or "floors"."""
        if len(self._names) > 1 or not re.fullmatch(r"[\d,]+", self._names[0]):
            return None
        count = _COUNT.fullmatch(noun)
        head, after = _split_at_preposition(count[1] or count[2] if count else noun)
        words = head.split()
        if words[0] in ("the", "a", "an", "all") or (
            not count and words_for("postponed") & {*words}
        ):
            return None
        plurals = [at for at, word in enumerate(words) if _is_plural(word)]
        if not count and plurals[-1:] != [len(words) - 1]:
            return None
        if self._names == ["1"] and plurals and words[plurals[-1]].islower():
            words[plurals[-1]] = lemma(words[plurals[-1]], "NNS")
        elif self._names != ["1"] and not plurals and "NN" in (possible_tags(words[-1]) or {"NN"}):
            words[-1] = plural(words[-1])
        return self._verbal(Verbal("have"), " ".join([*words, after]).rstrip())

    def _measured(self, noun: str) -> DefaultClause:
        """As in "has an elevation of 25 metres above sea level"."""
        head, after = _split_at_preposition(noun)
        if (
            noun == "age"
            and self._sorts == {Sort.NUMBER}
            and is_a(self._subject, "person", self._context)
        ):
            return self._verbal(Verbal("be"), "year old" if self._names == ["1"] else "years old")
        if self._sorts == {Sort.AMOUNT} and " " not in noun and is_kind_of(noun, "substance"):
            return self._verbal(Verbal("have"), f"of {noun}")
        tags = possible_tags(head.split()[-1])
        is_measure = (
            "NN" in tags and "NNS" not in tags and not is_identifier(noun) and not head[0].isdigit()
        )
        if not is_measure or self._names[1:] or after.startswith(("of ", "as ")):
            return self._attribute(noun)
        return self._verbal(Verbal("have", f"{indefinite(head)} of"), after)


def _due(shape: Verbal) -> Verbal:
    """Turn "was launched" into "is due to be launched": a graph's date to come is only a plan."""
    if shape.tense is not Tense.PAST:
        return shape
    words = "due to", shape.adverb, shape.verb, shape.rest
    return Verbal("be", " ".join(filter(None, words)), Tense.PRESENT)


def _may_be_counted(label: str) -> bool:
    """Before a number, "wins" is a noun. "Costs" and "weighs" are not."""
    first = (label.split() or [""])[0]
    return (
        "NNS" in possible_tags(first)
        and first not in words_for("measuring")
        and not is_preposition(label.split()[-1])
    )


def _participial(words: list[str]) -> Verbal | None:
    """Before a date, "founded" is "was founded" where before a name it is active."""
    adverb, (head, *rest) = (
        (words[0], words[1:]) if words[1:] and is_adverb(words[0]) else ("", words)
    )
    if (
        not is_participle(head)
        or (rest and not is_preposition(rest[0]))
        or (rest and is_preposition(rest[-1]))
    ):
        return None
    verb = lemma(head, "VBN")
    if is_active(verb):
        return Verbal(verb, " ".join(rest), Tense.PAST, adverb)
    return Verbal(
        "be",
        " ".join(
            filter(
                None,
                [
                    adverb,
                    participle(verb) if head.endswith("ed") and possible_tags(head) else head,
                    *rest,
                ],
            )
        ),
        Tense.PAST,
    )


def _in_order(noun: str) -> str:
    """Put back an adjective that a label has last, so as to sort well: "area total"."""
    *words, last = noun.split()
    if len(words) == 1 and (last in words_for("postponed") or possible_tags(last) == {"JJ"}):
        return f"{last} {words[0]}"
    return noun


def _without_head(name: str, noun: str) -> str:
    """The language is "French", and not "the French language"."""
    words = name.removeprefix("the ").split()
    is_repeated = len(words) == 2 and words[1] == head_of(noun) and words[0][0].isupper()
    return words[0] if is_repeated else name


def _split_at_preposition(noun: str) -> tuple[str, str]:
    words = noun.split()
    end = next((i for i, word in enumerate(words) if i and is_preposition(word)), len(words))
    return " ".join(words[:end]), " ".join(words[end:])


def _is_plural(word: str) -> bool:
    tags = possible_tags(word)
    return word == "people" or ("NNS" in tags and "NN" not in tags)


def _is_quality(words: str) -> bool:
    last = words.split()[-1]
    return "JJ" in possible_tags(last) or is_participle(last)


def _is_countable(words: str) -> bool:
    first, *_ = every = words.split()
    is_noun = "NN" in possible_tags(every[-1]) and not _is_quality(words)
    return is_noun and first not in ("a", "an", "the") and not any(map(is_preposition, every))
