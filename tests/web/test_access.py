import pytest

from reasoner.cli.process import run


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "kb.test"}, 200),
        ({"Host": "other.test"}, 403),
        ({"Host": "localhost.other.test"}, 403),
        ({"Host": "127.0.0.1.other.test"}, 403),
        ({"Host": "localhost:1@other.test"}, 403),
        ({"Host": "[::1::]"}, 403),
        ({"Host": ""}, 403),
        ({"Host": "other.test", "Origin": "http://other.test"}, 403),
        ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
        ({"Host": "localhost:8000", "Origin": "http://localhost:3000"}, 403),
        ({"Origin": "https://app.test.other.test"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200),
    ],
)
def test_host_and_origin(server, headers, status):
    for reply in (server.request("/", headers=headers), server.query("ASK {}", headers=headers)):
        assert reply.status == status
        assert "Access-Control-Allow-Origin" not in reply.headers


def test_an_allowed_origin_may_read_results_and_errors(server):
    origin = {"Origin": "https://app.test"}
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "accept"}
    replies = [
        server.request("/sparql", method="OPTIONS", headers=origin | asking),
        server.query("ASK {}", headers=origin),
        server.query("ASK {", headers=origin),
    ]
    assert [reply.status for reply in replies] == [200, 200, 400]
    assert {each.headers["Access-Control-Allow-Origin"] for each in replies} == {"https://app.test"}


def test_the_default_address_is_loopback(server):
    assert server.url == f"http://127.0.0.1:{server.port}/"


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [
        ("--allow-origin", "app.test", "is not an origin"),
        ("--allow-host", "http://kb.test", "is not a host"),
        ("--timeout", "nan", "above 0"),
    ],
)
def test_a_bad_option_is_an_error(capsys, option, value, message):
    assert run(["serve", "a.ttl", "--port", "0", option, value]) == 2
    assert message in capsys.readouterr().err
