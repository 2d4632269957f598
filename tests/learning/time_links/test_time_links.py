import json
import os
import subprocess
import sys

import pytest

from reasoner.cli.process import run
from reasoner.errors import InputError, LimitError
from reasoner.formats import timeml
from reasoner.learning import LinkModel, learn_links
from reasoner.learning.linear import Classifier
from reasoner.learning.time_links import training
from reasoner.learning.time_links.closure import closure_features
from reasoner.learning.time_links.problems import MOST_TIMES, problem_of, problems_of

VERBS = {"PAST": ("failed", "BEFORE"), "FUTURE": ("will fail", "AFTER")}


def story(tense, to_creation=None, to_day=None, day="2021-05-14", subject="The pump"):
    links = {"t0": to_creation, "t1": to_day}
    return f"""<TempEval>
<TIMEX3 tid="t0" type="TIME" value="2021-05-14T16:00" functionInDocument="CREATION_TIME"/>
<s>{subject} <EVENT eid="e1" class="OCCURRENCE" tense="{tense}" pos="VERB">{VERBS[tense][0]}</EVENT>
on <TIMEX3 tid="t1" type="DATE" value="{day}">Friday</TIMEX3>.</s>
{"".join(link(time, kind) for time, kind in links.items() if kind != "absent")}
</TempEval>"""


def link(time, kind):
    typed = f'relType="{kind}"' if kind else ""
    return f'<TLINK lid="l{time}" eventID="e1" relatedToTime="{time}" {typed}/>\n'


def read(text, file="story.tml"):
    return timeml.loads(text.encode(), file)


def stories(count):
    for number in range(count):
        tense, day = (("PAST", "2021-05-07"), ("FUTURE", "2021-05-21"))[number % 2]
        yield story(tense, VERBS[tense][1], "OVERLAP", day, f"Pump {number}")


def kinds(document):
    return [each.kind for each in document.links]


def sure_of(*labels):
    """A classifier that prefers the labels in this order, whatever it is shown."""
    bias = [-3.0 * place for place in range(len(labels))]
    return Classifier.from_json({"labels": [*labels], "bias": bias, "weights": {}})


@pytest.fixture(scope="module")
def model():
    return learn_links(map(read, stories(60)))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "data").mkdir()
    for number, text in enumerate(stories(8)):
        (tmp_path / "data" / f"{number}.tml").write_text(text)
    return tmp_path / "data"


def test_learns_from_tense(model):
    assert {*model.closure} == {"event-creation", "event-time"}
    assert kinds(model.label(read(story("PAST", day="2021-05-07")))) == ["BEFORE", "OVERLAP"]
    assert kinds(model.label(read(story("FUTURE", day="2021-05-21")))) == ["AFTER", "OVERLAP"]


def test_typed_links_stay_and_rule_out_the_likeliest_label(model):
    stated = story("FUTURE", to_day="OVERLAP", day="2021-05-07")
    assert kinds(model.label(read(stated))) == ["BEFORE", "OVERLAP"]


def test_what_is_before_the_creation_time_is_not_after_a_later_day():
    model = LinkModel("TempEval-1", {"event-time": sure_of("AFTER", "BEFORE")}, {})
    assert kinds(model.label(read(story("PAST", "BEFORE", day="2021-05-21"))))[1] == "BEFORE"
    assert kinds(model.label(read(story("PAST", "BEFORE", day="2021-05-07"))))[1] == "AFTER"


def test_a_conflict_among_typed_links_does_not_stop_the_rest(model):
    text = story("PAST", "BEFORE", day="2021-05-07")
    text = text.replace("</TempEval>", link("t0", "AFTER").replace("lt0", "l9") + "</TempEval>")
    assert kinds(model.label(read(text))) == ["BEFORE", "OVERLAP", "AFTER"]


def test_a_kind_of_pair_never_seen_stays_untyped():
    model = learn_links([read(story("PAST", "BEFORE", "absent"))])
    assert kinds(model.label(read(story("PAST")))) == ["BEFORE", None]


def test_closure_uses_the_other_links_and_not_the_pair_itself():
    problem = problem_of(read(story("PAST", day="2021-05-21")))
    features = closure_features(problem, [{"BEFORE": 1.0}, {"OVERLAP": 1.0}])
    assert "closure=before" in features[1]


def test_the_second_stage_is_shown_no_gold_link(monkeypatch):
    """Each story alone has its label, so only a leak could predict it."""
    labels, shown = ["BEFORE", "AFTER", "OVERLAP", "VAGUE"], {}

    def spy(problem, beliefs):
        shown[problem.pairs[0].label] = beliefs[0]
        return closure_features(problem, beliefs)

    monkeypatch.setattr(training, "closure_features", spy)
    learn_links(read(story("PAST", each, subject=each)) for each in labels)
    assert all(label not in shown[label] for label in labels)


def test_files_that_mark_one_text_are_one_problem():
    halves = story("PAST", "BEFORE", "absent"), story("PAST", "absent", "OVERLAP")
    (problem,) = problems_of(map(read, halves, "ab"))
    assert [pair.label for pair in problem.pairs] == ["BEFORE", "OVERLAP"]


