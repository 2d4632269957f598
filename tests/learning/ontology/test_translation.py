import random
from itertools import product

import pytest

from reasoner.learning.definitions.meanings import (
    Argument,
    Definition,
    Junction,
    Not,
    Phrase,
    Role,
    WordSense,
)
from reasoner.learning.ontology.expressions import AND, INVERSE, NOT, ONLY, OR, SOME
from reasoner.learning.ontology.names import Names
from reasoner.learning.ontology.translation import translate
from reasoner.owl.dl.syntax import THING, Entity
from reasoner.owl.dl.wording import Wording
from reasoner.rdf.terms import local_name

SUBJECT, OBJECT, HOST = Argument


def word(name):
    return WordSense(name, name[:-2], name[-1])


def phrase(name, *clauses, **roles):
    return Phrase(word(name), tuple(Role(*each) for each in roles.items()), (), clauses)


def translated(name, meaning, classes=()):
    found = translate(Definition(word(name), meaning, "", True, classes), Names("urn:t:"))
    atom = lambda each: f"{local_name(each[0].term)}({', '.join(each[1])})"  # noqa: E731
    rules = [f"{' & '.join(map(atom, body))} -> {atom(head)}" for body, head in found.rules]
    return [*map(Wording(local_name).axiom, found.axioms)], rules


def test_a_shared_filler_is_a_rule_about_the_one_effect_that_is_meant():
    meaning = phrase("cause.v", subject=SUBJECT, effect=phrase("die.v", subject=OBJECT))
    assert translated("kill.v", meaning) == (
        [
            "every kill-v is a cause-v",
            "every kill-v is a thing with kill-v-effect some die-v",
            "kill-v-effect implies effect",
        ],
        ["kill-v(x) & kill-v-effect(x, y1) & object(x, object) -> subject(y1, object)"],
    )


def test_what_need_not_exist_is_not_said_to_and_limits_no_other_value():
    meaning = Phrase(word("look.v"), (Role("for", phrase("job.n"), exists=False),))
    axioms, _ = translated("apply.v", meaning)
    assert axioms[1:] == [
        "every apply-v is a thing with apply-v-for only job-n",
        "apply-v-for implies for",
    ]


def test_a_usual_subject_does_not_bind_every_subject():
    axioms, _ = translated("jog.v", phrase("run.v"), ((SUBJECT, word("person.n")),))
    assert axioms[1] == "every jog-v is a thing with typicalSubject only person-n"


def test_a_passive_is_no_kind_of_its_verb():
    axioms, rules = translated("receive.v", phrase("give.v", recipient=SUBJECT))
    assert "every receive-v is a give-v" not in axioms
    assert rules[0].endswith("subject(x, subject) -> recipient(y1, subject)")


def test_two_objects_are_two_things():
    both = Junction("and", (phrase("oil.n"), phrase("water.n")))
    axioms, _ = translated("emulsify.v", phrase("mix.v", object=both))
    assert [each.partition("with ")[2] for each in axioms[1:]] == [
        "object some oil-n",
        "object some water-n",
    ]


def test_one_of_several_alternatives_gives_no_rule_about_them_all():
    either = Junction("or", (phrase("sit.v", on=OBJECT), phrase("stand.v", by=OBJECT)))
    assert translated("mind.v", either) == (["every mind-v is a sit-v or stand-v"], [])


def test_a_filler_that_every_alternative_shares_is_still_a_rule():
    either = Junction("or", (phrase("bend.v", subject=OBJECT), phrase("snap.v", subject=OBJECT)))
    _, rules = translated("damage.v", phrase("cause.v", subject=SUBJECT, effect=either))
    assert [each.partition(" -> ")[2] for each in rules] == ["subject(y1, object)"]


def test_what_is_buttered_is_not_what_is_spread():
    meaning = phrase("spread.v", subject=SUBJECT, object=phrase("butter.n"), on=OBJECT)
    axioms, rules = translated("butter.v", meaning)
    assert "every butter-v is a spread-v" not in axioms
    assert [each.partition(" -> ")[2] for each in rules] == [
        "subject(y1, subject)",
        "on(y1, object)",
    ]


