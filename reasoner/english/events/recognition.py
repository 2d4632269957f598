"""Which words are events, and of which class (Saurí et al. 2005, "Evita")."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from reasoner.english.events.dependencies import Word
from reasoner.english.events.verb_groups import VerbGroup, is_semi_auxiliary, verb_group
from reasoner.english.events.vocabulary import phases, words
from reasoner.english.words.morphology import possible_tags
from reasoner.english.words.time_nouns import is_time_noun
from reasoner.english.words.wordnet import Link, Sense, senses

_FUNCTIONAL = ("aux", "aux:pass", "cop", "case", "mark", "fixed", "flat")
_ATTRIBUTIVE = ("amod", "compound")

# The share of a noun's uses that must be of happenings: in general, where one is picked out, and
# where its place in the sentence calls for an event.
_MOSTLY, _OFTEN, _SOMETIMES = 0.75, 0.5, 0.1


@dataclass(frozen=True, eq=False)
class Event:
    word: Word
    kind: str
    """Its class."""
    group: VerbGroup

    @property
    def pos(self) -> str:
        return {"V": "VERB", "N": "NOUN", "J": "ADJECTIVE"}.get(self.word.tag[:1], "PREPOSITION")


def find_events(sentence: Iterable[Word]) -> list[Event]:
    return [Event(word, _class_of(word), verb_group(word)) for word in sentence if _is_event(word)]


def _is_event(word: Word) -> bool:
    if word.form == "according":
        return word.role == "case" and not word.first("aux")
    if word.role in _FUNCTIONAL or word.role in _ATTRIBUTIVE or not word.form[0].isalpha():
        return False
    if word.is_verb:
        return _is_verbal_event(word)
    if word.tag in ("NN", "NNS"):
        return _is_nominal_event(word)
    return word.tag.startswith("JJ") and _is_state(word)


def _is_verbal_event(verb: Word) -> bool:
    if (verb.lemma in ("be", "do") and not verb.first("obj")) or is_semi_auxiliary(verb):
        return False
    # In the simple present, a relative clause says what a thing is or does as a rule.
    is_stative = verb.lemma in words("state") or verb.role == "acl:relcl"
    is_standing = is_stative and verb.tag in ("VBZ", "VBP")
    return verb.tag == "VBD" or not (is_standing or verb.lemma in words("relational"))


def _is_nominal_event(noun: Word) -> bool:
    is_subject = noun.role == "nsubj" and noun.head and _is_said_of_events(noun.head)
    if is_subject or noun.forms("case") & words("temporal_prepositions"):
        return _share_of_happenings(noun.lemma) >= _SOMETIMES
    is_particular = noun.tag == "NN" and noun.first("det", "nmod:poss")
    is_generic = noun.tag == "NN" and not is_particular and not noun.first("nmod")
    least = _OFTEN if is_particular else _MOSTLY
    return not is_generic and _share_of_happenings(noun.lemma) >= least


def _is_said_of_events(predicate: Word) -> bool:
    """Whether a predicate is like "began", or like "was on Monday"."""
    if predicate.first("cop") and predicate.first("case"):
        return is_time_noun(predicate.lemma)
    return predicate.lemma in words("happening_verbs")


def _is_state(adjective: Word) -> bool:
    """A predicate is a state if it is an attitude, or is said to hold at some time only."""
    if not adjective.first("cop"):
        return False
    return adjective.lemma in words("intensional_state") or verb_group(adjective).tense == "PAST"


@lru_cache(maxsize=1 << 14)
def _share_of_happenings(noun: str) -> float:
    """Weigh each sense by its count in WordNet's tagged texts, smoothed by its rank."""
    weights = {
        sense: sense.count(noun) + 1 / rank for rank, sense in enumerate(senses(noun, "n"), 1)
    }
    if not weights:
        return float(noun.endswith("ing") and "VBG" in possible_tags(noun))
    happening = sum(weight for sense, weight in weights.items() if _happens(noun, sense))
    return happening / sum(weights.values())


def _happens(noun: str, sense: Sense) -> bool:
    kinds = {each.lemmas[0] for each in (sense, *sense.ancestors())}
    if sense.category in words("happenings"):
        is_deverbal = any(to.pos == "v" for _, to in sense.related_words(noun, Link.DERIVATION))
        return kinds.isdisjoint(words("practices")) and (is_deverbal or "activity" not in kinds)
    return "speech act" in kinds


def _has_a_phase(verb: Word) -> bool:
    """Tell "stopped the search" and "kept going" from "stopped the car" and "kept it"."""
    if complement := verb.first("xcomp"):
        is_purpose = verb.lemma in ("stop", "halt", "quit") and "to" in complement.forms("mark")
        return not is_purpose
    if verb.lemma == "last":
        return True
    things = [each for each in verb.all("obj") if each.tag.startswith("NN")]
    is_concrete = any(_share_of_happenings(each.lemma) < _SOMETIMES for each in things)
    return verb.lemma != "keep" and not is_concrete


def _class_of(word: Word) -> str:
    lemma, has_clause = word.lemma, bool(word.first("ccomp"))
    if word.form == "according":
        return "REPORTING"
    if word.tag.startswith("JJ"):
        return "I_STATE" if lemma in words("intensional_state") else "STATE"
    if not word.is_verb:
        if lemma in phases():
            return "ASPECTUAL"
        is_intensional = lemma in words("intensional_action") and word.first("acl")
        return "I_ACTION" if is_intensional else "OCCURRENCE"
    if lemma in words("reporting") or (has_clause and lemma in words("reporting_a_clause")):
        return "REPORTING"
    if lemma in phases() and _has_a_phase(word):
        return "ASPECTUAL"
    if lemma in words("perception"):
        return "PERCEPTION"
    if lemma in words("intensional_state"):
        return "I_STATE"
    if lemma in words("intensional_action"):
        return "I_ACTION"
    if lemma in words("state"):
        return "STATE"
    is_governing = has_clause or (lemma in words("intensional_with_a_verb") and word.first("xcomp"))
    return "I_ACTION" if is_governing else "OCCURRENCE"
