"""From a glossary's entries to a classified ontology, its rules and its faults."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from reasoner.english.realisation import listed
from reasoner.english.words.wordnet import sense_named
from reasoner.errors import ReasonerError
from reasoner.evidence import Finding, Severity, Source
from reasoner.formats.glossary import Entry, circles
from reasoner.learning.definitions.meanings import WordSense
from reasoner.learning.ontology.classification import Classification, classify, culprits
from reasoner.learning.ontology.cycles import Cycle, break_cycles
from reasoner.learning.ontology.names import LEXINFO, Names, upper_class
from reasoner.learning.ontology.rounds import Progress, Vocabulary, follow
from reasoner.learning.ontology.translation import state_axioms, translate
from reasoner.learning.ontology.writing import Section, Writer
from reasoner.owl.dl.syntax import Construct, Entity, nodes
from reasoner.rdf import PREFIXES, Term, iri, literal

ROUNDS = 2
"""Each further round is a few hundred more of WordNet's definitions, and adds little to a term."""
PAPER_ROUNDS = 12
NAMESPACE = f"{PREFIXES['r']}glossary:"
MAX_JUSTIFIED_FINDINGS = 10

_MAX_PASSES = 5
"""One conflict can hide another, so HermiT runs again when some are set aside."""
_PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adjective"}


@dataclass(frozen=True)
class LearntOntology:
    turtle: str
    rules: str
    """The text of a `.rules` file, for the roles that share a filler."""
    findings: tuple[Finding, ...]
    rounds: tuple[Counter[str], ...]
    """How many senses of each part of speech were new in each round, from the glossary's own."""
    read: int
    """How many of the glossary's own definitions were read."""
    classes: int
    is_classified: bool


def learn_ontology(
    glossary: Sequence[Entry],
    dictionary: Sequence[Entry] = (),
    *,
    rounds: int = ROUNDS,
    namespace: str = NAMESPACE,
    progress: Progress = lambda _, entries: entries,
) -> LearntOntology:
    """Define a glossary's terms in OWL, and then the senses that they use, from `dictionary`."""
    iri(namespace)
    vocabulary = follow(glossary, dictionary, rounds, progress)
    builder = _Builder(vocabulary, namespace)
    faults = builder.classify()
    writer, sections = Writer(namespace), [*builder.sections.values()]
    findings = [*builder.findings, *faults]
    # A term can also lead back to itself through its roles, which harms no class.
    in_cycles = {s for each in findings if "/cycle" in each.code for s in each.related}
    terms = [each for each in glossary if not sense_named(each.sense or "")]
    findings += (each for each in circles(terms) if not in_cycles.issuperset(each.related))
    return LearntOntology(
        writer.ontology(sections),
        writer.rules(sections),
        tuple(sorted(findings, key=lambda each: (each.file, each.line or 0, each.code))),
        tuple(Counter(word.pos for word in each) for each in vocabulary.rounds),
        sum(word in vocabulary.definitions for word in builder.own),
        len(sections),
        all(each.code != "ontology/unclassified" for each in faults),
    )


