from pathlib import Path

import pytest

from reasoner import KnowledgeBase
from reasoner.knowledge import entail

PATTERNS = """\
Piet is a tall Swiss farmer. | Piet is a farmer | restrictive
Bo sang loudly. | Bo sang | restrictive
Bo bought a database server. | Bo bought a server | restrictive
Bo sang and danced. | Bo sang | intersective
The man who sang left. | The man left | intersective
Bo, who is a pilot, sang. | Bo is a pilot | appositive
No dog barked. | No red dog barked | restrictive, monotone
Every animal sleeps. | Every dog sleeps | monotone, lexical
Bo bought a poodle. | Bo bought a dog | lexical
Bo bought a red poodle. | Bo bought a dog | restrictive, lexical"""


@pytest.mark.parametrize("case", PATTERNS.splitlines())
def test_a_sentence_then_the_claim_with_its_patterns(case):
    text, claim, patterns = case.split(" | ")
    sentence, conclusion = entail(text, f"{claim}.").proof
    assert (sentence.claim, conclusion.claim) == (text, claim)
    assert conclusion.rule.endswith(f"({patterns})")


def test_a_rule_applied_whole_uses_no_pattern():
    proof = entail("Every dog barks. Rex is a dog.", "Rex barks.").proof
    assert proof[-1].rule == "the rule applies"


def test_the_outage_reads_in_order():
    kb = KnowledgeBase()
    kb.load(Path(__file__).parents[3] / "examples" / "outage")
    proof = kb.ask("Did a server in England fail before the audit?").proof
    assert [(step.claim, step.premises) for step in proof] == [
        ("Atlas is one of the three servers", ()),
        ("Atlas failed during the storm", (0,)),
        ("The storm is before the audit", ()),
        ("Atlas failed before the audit", (1, 2)),
        ('"Atlas" is ex:atlas', ()),
        ("Atlas is located in Leeds", ()),
        ("Leeds is located in England", ()),
        ("Atlas is located in England", (5, 6)),
        ("A server in England failed before the audit", (0, 3, 4, 7)),
    ]


def test_a_conclusion_does_not_hide_the_assumption_that_it_repeats():
    answer = entail("Al sang. Bo sang.", "Al is Bo.")
    assert answer.verdict == "no"
    assert [each.claim for each in answer.assumptions] == ["Al is not Bo"]
