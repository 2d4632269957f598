import io
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from reasoner import KnowledgeBase
from reasoner.cli.process import run

OUTAGE = str(Path(__file__).parents[2] / "examples" / "outage")
ASSETS = f"{OUTAGE}/assets.ttl"
QUESTION = "Did a server in England fail before the audit?"
WHERE = "{ ?x ex:locatedIn ex:england ; rdfs:label ?name } ORDER BY ?name"
COMMAND = [sys.executable, "-m", "reasoner"]


@pytest.fixture
def reasoner(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def reasoner(*arguments, status=0):
        assert run(arguments) == status
        out, err = capsys.readouterr()
        return err if status == 2 and not out else out

    return reasoner


def test_an_answer_is_laid_out_as_numbered_steps(reasoner):
    verdict, *steps, heading, assumption = reasoner("ask", QUESTION, OUTAGE).splitlines()
    assert (verdict, heading) == ("yes", "assuming")
    assert assumption.startswith('  "in" means ex:locatedIn [property-')
    words = [" ".join(step.split()[1:]) for step in steps]
    assert '"Atlas" is ex:atlas its label, assets.ttl:8' in words
    assert "Atlas is located in Leeds assets.ttl:9" in words


def test_json_and_expectations(reasoner):
    answer = json.loads(reasoner("ask", "--json", "--expect", "no", QUESTION, OUTAGE, status=1))
    assert (answer["schema"], answer["verdict"]) == (1, "yes")
    reasoner("ask", "--strict", "--expect", "unknown", QUESTION, OUTAGE)


def test_check_prints_a_line_for_each_sentence(reasoner):
    Path("claims.txt").write_text("Atlas failed.\nAtlas exploded.\n")
    answers = map(json.loads, reasoner("check", "--json", "claims.txt", OUTAGE).splitlines())
    assert [(each["id"], each["verdict"]) for each in answers] == [(1, "yes"), (2, "unknown")]


def test_a_bad_row_keeps_its_place_and_the_rest_are_judged(reasoner):
    Path("p.csv").write_text("id,premise,hypothesis\na,Bo sang.\nb,Bo sang.,Bo did not sing.\n")
    lines = reasoner("entail", "p.csv", status=2).splitlines()
    assert [line.split("\t")[:2] for line in lines] == [["a", "unparsed"], ["b", "no"]]


@pytest.mark.parametrize(
    ("format", "last"),
    [
        ("table", "ex:leeds  Leeds"),
        ("csv", "http://example.org/assets/leeds,Leeds"),
        ("tsv", '<http://example.org/assets/leeds>\t"Leeds"'),
    ],
)
def test_rows(reasoner, format, last):
    Path("q.rq").write_text(f"SELECT ?x ?name {WHERE}", encoding="utf-16")
    assert reasoner("query", "--format", format, "q.rq", ASSETS).splitlines()[-1] == last


def test_graphs_and_booleans(reasoner):
    assert 'ex:atlas ex:n "Atlas"' in reasoner(
        "query", f"CONSTRUCT {{?x ex:n ?name}} {WHERE}", ASSETS
    )
    assert reasoner("query", "ASK { ex:england ex:locatedIn ?x }", ASSETS) == "false\n"
    assert json.loads(reasoner("query", "--json", "ASK {}", ASSETS))["boolean"] is True


def test_explain(reasoner):
    proof = reasoner("explain", "ex:atlas", "ex:locatedIn", "England", ASSETS)
    assert "Atlas is located in England" in proof


@pytest.mark.parametrize(
    "notation", ["tree", "lambda", "pdrs", "fol", "smt2", "tptp", "ucca", "conllu"]
)
def test_parse(reasoner, notation):
    assert "server" in reasoner("parse", "--all", "--as", notation, "Every server failed.")


def test_several_sentences_are_each_parsed_alone(reasoner):
    alone = [reasoner("parse", each) for each in ("Sam ran.", "Bo sat.")]
    assert reasoner("parse", "Sam ran. Bo sat.") == "\n".join(alone)
    lines = reasoner("parse", "--json", "Sam ran. Bo sat.").splitlines()
    assert [json.loads(each)["sentence"] for each in lines] == [1, 2]


def test_claims_and_pairs_can_be_piped_in(reasoner, monkeypatch):
    def piped(data, *arguments):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        return reasoner(*arguments)

    Path("a.txt").write_text("Bo sang.")
    assert piped(b"Bo sang.", "check", "-", "a.txt").startswith("<stdin>:1: Bo sang.\nyes")
    assert piped(b"premise,hypothesis\nBo sang.,Bo sang.\n", "entail", "-") == "1\tyes\n"


@pytest.mark.parametrize("command", [["validate"], ["ask", "Did Bo sing?"]])
def test_an_empty_folder_is_warned_of(command, tmp_path, capsys):
    assert run([*command, str(tmp_path)]) == 0
    assert f"warning: {tmp_path}: the folder has no files" in capsys.readouterr().err


def test_ucca_needs_no_logical_form(reasoner):
    assert "blue" in reasoner("parse", "--as", "ucca", "the of and went blue")


def test_validate_fails_on_errors_and_disarms_escapes(reasoner):
    Path("\x1b[2J.txt").write_text("Bo sang.\nBo did not sing.\n")
    report = reasoner("validate", ".", status=1)
    assert report.startswith("./\\u001b[2J.txt:2:1: error:")
    assert "\x1b" not in report


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ask", "Did Bo sing?", "nowhere.txt"], "nowhere.txt"),
        (["ask", ASSETS, "Did Bo sing?"], "before the sources"),
        (["ask", "Did", "Bo", "sing?", ASSETS], "quotation marks"),
        (["ask", "--date", "soon", "Did Bo sing?", OUTAGE], "soon"),
        (["ask", "Did Bo sing?"], "SOURCE"),
        (["validate", "nowhere"], "nowhere"),
        (["query", "SELECT {", ASSETS], "<query>:1"),
        (["query", "--format", "turtle", "ASK {}", ASSETS], "CONSTRUCT"),
        (["parse", "Of the whether and than the"], "error"),
    ],
)
def test_bad_input_is_status_2(reasoner, arguments, message):
    assert message in reasoner(*arguments, status=2)


