import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir

import pytest

from reasoner import KnowledgeBase

QUESTION = "Is Atlas in England?"
FORM = {"Content-Type": "application/x-www-form-urlencoded"}
JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def kb(server):
    kb = KnowledgeBase()
    with chdir(server.folder):
        for file in server.folder.iterdir():
            kb.load(file.name)
    return kb


def test_ask_takes_json_a_form_or_a_url(server, kb):
    replies = [
        server.post("/api/ask", {"question": QUESTION}),
        server.request("/api/ask", f"question={QUESTION}", headers=FORM),
        server.request("/api/ask", json.dumps({"question": QUESTION}), headers=FORM),
        server.request("/api/ask", question=QUESTION),
    ]
    assert [reply.json for reply in replies] == [kb.ask(QUESTION).to_json()] * 4
    assert (replies[0].type, replies[0].json["verdict"]) == ("application/json", "yes")


def test_strict_does_without_assumptions(server):
    assert server.request("/api/ask", question=QUESTION, strict="false").json["verdict"] == "yes"
    asked = server.post("/api/ask", {"question": QUESTION, "strict": True})
    [checked] = server.request("/api/check", claims="Atlas is in England.", strict="1").json
    assert asked.json["verdict"] == checked["verdict"] == "unknown"


def test_check_judges_each_sentence(server):
    claims = ["Atlas failed.", "Atlas did not fail.", "Ann sang."]
    for given in (claims, " ".join(claims)):
        answers = server.post("/api/check", {"claims": given}).json
        assert [(each["id"], each["claim"]["text"], each["verdict"]) for each in answers] == [
            *zip([1, 2, 3], claims, ["yes", "no", "unknown"], strict=True)
        ]
    lines = server.request("/api/check", claims=given, headers={"Accept": "application/x-ndjson"})
    assert [*map(json.loads, lines.text.splitlines())] == answers


def test_a_claim_may_refer_to_an_earlier_one(server):
    answers = server.post("/api/check", {"claims": "Atlas is old. It failed."}).json
    assert (answers[1]["verdict"], answers[1]["reason"]) == ("yes", 'read as "Atlas failed."')


def test_check_lists_what_is_not_a_sentence(server):
    answers = server.post("/api/check", {"claims": "# Summary\n\nAtlas failed."}).json
    assert [(each["id"], each["verdict"]) for each in answers] == [(1, "yes"), (None, "unparsed")]


def test_validate(server, kb):
    expected = [finding.to_json() for finding in kb.validate()]
    assert "owl/inconsistent" in [finding["code"] for finding in expected]
    assert server.request("/api/validate").json == expected
    assert server.post("/api/validate", {}).json == expected
    assert server.request("/api/validate", "").json == expected


@pytest.mark.parametrize(
    ("path", "body", "headers", "status", "message"),
    [
        ("/api/ask", "{}", JSON, 400, '"question" is missing'),
        ("/api/ask", '{"question": " "}', JSON, 400, '"question" is missing'),
        ("/api/ask", '{"question": 1}', JSON, 400, '"question" must be text'),
        ("/api/ask", '{"question": "A?", "strict": "maybe"}', JSON, 400, "true or false"),
        ("/api/ask", '{"question": "\\ud800"}', JSON, 400, "cannot be read"),
        ("/api/ask", "[]", JSON, 400, "must be an object"),
        ("/api/ask", '{\n"question" 1}', JSON, 400, "<request>:2:12: not valid JSON"),
        pytest.param("/api/ask", "[" * 100_000, JSON, 400, "too deep", id="deep"),
        pytest.param("/api/ask", " " * 10_000_001, JSON, 413, "10,000,000 bytes", id="long"),
        ("/api/ask", "Did Atlas fail?", {"Content-Type": "text/plain"}, 415, "application/json"),
        ("/api/check", '{"claims": "# Title"}', JSON, 400, "no sentence"),
        ("/api/check", '{"claims": []}', JSON, 400, '"claims" is missing'),
        ("/api/tell", "{}", JSON, 404, "Not Found"),
        ("/api/validate", None, {"Host": "other.test"}, 403, "--allow-host"),
    ],
)
def test_errors_are_json(server, path, body, headers, status, message):
    reply = server.request(path, body, headers=headers)
    assert (reply.status, reply.type) == (status, "application/json")
    assert message in reply.json["error"]


def test_twenty_clients_at_once_get_their_own_answers(server, kb):
    questions = [
        QUESTION,
        "Did Atlas fail?",
        "Who met Sue?",
        "Did Ann sing?",
        "Atlas did not fail.",
    ]
    answers = [kb.ask(question).to_json() for question in questions]

    def client(number):
        for turn in range(3):
            query = f"""SELECT (CONCAT(?name, " {number} {turn}") AS ?text)
                {{ ?x ex:locatedIn ex:england ; rdfs:label ?name }} ORDER BY ?name"""
            assert server.column(query) == [f"Atlas {number} {turn}", f"Leeds {number} {turn}"]
        which = number % len(questions)
        assert server.post("/api/ask", {"question": questions[which]}).json == answers[which]

    with ThreadPoolExecutor(20) as clients:
        assert len([*clients.map(client, range(20))]) == 20


def test_the_page_names_what_is_served(server):
    page = server.request("/")
    assert page.type == "text/html"
    assert all(path in page.text for path in ("/sparql", "/api/ask", "/api/check", "/api/validate"))
    assert server.request("/style.css").type == "text/css"


def test_a_timeline_comes_with_its_dates_in_words(server):
    log = {"name": "log.txt", "text": "Bo sang at 09:00 on 3 May 2021."}
    found = server.post("/api/timeline", {"documents": [log]}).json
    dates = dict(zip((each["label"] for each in found["events"]), found["dates"], strict=True))
    assert dates["sang"] == "on 3 May 2021 at 09:00"