def test_schemes_do_not_mix(model):
    fine = story("PAST", "BEFORE").replace("TempEval", "TimeML").replace("pump", "fan")
    with pytest.raises(InputError, match="this is TimeML, but the model gives"):
        model.label(read(fine))
    with pytest.raises(InputError, match="train a model for each"):
        learn_links([read(fine), read(story("PAST", "BEFORE"))])


def test_too_many_times_are_refused(model):
    times = "".join(f'<TIMEX3 tid="t{number}"/>' for number in range(MOST_TIMES + 1))
    with pytest.raises(LimitError, match="times a document"):
        model.label(read(f"<TempEval>{times}</TempEval>"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_file_round_trips(model, encoding):
    data = model.dumps()
    assert LinkModel.loads(data.decode().encode(encoding), "model.json").dumps() == data


def with_classifier(**parts):
    return {"text": {"event-time": {"labels": ["BEFORE"], "bias": [0], "weights": {}} | parts}}


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"format": 2}, "in format 2.*upgrade reasoner"),
        ({"model": "templates"}, "not a model made by"),
        ({"scheme": None}, 'no "scheme"'),
        ({"closure": []}, 'no "closure" stage'),
        (with_classifier(labels=[]), 'at text, event-time: expected "labels"'),
        (with_classifier(labels=["SOON"]), "SOON is no relType"),
        (with_classifier(weights={"word": [1, 2]}), '"word" must have 1 weights'),
        (with_classifier(bias=[float("nan")]), '"bias" must have'),
    ],
)
def test_a_damaged_model_names_its_fault(model, change, fault):
    with pytest.raises(InputError, match=f"model.json: .*{fault}"):
        LinkModel.loads(json.dumps(json.loads(model.dumps()) | change).encode(), "model.json")


def test_a_cut_or_missing_model_is_named(model, tmp_path):
    with pytest.raises(InputError, match=r"model.json:1:\d+: a model is JSON"):
        LinkModel.loads(model.dumps()[:100], "model.json")
    with pytest.raises(InputError, match="cannot be read: no such file"):
        LinkModel.load(tmp_path / "model.json")


def test_the_command_gives_the_same_bytes_for_any_order_and_hash_seed(folder, tmp_path):
    here, there = tmp_path / "here.json", tmp_path / "there.json"
    assert run(["learn", "time-links", str(folder), "-o", str(here)]) == 0
    files = sorted(folder.iterdir(), reverse=True)
    command = [sys.executable, "-m", "reasoner", "learn", "time-links", *files, "-o", there]
    subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": "7"}, check=True)
    assert here.read_bytes() == there.read_bytes()
    assert kinds(LinkModel.load(here).label(read(story("PAST", day="2021-05-07")))) == [
        "BEFORE",
        "OVERLAP",
    ]


def test_the_command_reports_what_it_cannot_use(folder, tmp_path, capsys):
    def learn(data, output, status):
        assert run(["learn", "time-links", str(data), "-o", str(output)]) == status
        return capsys.readouterr().err

    output = tmp_path / "model.json"
    (folder / "notes.txt").write_text("Notes.")
    (folder / "odd.tml").write_text(story("PAST", "SOON"))
    (folder / "untyped.tml").write_text(story("FUTURE"))
    warnings = learn(folder, output, 0)
    assert "notes.txt: skipped" in warnings
    assert "odd.tml:5: left out: SOON is no relType" in warnings
    assert "expected TimeML, not text" in learn(folder / "notes.txt", output, 2)
    assert "no TLINK with a relType" in learn(folder / "untyped.tml", output, 2)
    assert "would overwrite" in learn(folder, folder / "0.tml", 2)
    assert "a folder that exists" in learn(folder, tmp_path / "no" / "model.json", 2)


def test_only_learning_needs_scikit_learn(model, monkeypatch, folder, capsys):
    for name in [name for name in sys.modules if name.startswith("sklearn")]:
        monkeypatch.setitem(sys.modules, name, None)
    loaded = LinkModel.loads(model.dumps(), "model.json")
    assert None not in kinds(loaded.label(read(story("PAST", day="2021-05-07"))))
    assert run(["learn", "time-links", str(folder), "-o", str(folder / "model.json")]) == 2
    assert "semantic-reasoner[learn]" in capsys.readouterr().err


def test_beats_the_commonest_label_on_unseen_news(corpora):
    paths = sorted((corpora / "time" / "timebankpt").iterdir())[::3]
    documents = [timeml.loads(path.read_bytes(), path.name) for path in paths]
    model = learn_links(documents[1::2])
    gold, guessed = [], []
    for document in documents[::2]:
        labelled = model.label(document.with_types({each.lid: None for each in document.links}))
        assert labelled.network().is_consistent()
        gold, guessed = gold + kinds(document), guessed + kinds(labelled)
    right = sum(one == other for one, other in zip(gold, guessed, strict=True))
    assert right > 1.3 * max(map(gold.count, set(gold)))
