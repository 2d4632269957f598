"""The client against a server that is busy, broken or misleading."""

import json
import os
import re
import time
from email.utils import formatdate

import pytest

from reasoner import EndpointError, InputError, rdf
from reasoner.linking.endpoint import Endpoint, cache, client, transport

ANYTHING = "?s", "?s ?p ?o"
PAGE = b"<!DOCTYPE html><html><body>Please log in</body></html>"


def texts(rows):
    return [rdf.value(row["s"]) for row in rows]


@pytest.fixture
def pauses(monkeypatch):
    monkeypatch.setattr(transport.time, "sleep", (made := []).append)
    return made


def test_a_busy_server_is_given_longer_each_time(scripted, pauses):
    scripted.replies += [
        lambda r: r.reply(status=429),
        lambda r: r.reply(PAGE, 503),
        lambda r: r.reply(status=429, Retry_After=7),
        lambda r: r.reply(status=503, Retry_After="soon"),
        lambda r: r.reply(status=503, Retry_After=formatdate(time.time() + 60, usegmt=True)),
        lambda r: r.rows("a"),
    ]
    assert texts(Endpoint(scripted.url).select(*ANYTHING)) == ["a"]
    assert pauses == [0.5, 1, 7, 4, pytest.approx(60, abs=10)]


@pytest.mark.parametrize(
    ("reply", "message", "requests"),
    [
        (lambda r: r.reply(status=429), r"busy \(HTTP 429\), after 6 attempts", 6),
        (lambda r: r.reply(status=503, Retry_After=3600), "asks to wait 3,600 s", 1),
        (lambda r: r.reply(PAGE), "an HTML page", 1),
        (lambda r: r.reply(), "the reply is empty", 1),
        (lambda r: r.reply(b'{"results": {"bindings": [{"s": '), "cut short", 1),
        (lambda r: r.reply(b'{"results": {"bindings": [{"s": 1}]}}'), "not SPARQL results", 1),
        (lambda r: r.reply(b'{"boolean": true}'), "not SPARQL results", 1),
        (lambda r: r.reply(b"[" * 100_000), "not SPARQL results", 1),
        (lambda r: r.rows("a", Content_Length=999), "broke before the reply was whole", 1),
        (lambda r: r.reply(b"9\r\n{", Transfer_Encoding="chunked"), "broke before", 1),
        (lambda r: None, "broke before the reply was whole", 1),
        (lambda r: r.wfile.write(b"220 ready\r\n"), "does not speak HTTP", 1),
        (lambda r: r.rows("a", X_SQL_State="S1TAT"), "ran out of time", 1),
        (lambda r: r.rows("a", X_SQL_State="42000", X_SQL_Message="no"), "not finish.*: no", 1),
        (lambda r: r.reply(PAGE, 404), "no SPARQL endpoint here", 1),
        (lambda r: r.reply(PAGE, 502), r"\(HTTP 502\): Bad Gateway$", 1),
        (lambda r: r.reply('é\x1b[2J it\'s "bad"\nmore'.encode(), 400), 'é .2J it\'s "bad"$', 1),
        (lambda r: r.reply(status=308, Location="/new"), "redirects to http.*/new; name", 1),
    ],
)
def test_a_failure_is_named_and_not_cached(scripted, pauses, tmp_path, reply, message, requests):
    scripted.replies.append(reply)
    endpoint = Endpoint(scripted.url, cache=tmp_path)
    with pytest.raises(EndpointError, match=f"^{re.escape(scripted.url)}: .*{message}"):
        endpoint.select(*ANYTHING)
    assert len(scripted.queries) == requests
    scripted.replies[:] = [lambda r: r.rows("a", "b")]
    assert texts(endpoint.select(*ANYTHING)) == ["a", "b"]


@pytest.mark.parametrize("status", [200, 400, 403])
def test_a_redirect_that_loses_the_query_names_the_new_address(scripted, status):
    scripted.replies += [
        lambda r: r.reply(status=301, Location="/new"),
        lambda r: r.reply(PAGE, status),
    ]
    with pytest.raises(EndpointError, match=r"redirects to http.*/new"):
        Endpoint(scripted.url).select(*ANYTHING)


def test_a_server_that_is_down(closed_url):
    with pytest.raises(EndpointError, match="cannot be reached: Connection refused"):
        Endpoint(closed_url).select(*ANYTHING)


@pytest.mark.parametrize("drips", [False, True])
def test_a_slow_server(scripted, monkeypatch, drips):
    def dawdle(request):
        if drips:
            request.reply(Content_Length=10_000)
        while not scripted.ended.wait(0.1):
            request.wfile.write(b" " * drips)

    scripted.replies.append(dawdle)
    monkeypatch.setenv("REASONER_TIMEOUT", "1")
    with pytest.raises(EndpointError, match="no whole reply within 1 s"):
        Endpoint(scripted.url).select(*ANYTHING)


def capped(total, cap, shift=0, **headers):
    def reply(request):
        if "COUNT" in request.query:
            return request.rows(total, variable="rows")
        window = re.search(r"LIMIT (\d+)(?: OFFSET (\d+))?$", request.query)
        size, start = map(int, window.groups(0)) if window else (cap, 0)
        return request.rows(*range(total)[max(0, start - shift) :][: min(size, cap)], **headers)

    return reply