class _Builder:
    def __init__(self, vocabulary: Vocabulary, namespace: str) -> None:
        self._vocabulary = vocabulary
        self.own = dict.fromkeys(word for each in vocabulary.rounds[:1] for word in each)
        self._names = Names(namespace, [each for each in self.own if not sense_named(each.id)])
        cycles = break_cycles(vocabulary, {w: self._kinds(w) for w in vocabulary.definitions})
        self.findings = [*map(self._cycle, cycles), *self._unread()]
        self.sections: dict[Entity, Section] = {}
        hypernyms = vocabulary.hypernyms()
        for word in dict.fromkeys([*vocabulary.entries, *sorted(hypernyms)]):
            self._add(word, hypernyms.get(word, ()))

    def classify(self) -> list[Finding]:
        """Add what HermiT infers, and report the classes that can have no members."""
        if not self.sections:
            return []
        try:
            for passes in count(1):
                axioms = [axiom for each in self.sections.values() for axiom in each.axioms]
                found = classify(axioms)
                if passes == _MAX_PASSES or not self._set_aside(found.unsatisfiable):
                    break
            faults = [*self._unsatisfiable(found, axioms)]
        except ReasonerError as error:
            file = Source(next(iter(self._vocabulary.entries.values())).source.file)
            message = f"the ontology was not classified: {error}"
            return [Finding.at(file, "ontology/unclassified", Severity.WARNING, message)]
        for axiom in found.inferred:
            self.sections[axiom[1]].inferred.append(axiom)
        return faults

    def _set_aside(self, empty: Sequence[Entity]) -> bool:
        """Do without the dictionary's conflicts: one in a common word empties most classes."""
        words = {class_: self._names.senses.get(class_) for class_ in empty}
        misread = {class_: w for class_, w in words.items() if w and not self._is_term(w)}
        for class_, word in misread.items():
            self.sections[class_].axioms, self.sections[class_].rules = [], []
            if word in self._vocabulary.entries:
                message = f'nothing can meet the definition of "{word.id}", so it is left out'
                self.findings.append(self._finding([word], "ontology/unsatisfiable", message))
        return bool(misread)

    def _kinds(self, word: WordSense) -> list[WordSense]:
        kinds = translate(self._vocabulary.definitions[word], self._names).kinds
        return [self._names.senses[each] for each in kinds if each in self._names.senses]

    def _add(self, word: WordSense, hypernyms: Iterable[WordSense]) -> None:
        class_, entry = self._names(word), self._vocabulary.entries.get(word)
        section = Section(
            class_,
            [*self._annotations(word, entry)],
            "WordNet" if sense_named(word.id) else "its part of speech",
        )
        self.sections[class_] = section
        section.axioms += (("SubClassOf", class_, self._names(each)) for each in hypernyms)
        if entry and (definition := self._vocabulary.definitions.get(word)):
            translation = translate(definition, self._names)
            section.source, section.rules = entry.source, translation.rules
            section.axioms += translation.axioms
            for state, quality in translation.states.items():
                label = literal(f"being {self._label(self._names.senses[quality])}")
                axioms = state_axioms(state, quality)
                stated = Section(state, [("rdfs:label", label)], str(entry.source), axioms)
                self.sections.setdefault(state, stated)
        if word.pos == "v" and not any(
            isinstance(each[2], Entity) for each in section.axioms if each[1] == class_
        ):
            section.axioms.insert(0, ("SubClassOf", class_, upper_class("Event")))

    def _annotations(self, word: WordSense, entry: Entry | None) -> Iterator[tuple[str, Term]]:
        yield "rdfs:label", literal(self._label(word))
        if entry and self._is_term(word):
            yield from (("skos:altLabel", literal(each)) for each in entry.synonyms)
            yield "lexinfo:partOfSpeech", iri(LEXINFO + _PARTS_OF_SPEECH[word.pos])
        if entry:
            yield (
                "skos:definition" if self._is_term(word) else "rdfs:comment",
                literal(entry.definition),
            )
            yield "dcterms:source", literal(str(entry.source))

    def _is_term(self, word: WordSense) -> bool:
        return word in self.own and not sense_named(word.id)

    def _label(self, word: WordSense) -> str:
        """Questions go by labels: a sense must not pass for its word, nor a verb for a noun."""
        if not self._is_term(word):
            return word.id
        return f"to {word.lemma}" if word.pos == "v" else self._vocabulary.entries[word].term

    def _unread(self) -> Iterator[Finding]:
        for word, entry in self._vocabulary.entries.items():
            name = f'the definition of "{self._label(word)}"'
            if not (definition := self._vocabulary.definitions.get(word)):
                yield self._finding([word], "ontology/unread", f"{name} was not understood")
            elif not definition.is_whole and self._is_term(word):
                is_cut = definition.text.casefold() != entry.definition.casefold()
                how = f'as far as "{definition.text}"' if is_cut else "in part"
                message = f"{name} was read only {how}"
                yield Finding.at(entry.source, "ontology/shortened", Severity.INFO, message)

    def _cycle(self, cycle: Cycle) -> Finding:
        first, *rest = (f'"{self._label(each)}"' for each in cycle.words)
        message = f"{first} is defined as a kind of "
        message += ", which is a kind of ".join([*rest, first]) if rest else "itself"
        if not cycle.remedy:
            return self._finding(
                cycle.words, "ontology/cycle", message + ", so they are one class" * bool(rest)
            )
        word, _, new, remedy = cycle.remedy
        message += "; that is left out" if new == word else f"; {remedy}, {new.id}, is used instead"
        return self._finding(cycle.words, "ontology/cycle-broken", message, Severity.INFO)

    def _unsatisfiable(self, found: Classification, axioms: list[Construct]) -> Iterator[Finding]:
        """The glossary's own terms come first, and the first few cite all that they need."""
        senses, entries = self._names.senses, self._vocabulary.entries
        empty = {senses.get(each) for each in (*found.unsatisfiable, *found.dependent)}
        roots = {senses.get(each) for each in found.unsatisfiable}
        allowance = MAX_JUSTIFIED_FINDINGS
        for word in filter(empty.__contains__, entries):
            class_ = self._names(word)
            if word not in roots:
                used = (node for axiom in self.sections[class_].axioms for node in nodes(axiom))
                cited = {senses.get(each) for each in used if isinstance(each, Entity)} & empty
            elif word in self.own and (allowance := allowance - 1) >= 0:
                cited = {senses.get(each) for each in culprits(class_, axioms)}
            else:
                cited = set()
            others = [each for each in entries if each in cited and each != word]
            message = f'nothing can meet the definition of "{self._label(word)}"'
            if others:
                message += ", given " + listed([f'"{self._label(each)}"' for each in others])
            yield self._finding([word, *others], "ontology/unsatisfiable", message)

    def _finding(
        self,
        words: Sequence[WordSense],
        code: str,
        message: str,
        severity: Severity = Severity.WARNING,
    ) -> Finding:
        """A fault in the dictionary is no warning, since the glossary's writer cannot mend it."""
        entries = self._vocabulary.entries
        sources = [entries[each].source for each in words if each in entries]
        severity = severity if any(each in self.own for each in words) else Severity.INFO
        return Finding.at(sources[0], code, severity, message, sources)
