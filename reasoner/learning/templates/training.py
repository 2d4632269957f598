"""Learning templates from texts and their facts, with no labels.

The steps are those of Duma and Klein 2013, "Generating Natural Language from Linked Data:
Unsupervised template extraction": pool, align, choose classes, prune, and learn the order.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from reasoner.generation.facts import Fact
from reasoner.generation.labels import default_clause
from reasoner.generation.messages import key_of, kind_of, messages_of, sort_of
from reasoner.generation.templates import Model, Name, Slot, Template
from reasoner.learning.templates.alignment import align, links_of
from reasoner.learning.templates.classes import best_classes
from reasoner.learning.templates.composition import Composer
from reasoner.learning.templates.drafts import Drafts, Evidence, add_draft
from reasoner.learning.templates.editing import is_sound
from reasoner.learning.templates.examples import Example
from reasoner.learning.templates.fragments import Fragment, fragments, is_complete
from reasoner.learning.templates.frames import default_frames, the_right_way_round
from reasoner.learning.templates.licences import Licences
from reasoner.learning.templates.ordering import order_of
from reasoner.learning.templates.pools import pools_of
from reasoner.learning.templates.pruning import is_sentence, pruned
from reasoner.learning.templates.ranking import Witness, ranked

_MOST_PARSES_TO_PRUNE, _TRIES_FOR_A_PATTERN, _MOST_PARTS_TO_PRUNE = 1500, 4, 45
_SUBJECTS_FOR_A_CONVENTION = 3
_LOWEST_SCORE, _LOWEST_FOR_SEVERAL_FACTS = -8.0, -4.0
_FEWEST_FOR_A_NAME = 2

Progress = Callable[[Sequence[Example]], Iterable[Example]]


def learn_templates(examples: Iterable[Example], progress: Progress = iter) -> Model:
    """Learn how the texts put each predicate. The same examples always give the same model."""
    usable = [example for example in examples if example.facts and example.texts]
    facts = [*dict.fromkeys(fact for example in usable for fact in example.facts)]
    corpus = _Corpus(pools_of(facts))
    for example in progress(usable):
        corpus.add(example)
    samples = {fact.predicate.iri: fact for fact in facts}
    licences = Licences(corpus.drafts, samples, corpus.classes)
    licensed = _licensed(corpus.drafts, licences, corpus.classes)
    faithful = _faithful(licensed, corpus.drafts, licences, samples)
    templates = _best(ranked(faithful, corpus.witnesses, corpus.classes), corpus.drafts)
    figures = {key_of(it.object) for it in facts if kind_of(it.object, it.predicate) != "name"}
    names = {key: name for key, name in corpus.usual_names() if key not in figures}
    return Model(tuple(templates), corpus.pools, order_of(corpus.witnesses), names)


class _Corpus:
    def __init__(self, pools: Mapping[str, str]) -> None:
        self.pools = pools
        self.drafts: Drafts = defaultdict(Evidence)
        self.witnesses: list[Witness] = []
        self.classes: dict[str, list[str]] = {}
        self._names: dict[str, Counter[str]] = defaultdict(Counter)
        self._pronouns: dict[str, Counter[str]] = defaultdict(Counter)

    def add(self, example: Example) -> None:
        messages = messages_of(example.facts, self.pools)
        links = links_of(messages)
        witness = Witness({}, [])
        for link in links:
            witness.links.setdefault(messages[link.message].pool, []).append(link)
        for subject in (message.subject for message in messages):
            if key_of(subject) not in self.classes:
                best = best_classes(subject.classes, example.texts[0].partition(". ")[0])
                self.classes[key_of(subject)] = sorted({*best, sort_of(subject, example.facts)})
        for text in example.texts:
            aligned = align(text, messages)
            witness.texts.append(aligned.sentences)
            for sentence in aligned.sentences:
                for fragment in fragments(sentence, links):
                    add_draft(self.drafts, fragment, links, messages)
            for key, words in aligned.names:
                self._names[key][words] += 1
            for key, pronoun in aligned.pronouns:
                self._pronouns[key][pronoun] += 1
        self.witnesses.append(witness)

    def usual_names(self) -> Iterator[tuple[str, Name]]:
        for key, names in self._names.items():
            ((words, count),) = names.most_common(1)
            pronouns = self._pronouns[key]
            usual = (it for it, uses in pronouns.items() if uses > max(0.75 * pronouns.total(), 1))
            if count >= _FEWEST_FOR_A_NAME:
                yield key, Name(words, next(usual, None))


def _faithful(
    licensed: Sequence[Template], drafts: Drafts, licences: Licences, samples: Mapping[str, Fact]
) -> list[Template]:
    """The templates that say the whole of one fact, and those that are made of such."""
    labels = {iri: fact.predicate.label for iri, fact in samples.items()}
    defaults = {
        iri: default_frames(default_clause([fact]), kind_of(fact.object, fact.predicate))
        for iri, fact in samples.items()
    }
    sound = [each for each in licensed if is_sound(each, labels)]
    whole = [each for each in sound if len(each.edges) == 1 and licences.keeps_the_label(each)]
    singles = [*the_right_way_round(whole, drafts, defaults)]
    composer = Composer(singles, defaults)
    return [*singles, *(each for each in sound if each.edges[1:] and composer.can_make(each))]


def _licensed(
    drafts: Drafts, licences: Licences, classes: Mapping[str, Sequence[str]]
) -> list[Template]:
    """The drafts whose words are all licensed. Those that pruning makes are added to `drafts`."""

    def versions(draft: Template) -> list[Template]:
        subjects = drafts[draft].subjects
        own = dict.fromkeys(label for each in subjects for label in classes.get(each, ()))
        narrow = [replace(draft, only_for=label) for label in own]
        if licences.unlicensed(draft):
            found = [each for each in narrow if not licences.unlicensed(each)]
        else:
            # A class may prefer its own wording: a town "is in" a country, a dish "is from" it.
            found = [draft, *(narrow if len(draft.edges) == 1 and len(subjects) > 1 else ())]
        is_usual = len(subjects) >= _SUBJECTS_FOR_A_CONVENTION and len(draft.edges) > 1
        return [each for each in found if is_usual or licences.expresses_all(each)]

    kept = {draft: versions(draft) for draft in drafts}
    worded = {_facts_of(draft) for draft in kept if kept[draft] and not draft.is_attached}
    wordy = [draft for draft in kept if _facts_of(draft) not in worded and not draft.is_attached]
    for draft, short in [*_prunings(wordy, licences)]:
        drafts[short].add(drafts[draft])
        kept[short] = versions(short)
    return [*dict.fromkeys(each for found in kept.values() for each in found)]


def _prunings(drafts: list[Template], licences: Licences) -> Iterator[tuple[Template, Template]]:
    """Parsing is the slow step, so it is spent on the drafts that have least to lose."""
    extras = {it: licences.unlicensed(it) for it in drafts if len(it.parts) <= _MOST_PARTS_TO_PRUNE}
    tries: Counter[object] = Counter()
    for draft in sorted(extras, key=lambda it: (len(it.edges), len(extras[it]), len(it.parts))):
        if tries.total() == _MOST_PARSES_TO_PRUNE:
            return
        if extras[draft] and tries[_facts_of(draft)] < _TRIES_FOR_A_PATTERN:
            tries[_facts_of(draft)] += 1
            short = pruned(draft, extras[draft])
            if short and _is_whole(short) and is_sentence(short):
                yield draft, short


def _facts_of(template: Template) -> tuple[tuple[str, str], ...]:
    return tuple(sorted((edge.predicate, template.kinds[edge.object]) for edge in template.edges))


def _is_whole(template: Template) -> bool:
    items = (it if isinstance(it, str) else frozenset([str(it)]) for it in template.parts)
    return is_complete(Fragment(tuple(items), template.is_attached))


def _best(templates: Iterable[Template], drafts: Drafts) -> list[Template]:
    """Of those that would serve in the same places, only the first could ever be chosen."""
    best: dict[object, Template] = {}
    covered: set[object] = set()
    for template in sorted(templates, key=lambda each: (-each.score, each.text, each.edges)):
        lowest = _LOWEST_SCORE if len(template.edges) == 1 else _LOWEST_FOR_SEVERAL_FACTS
        first, second, last = (template.parts[at] for at in (0, 1, -1))
        shape = isinstance(first, Slot) and (first.number, second == "'s", second == ",")
        opener = next(part for part in template.parts if isinstance(part, Slot))
        use = template.is_attached, template.only_for, shape, opener, isinstance(last, Slot)
        evidence = drafts.get(replace(template, score=0.0, only_for=None), Evidence())
        is_usual = len(evidence.subjects) >= _SUBJECTS_FOR_A_CONVENTION
        if template.score >= lowest or (is_usual and template.edges not in covered):
            covered |= set() if template.is_attached else {template.edges}
            best.setdefault((template.edges, frozenset(template.kinds.items()), use), template)
    general = {replace(each, score=0.0) for each in best.values() if not each.only_for}
    useful = (
        each
        for each in best.values()
        if not each.only_for or replace(each, score=0.0, only_for=None) not in general
    )
    return sorted(useful, key=lambda it: (len(it.edges), _facts_of(it), -it.score, it.text))