def test_running_out_of_memory_is_not_called_a_bug(reasoner, monkeypatch):
    monkeypatch.setattr(KnowledgeBase, "ask", lambda *_, **__: bytes(2**62))
    assert "not enough memory" in reasoner("ask", "Did Bo sing?", ASSETS, status=2)


def test_a_bug_is_status_3(reasoner, monkeypatch):
    monkeypatch.delenv("REASONER_DEBUG", raising=False)
    monkeypatch.setattr(KnowledgeBase, "ask", None)
    reasoner("ask", "Did Bo sing?", ASSETS, status=3)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize("interrupts", [True, False])
def test_ctrl_c_or_a_closed_pipe_ends_a_batch_quietly(tmp_path, interrupts):
    (tmp_path / "p.tsv").write_text("premise\thypothesis\n" + "Bo sang.\tBo sang.\n" * 2000)
    with subprocess.Popen(
        [*COMMAND, "entail", "--jobs", "2", tmp_path / "p.tsv"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        assert process.stdout.readline() == b"1\tyes\n"
        process.send_signal(signal.SIGINT) if interrupts else process.stdout.close()
        # The workers hold this pipe too, so its end shows that none is left behind.
        assert process.stderr.read() == b""
        assert -process.wait() == (signal.SIGINT if interrupts else signal.SIGPIPE)


def test_lexicons_and_countermodels(reasoner):
    Path("a.lex").write_text("noun: glorp < blicket")
    Path("b.lex").write_text("noun: blicket < pilot")
    Path("text.txt").write_text("Bo is a glorp.")
    Path("claims.txt").write_text("Bo is a pilot.")
    Path("pairs.csv").write_text("premise,hypothesis\nBo is a glorp.,Bo is a pilot.")
    both = "--lexicon", "a.lex", "--lexicon", "b.lex", "--expect", "yes"
    assert "the lexicon, b.lex:1" in reasoner("ask", "Is Bo a pilot?", "text.txt", *both)
    reasoner("check", "claims.txt", "text.txt", *both)
    reasoner("entail", "pairs.csv", *both)
    assert "c.lex" in reasoner("entail", "pairs.csv", "--lexicon", "c.lex", status=2)
    shown = reasoner("ask", "Is Bo a pilot?", "text.txt", "--countermodel")
    assert shown.startswith("unknown\nit could be that\n")
    assert "  Bo is not a pilot.\n" in shown
