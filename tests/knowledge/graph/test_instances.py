import pytest

PASSENGERS = "Several passengers complained. "


def pairs(kb, predicate, *, assume):
    query = f"SELECT ?x ?y {{ ?a {predicate} ?b . ?a rdfs:label ?x . ?b rdfs:label ?y }}"
    return {tuple(map(str, row)) for row in kb.query(query, assume=assume)}


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Police arrested two suspects. The taller man escaped.", "Did a suspect escape?"),
        ("Three servers failed. The oldest was replaced.", "Was a server replaced?"),
        (PASSENGERS + "For example, Alaric, a passenger, left.", "Did Alaric complain?"),
    ],
)
def test_a_dependable_link_is_a_listed_assumption(told, text, question):
    with told(text) as kb:
        answer = kb.ask(question)
        assert answer.verdict == "yes"
        assert "instantiation" in {each.kind for each in answer.assumptions}
        assert kb.ask(question, strict=True).verdict == "unknown"


@pytest.mark.parametrize(
    ("text", "question"),
    [
        (PASSENGERS + "Alaric Dunn is a passenger.", "Did Alaric Dunn complain?"),
        (PASSENGERS + "Alaric Dunn, a passenger, left.", "Did Alaric Dunn complain?"),
        (PASSENGERS + "For example, Alaric Dunn was rude.", "Did Alaric Dunn complain?"),
        ("Three servers failed. The backup server started.", "Did the backup server fail?"),
        ("Three servers failed. The newest server started.", "Did the newest server fail?"),
        ("Two servers failed. The third server started.", "Did the third server fail?"),
        ("Two ministers resigned. The former minister spoke.", "Did the former minister resign?"),
        ("Two men escaped. The older officer slept.", "Did an officer escape?"),
    ],
)
def test_a_doubtful_link_proves_nothing(told, text, question):
    with told(text) as kb:
        assert kb.ask(question).verdict == "unknown"


def test_a_query_sees_doubtful_links_only_if_it_assumes(told):
    with told("Eleven vessels sailed. The two frigates arrived.") as kb:
        assert pairs(kb, "r:subsetOf", assume=True) == {("the two frigates", "eleven vessels")}
        assert pairs(kb, "r:subsetOf", assume=False) == set()


def test_a_link_gives_way_to_what_is_stated(told):
    with told(PASSENGERS + "Alaric Dunn left. Alaric Dunn is not a passenger.") as kb:
        assert pairs(kb, "r:memberOf", assume=True) == set()


@pytest.mark.parametrize(
    ("example", "is_stated"), [("For example, Bo left.", True), ("Alaric Dunn left.", False)]
)
def test_an_exemplifying_sentence_is_marked(told, example, is_stated):
    with told(PASSENGERS + example) as kb:
        assert pairs(kb, "r:exemplifies", assume=True) == {(example, PASSENGERS.strip())}
        assert bool(pairs(kb, "r:exemplifies", assume=False)) == is_stated
