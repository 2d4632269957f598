"""The limits past which less is searched or listed, and the result says so."""

from collections.abc import Callable

from benchmarks.growth import name as made_up_name
from benchmarks.limits.cases import PREFIX, Case, lines, validating

SAILORS = ':Sailor rdfs:label "sailor" . :knows rdfs:label "knows" .\n'
SERVING = "from benchmarks.limits.overloads import much_served_text; much_served_text()"


def asking(name: str, report: str, question: str, file: str, content: Callable[[], str]) -> Case:
    return Case(name, report, ("-m", "reasoner", "ask", question, file), file, content)


def named(pattern: str, count: int) -> str:
    return "".join(pattern.format(made_up_name(at), made_up_name(at + 1)) for at in range(count))


def sailors(count: int) -> str:
    return PREFIX + SAILORS + lines(':s{0} a :Sailor ; rdfs:label "S{0}" .\n', count)


def acquaintances(count: int) -> str:
    """Sailors who are all alike to no other, so that none can stand for the rest."""
    return sailors(count) + lines(":s{0} :knows :s{1} .\n", count)


CASES = (
    asking(
        "sentences searched",
        "sentences were searched",
        "Did Ada sing?",
        "a.txt",
        lambda: "Ada left.\n" + named("{0} repaired a pump.\n", 101),
    ),
    asking(
        "triples for the prover",
        "only the nearest triples",
        "Does a sailor know a sailor who sings?",
        "a.ttl",
        lambda: acquaintances(301),
    ),
    asking(
        "triples read for a question",
        "only the nearest triples",
        "Does a sailor know a sailor who sings?",
        "a.ttl",
        lambda: PREFIX + SAILORS + lines(":s{0} :knows :s{1} .\n", 500_001),
    ),
    asking(
        "namesakes",
        "more than 20 resources",
        "Is Ada a sailor?",
        "a.ttl",
        lambda: PREFIX + SAILORS + lines(':s{0} a :Sailor ; rdfs:label "Ada" .\n', 21),
    ),
    asking(
        "individuals told apart",
        "only the nearest triples",
        "Are there at least 31 sailors?",
        "a.ttl",
        lambda: sailors(31) + f"[] a owl:AllDifferent ; owl:members ({lines(' :s{0}', 31)} ) .",
    ),
    Case(
        "glossary terms",
        "nearest 40 terms",
        ("-m", "reasoner", "ask", f"Is Ada a {made_up_name(0).lower()}?", "a.csv"),
        "a.csv",
        lambda: "term,definition\n" + named("{0},a red {1}\n", 50).lower(),
    ),
    asking("answers", "more answers than these", "Who is a sailor?", "a.ttl", lambda: sailors(201)),
    Case(
        "the solver's work",
        "undecided",
        ("-m", "reasoner", "ask", "Did Ada sing?", "a.txt", "--budget", "1"),
        "a.txt",
        lambda: "Every sailor sang or danced. Ada is a sailor. No sailor danced.",
    ),
    validating(
        "malformed lines", "more faults", "a.csp", lambda: "1 #a\n" + "0 1 ( ? )\n" * 1001 + ".\n"
    ),
    Case(
        "intervals with durations in a timeline",
        "beyond 300",
        ("-m", "reasoner", "timeline", "a.ttl"),
        "a.ttl",
        lambda: (
            PREFIX + lines(':a{0} time:intervalBefore :a{1} ; time:hasXSDDuration "PT1H" .\n', 301)
        ),
    ),
    validating(
        "stored paths",
        "too many paths",
        "a.ttl",
        lambda: f"{PREFIX}:p a owl:TransitiveProperty .\n" + lines(":a{0} :p :a{1} .\n", 1500),
    ),
    validating(
        "statements in a conflict",
        "owl/inconsistent",
        "a.ttl",
        lambda: (
            f"{PREFIX}:a a :C0 . :C0 owl:disjointWith :C41 .\n"
            + lines(":C{0} rdfs:subClassOf :C{1} .\n", 41)
        ),
    ),
    validating(
        "conflicts",
        "more conflicts",
        "a.ttl",
        lambda: f"{PREFIX}:A owl:disjointWith :B .\n" + lines(":a{0} a :A, :B .\n", 51),
    ),
    Case(
        "temporal triples for the rules",
        "200,000",
        ("-m", "reasoner", "query", "ASK { ?a <urn:x:earlier> ?b }", "a.ttl"),
        "a.ttl",
        lambda: (
            f"{PREFIX}time:intervalBefore rdfs:subPropertyOf :earlier .\n"
            + lines(":a{0} time:intervalBefore :a{1} .\n", 650)
        ),
    ),
    Case(
        "served text",
        '"text": null',
        ("-c", SERVING),
        "a.ttl",
        lambda: f'{PREFIX}:a :b "{"x" * 5_300_000}" .',
    ),
)
