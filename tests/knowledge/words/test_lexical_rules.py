import pytest

from reasoner import KnowledgeBase
from reasoner.knowledge import entail


@pytest.fixture
def lexicon(tmp_path):
    def lexicon(text):
        (path := tmp_path / "words.lex").write_text(f"# ours\n{text}\n")
        return path

    return lexicon


CASES = """\
noun: glorps < dogs ; Rex is a glorp. ; Rex is a dog. ; yes
noun: glorp < dog ; Rex is a dog. ; Rex is a glorp. ; unknown
noun: glorp < pug < dog ; No dog barked. ; A glorp barked. ; no
noun: glorp = dog ; Bo said that Al bought a dog. ; Bo said that Al bought a glorp. ; yes
noun: glorp = dog ; Bo said that Al bought a dog. ; Al bought a glorp. ; unknown
noun: SSD = solid state drive ; Bo bought an SSD. ; Bo bought a solid state drive. ; yes
noun: SSD = solid state drive ; Bo bought a solid state drive. ; Bo bought an SSD. ; yes
noun: SSD = solid state drive ; Bo bought a drive. ; Bo bought an SSD. ; unknown
noun: waybill = bill of lading ; Bo signed a bill of lading. ; Bo signed a waybill. ; yes
verb: halted = shut down ; Bo shut down the pump. ; Bo halted the pump. ; yes
verb: accept | reject ; Bo accepted the plan. ; Bo rejected the plan. ; no
verb: accept | reject ; Bo accepted a plan. ; Bo rejected a plan. ; unknown
verb: accept | reject ; Bo accepted the plan. ; Al rejected the plan. ; unknown
verb: win | lose ; Bo won. ; Bo lost. ; no
adjective: huge < large ; Bo has a huge dog. ; Bo has a large dog. ; yes
adjective: red | green ; The lamp is red. ; The lamp is green. ; no
adverb: swiftly = quickly ; Bo left swiftly. ; Bo left quickly. ; yes
noun: owner = subject of: owns ; Bo is the owner of the mill. ; Bo owns the mill. ; yes
noun: owner = subject of: owns ; Bo owns a mill. ; Bo is an owner. ; yes
noun: winner = subject of: won ; Bo is a winner. ; Bo won. ; yes
noun: employee = object of: employs ; Al employs Bo. ; Bo is an employee. ; yes
noun: employee = object of: employs ; Al employs Bo. ; Al is an employee. ; unknown
noun: sale = verb: sold ; Al saw the sale of the mill. ; The mill was sold. ; yes
noun: millionaire < adjective: rich ; Bo is a millionaire. ; Bo is rich. ; yes"""


@pytest.mark.parametrize("case", CASES.splitlines())
def test_lines_hold_in_strict_mode(lexicon, case):
    line, text, claim, verdict = case.split(" ; ")
    answer = entail(text, claim, strict=True, lexicon=lexicon(line))
    assert answer.verdict == verdict
    cited = {step.source.line for step in answer.proof if step.rule == "the lexicon"}
    assert cited == (set() if verdict == "unknown" else {2})


def test_a_line_replaces_what_wordnet_says(lexicon):
    pair = "Bo has an automobile.", "Bo has a car."
    assert entail(*pair).verdict == "yes"
    assert entail(*pair, lexicon=[lexicon("noun: car < automobile")]).verdict == "unknown"


def test_wordnet_goes_on_from_a_line(lexicon):
    answer = entail("Rex is a glorp.", "Rex is an animal.", lexicon=lexicon("noun: glorp < dog"))
    assert (answer.verdict, len(answer.assumptions)) == ("yes", 1)


def test_a_line_reaches_the_classes_of_a_graph(lexicon, know, tmp_path):
    know(turtle='ex:S rdfs:label "server" . ex:a a ex:S ; rdfs:label "Atlas" .')
    kb = KnowledgeBase(lexicon=lexicon("noun: server < asset"))
    kb.load(tmp_path / "graph.ttl")
    assert kb.ask("Is Atlas an asset?", strict=True).verdict == "yes"