@pytest.mark.parametrize("total", [0, 99, 100, 101, 200, 350])
def test_a_cap_is_noticed_without_a_header(scripted, total):
    scripted.replies.append(capped(total, 100))
    assert sorted(map(int, texts(Endpoint(scripted.url).select(*ANYTHING)))) == [*range(total)]


def test_a_limit_above_the_cap_is_still_reached(scripted):
    scripted.replies.append(capped(50, 7, X_SPARQL_MaxRows=7))
    assert len(Endpoint(scripted.url).select(*ANYTHING, limit=20)) == 20


@pytest.mark.parametrize(
    ("replies", "message"),
    [
        ([capped(350, 100, shift=1)], "do not add up to the 350 rows"),
        ([capped(350, 100)] * 3 + [lambda r: r.rows()], "do not add up"),
        ([capped(350, 100)] * 3 + [capped(350, 100, X_SQL_State="S1TAT")], "out of time"),
        ([capped(350, 100), lambda r: r.rows()], "would not count"),
        ([capped(client.MAX_ROWS + 1, 100)], "may have 1,000,000 rows"),
    ],
)
def test_pages_that_are_not_the_whole_are_dropped(scripted, tmp_path, replies, message):
    scripted.replies += replies
    with pytest.raises(EndpointError, match=message):
        Endpoint(scripted.url, cache=tmp_path).select(*ANYTHING)
    assert not [*tmp_path.iterdir()]


def test_a_batch_that_runs_out_of_time_is_halved(scripted):
    def reply(request):
        asked = re.findall(r"<urn:(\d+)>", request.query)
        if len(asked) > 50:
            return request.rows("part", X_SQL_State="S1TAT")
        return request.rows(*asked)

    scripted.replies.append(reply)
    terms = [f"<urn:{each}>" for each in range(230)]
    rows = Endpoint(scripted.url).select_each("?s", "?o", terms, "?s ?p ?o")
    assert sorted(map(int, texts(rows))) == [*range(230)]
    assert len(scripted.queries) == 1 + 2 + 4 + 1


@pytest.mark.parametrize("term", ["Leeds", "_:b", "<urn:a> } #>", '"a" } "b"', '"a\\"', '"a"@en }'])
def test_only_terms_reach_a_query(scripted, term):
    with pytest.raises(InputError):
        Endpoint(scripted.url).select_each("?s", "?o", [term], "?s ?p ?o")
    assert not scripted.queries


@pytest.mark.parametrize(
    "url",
    ["", "dbpeda", "localhost/sparql", "file:///x", "http://", "http://a:b/", "http://u:p@a/"],
)
def test_what_is_no_endpoint(url):
    with pytest.raises(InputError, match="URL"):
        Endpoint(url)


def test_a_malformed_iri_does_not_spoil_a_result(scripted):
    cells = [{"s": {"type": "uri", "value": each}} for each in ("http://a/b c", "no scheme")]
    scripted.replies.append(
        lambda r: r.reply(json.dumps({"results": {"bindings": cells}}).encode())
    )
    assert texts(Endpoint(scripted.url).select(*ANYTHING)) == [
        "http://a/b%20c",
        "urn:reasoner:malformed:no%20scheme",
    ]


@pytest.mark.parametrize(
    ("spoil", "requests"),
    [
        (lambda file: None, 1),
        (lambda file: file.write_text(file.read_text()[:-9]), 2),
        (lambda file: file.write_text(file.read_text().replace("kept", "lost")), 2),
        (lambda file: file.write_text(file.read_text().replace('"format": 1', '"format": 2')), 2),
        (lambda file: os.utime(file, (0, time.time() - cache.LIFETIME - 1)), 2),
    ],
)
def test_only_a_sound_fresh_entry_is_used(scripted, tmp_path, monkeypatch, spoil, requests):
    monkeypatch.setenv("REASONER_CACHE", str(tmp_path))
    scripted.replies.append(lambda r: r.rows("kept"))
    Endpoint(scripted.url).select(*ANYTHING)
    spoil(*tmp_path.glob("*/*"))
    assert texts(Endpoint(scripted.url).select(*ANYTHING)) == ["kept"]
    assert len(scripted.queries) == requests


def test_endpoints_do_not_share_entries_and_old_ones_go(scripted, tmp_path):
    scripted.replies += [lambda r: r.rows("a"), lambda r: r.rows("b")]
    Endpoint(scripted.url, cache=tmp_path).select(*ANYTHING)
    assert texts(Endpoint(f"{scripted.url}?graph=b", cache=tmp_path).select(*ANYTHING)) == ["b"]
    for file in tmp_path.glob("*/*"):
        os.utime(file, (0, 0))
    Endpoint(scripted.url, cache=tmp_path).select("?o", "?s ?p ?o")
    assert len([*tmp_path.glob("*/*")]) == 1


def test_a_cache_that_cannot_be_written_is_done_without(scripted, tmp_path):
    (taken := tmp_path / "file").touch()
    scripted.replies.append(lambda r: r.rows("a"))
    assert texts(Endpoint(scripted.url, cache=taken).select(*ANYTHING)) == ["a"]