def test_a_denial_that_cannot_be_said_in_full_is_not_said():
    vain = phrase("like.v", subject=HOST, object=HOST)
    assert translated("stoic.n", phrase("person.n", Not(vain))) == (
        ["every stoic-n is a person-n"],
        [],
    )


DOMAIN = range(3)
ROLES = ("subject", "object", "in")


def random_noun(rng, depth, has_host=False):
    if depth and rng.random() < 0.2:
        return Junction("or", tuple(random_noun(rng, depth - 1, has_host) for _ in range(2)))
    clauses = [random_clause(rng, depth - 1) for _ in range(rng.randrange(2) if depth else 0)]
    roles = {"in": HOST} if has_host and rng.random() < 0.3 else {}
    return phrase(rng.choice(["a.n", "b.n"]), *clauses, **roles)


def random_clause(rng, depth):
    match rng.randrange(5):
        case 0:
            return Not(random_clause(rng, depth))
        case 1 if depth:
            parts = tuple(random_clause(rng, depth - 1) for _ in range(2))
            return Junction(rng.choice(["and", "or"]), parts)
    fillers = (HOST if rng.random() < 0.5 else random_noun(rng, depth, True) for _ in ROLES)
    return phrase("c.v", **dict(zip(rng.sample(ROLES, 2), fillers, strict=False)))


def is_true(meaning, thing, host, model):
    """The meaning of a tree, with no description logic in it."""
    match meaning:
        case Argument():
            return thing == host
        case Junction(_, parts):
            return any(is_true(each, thing, host, model) for each in parts)
    return (
        thing in model[f"{meaning.word.lemma}-{meaning.word.pos}"]
        and all(
            any((thing, y) in model[r.name] and is_true(r.filler, y, host, model) for y in DOMAIN)
            for r in meaning.roles
        )
        and all(happens(each, thing, model) for each in meaning.clauses)
    )


def happens(clause, host, model):
    match clause:
        case Not(part):
            return not happens(part, host, model)
        case Junction(operator, parts):
            return (all if operator == "and" else any)(happens(p, host, model) for p in parts)
    return any(is_true(clause, event, host, model) for event in DOMAIN)


def members(class_, model, above):
    """A definition's own property is given all the pairs of the one above it."""
    if isinstance(class_, Entity):
        return set(DOMAIN) if class_ == THING else model[local_name(class_.term)]
    name, *parts = class_
    if name in (AND, OR):
        sets = (members(each, model, above) for each in parts)
        return (set.intersection if name == AND else set.union)(*sets)
    if name == NOT:
        return set(DOMAIN) - members(parts[0], model, above)
    assert name in (SOME, ONLY)
    role = above.get(parts[0], parts[0])
    if isinstance(role, tuple) and role[0] == INVERSE:
        pairs = {pair[::-1] for pair in model[local_name(role[1].term)]}
    else:
        pairs = model[local_name(role.term)]
    fillers = members(parts[1], model, above)
    return {x for x, y in pairs if y in fillers}


@pytest.mark.parametrize("seed", range(10))
def test_whatever_meets_a_definition_meets_its_axioms(seed):
    rng, met = random.Random(seed), 0
    for _ in range(40):
        meaning = random_noun(rng, 3)
        axioms = translate(Definition(word("x.n"), meaning, "", True), Names("urn:t:")).axioms
        above = {own: upper for name, own, upper in axioms if name == "SubObjectPropertyOf"}
        for _ in range(10):
            pairs = [*product(DOMAIN, DOMAIN)]
            model = {c: {x for x in DOMAIN if rng.random() < 0.7} for c in ("a-n", "b-n", "c-v")}
            model |= {role: {each for each in pairs if rng.random() < 0.4} for role in ROLES}
            model["role"] = set(pairs)
            things = {x for x in DOMAIN if is_true(meaning, x, None, model)}
            met += len(things)
            for name, _, upper in axioms:
                assert name != "SubClassOf" or things <= members(upper, model, above), str(meaning)
    assert met > 100
