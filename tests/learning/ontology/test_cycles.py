from reasoner.learning.definitions.meanings import Definition, Phrase, WordSense
from reasoner.learning.ontology.cycles import break_cycles
from reasoner.learning.ontology.rounds import Vocabulary


def word(name, lemma=None):
    first, pos, *_ = name.split(".")
    return WordSense(name, lemma or first.replace("_", " "), pos)


def broken(*links):
    kinds = dict(links)
    definitions = {each: Definition(each, Phrase(kinds[each]), "", True) for each in kinds}
    cycles = break_cycles(Vocabulary({}, definitions), {each: [kinds[each]] for each in kinds})
    remedies = [each.remedy and each.remedy.name for each in cycles]
    return remedies, {each.id: str(definitions[each].meaning) for each in kinds}


def test_a_sense_that_wordnet_puts_above_the_word_replaces_a_wrong_one():
    walk, wrong = word("walk.v.01"), word("move.v.04")
    remedies, kinds = broken((walk, wrong), (wrong, walk))
    assert (remedies, kinds["walk.v.01"]) == (["another sense"], "travel.v.01")


def test_a_phrasal_verb_is_split_where_wordnet_agrees():
    rise, go_up = word("rise.v.01"), word("ascend.v.01", "go up")
    remedies, kinds = broken((rise, go_up), (go_up, rise))
    assert len(remedies) == 1 and kinds["rise.v.01"] == "travel.v.01"


def test_wordnets_own_hypernym_is_the_next_best():
    dog, cat = word("dog.n.01"), word("cat.n.01")
    assert broken((dog, cat), (cat, dog)) == (
        ["its hypernym"],
        {"dog.n.01": "cat.n.01", "cat.n.01": "feline.n.01"},
    )


def test_a_root_is_no_kind_of_what_wordnet_puts_under_it():
    kill, execute = word("kill.v.01"), word("execute.v.01")
    assert broken((kill, execute), (execute, kill)) == (
        ["no kind"],
        {"kill.v.01": "kill.v.01", "execute.v.01": "kill.v.01"},
    )


def test_a_term_in_its_own_definition_is_the_everyday_word():
    term = word("boat.n")
    assert broken((term, term)) == (["another sense"], {"boat.n": "boat.n.01"})


def test_a_cycle_with_no_safe_remedy_stays():
    one, other = word("zorb.n"), word("blick.n")
    assert broken((one, other), (other, one)) == (
        [None],
        {"zorb.n": "blick.n", "blick.n": "zorb.n"},
    )
