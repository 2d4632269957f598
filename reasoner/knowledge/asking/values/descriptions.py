"""Questions such as "Who is Ann Lee?", whose answer is what she is, not her name again."""

from __future__ import annotations

from reasoner.english.vocabulary import word_of
from reasoner.evidence import Answer, Verdict
from reasoner.knowledge.asking.values.search import Search
from reasoner.logic.terms import Apply, Constant, Equals

_MOST_PROPOSALS = 8


def what_it_is(search: Search) -> Answer | None:
    match search.question.formula:
        case Equals(asked, Constant() as name) if asked == search.question.variable:
            pass
        case _:
            return None
    premises = search.premises
    thing = premises.representative(name)
    kinds: dict[str, Constant] = {}
    for fact in search.facts:
        match fact:
            case Apply(Constant() as kind, (Constant() as it,)) if word := word_of(kind):
                if word.pos == "n" and premises.representative(it) == thing:
                    kinds[word.lemma] = kind
    # "Lock keeper" says all that "keeper" does.
    fullest = [each for each in kinds if not any(other.endswith(f" {each}") for other in kinds)]
    proved = (search.prove(each, kinds[each](name)) for each in fullest[:_MOST_PROPOSALS])
    if found := [each for each in proved if each]:
        return search.answer(found)
    return Answer(Verdict.UNDECIDED if search.ran_out else Verdict.UNKNOWN)


def what_it_is_called(search: Search) -> Answer:
    """The question has been put as "what is it?", to which only a name is an answer."""
    individuals = search.premises.individuals
    names = [each for each in search.things if individuals[each].is_name]
    if search.question.variable and (found := search.among(names, search.question.formula)):
        return search.answer(found)
    return Answer(Verdict.UNDECIDED if search.ran_out else Verdict.UNKNOWN)
