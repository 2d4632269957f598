import random

from reasoner.discourse import pose, read
from reasoner.evidence import Source, Standing
from reasoner.knowledge import entail


def document(*sentences):
    return read([Source("a.txt", n, 1, text) for n, text in enumerate(sentences, 1)], "a")


def test_an_aside_is_a_statement_of_its_own():
    claims = [each.claim for each in document("Three servers, including Atlas, failed.").statements]
    assert claims == [
        "Atlas is one of the three servers",
        "Three servers, including Atlas, failed.",
    ]


def test_a_pronoun_with_one_candidate_is_a_convention_and_with_two_an_assumption():
    assert document("Ada arrived.", "She sang.").statements[-1].standing is Standing.CONVENTION
    guess = document("Ada met Lea.", "She sang.").statements[-1]
    assert (guess.standing, guess.claim) == (Standing.ASSUMED, '"She" is "Ada"')


def test_strict_mode_keeps_a_sentence_whose_pronoun_is_a_guess():
    text = "Ada met Lea. She restarted Juniper."
    assert entail(text, "Did Ada restart Juniper?", strict=True).verdict == "unknown"
    assert entail(text, "Was Juniper restarted?", strict=True).verdict == "yes"


def test_an_unread_sentence_is_reported_and_the_rest_is_read():
    text = document("Of the whether and than the.", "Bo left.")
    assert [each.source.line for each in text.unread] == [1]
    assert [each.source.line for each in text.statements] == [2]


def test_a_gap_is_left_out_and_reported():
    answer = entail("The pump (of of the the) leaked.", "Did the pump leak?")
    assert answer.verdict == "yes"
    assert "read without" in answer.unread[0].reason


def test_a_gap_is_not_left_out_where_that_would_claim_more():
    assert entail("No pump (of of the the) leaked.", "Did a pump leak?").verdict == "unknown"
    assert entail("The pump (or not of the) leaked.", "Did the pump leak?").verdict == "unknown"


def test_a_question_is_worded_as_a_statement():
    assert pose("Did the old pump leak?", []).wording == "The old pump leaked"


def test_cited_sentences_prove_the_verdict_in_any_order_and_fewer_do_not():
    generator = random.Random(1)
    names, kinds = ["Ada", "Bo"], ["pilot", "chemist", "sailor", "poet"]
    proved = 0
    for _ in range(25):
        pairs = {tuple(generator.sample(kinds, 2)) for _ in range(4)}
        text = [
            f"{generator.choice(['Every', 'Every', 'No'])} {a} is a {b}." for a, b in sorted(pairs)
        ]
        text += [f"{name} is a {generator.choice(kinds)}." for name in names]
        question = f"Is Ada a {generator.choice(kinds)}?"
        answer = entail(" ".join(text), question)
        generator.shuffle(text)
        assert entail(" ".join(text), question).verdict == answer.verdict
        if answer.verdict in ("yes", "no"):
            proved += 1
            cited = {step.source.text for step in answer.proof if step.source}
            assert entail(" ".join(sorted(cited)), question).verdict == answer.verdict
            for line in cited:
                assert entail(" ".join(sorted(cited - {line})), question).verdict == "unknown"
    assert proved >= 8


def test_a_guess_in_the_question_is_listed_and_not_made_in_strict_mode():
    text, question = "A ferry arrived. The ferry did not sink.", "Did the vessel sink?"
    assert entail(text, question).verdict == "no"
    assert "coreference" in {each.kind for each in entail(text, question).assumptions}
    assert entail(text, question, strict=True).verdict == "unknown"
