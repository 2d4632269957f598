from reasoner.english.parsing.parser import parse
from reasoner.english.parsing.priming import Prime, primes


def best(text, *earlier):
    primed = frozenset().union(*(primes(best(each)) for each in earlier))
    return next(parse(text, primed)).root


def test_primes_record_kinds_attachments_and_predicates():
    assert primes(best("The pilot sleeps in Leeds.")) >= {
        Prime("sleeps", "VERB", "pilot"),
        Prime("leeds", "obl", "sleep"),
        Prime("leeds", "NAME"),
        Prime("sleep", "predicate"),
    }


def test_a_capital_inside_a_sentence_keeps_a_word_a_name():
    text = "Mango was restarted by Bo."
    assert best(text, "Bo owns Mango.").first("nsubj").kind == "NAME"
    assert best("Butter is being melted by Bo.").first("nsubj").kind == "NOUN"
