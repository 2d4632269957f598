from reasoner.english.words.wordnet import Link, Sense
from reasoner.evidence import Source
from reasoner.formats.glossary import Entry
from reasoner.learning.definitions.links import derive_links
from reasoner.learning.definitions.senses import Senses


def links(definitions: dict[str, str], **options) -> set[tuple[str, str, str]]:
    entries = [
        Entry(sense.partition(".")[0], text, Source("verbs"), "v", sense)
        for sense, text in definitions.items()
    ]
    found = derive_links(entries, Senses(entries, **options))
    return {(each.source, each.relation, each.target) for each in found}


def test_a_genus_is_a_kind_and_an_effect_is_caused():
    assert links({"murder.v.01": "kill on purpose", "kill.v.01": "cause to die"}) == {
        ("murder.v.01", "kind of", "kill.v.01"),
        ("kill.v.01", "causes", "die.v.01"),
    }


def test_a_causative_is_paired_with_its_intransitive_namesake():
    found = links({"thicken.v.01": "make thicker", "thicken.v.02": "become thick"})
    assert found == {
        ("thicken.v.01", "causes", "thicken.v.02"),
        ("thicken.v.01", "kind of", "change.v.01"),
        ("thicken.v.02", "kind of", "change.v.02"),
    }


def test_alternatives_denials_and_light_verbs_give_no_link():
    definitions = {
        "travel.v.01": "swim or sing",
        "fast.v.01": "not eat",
        "bathe.v.01": "take a shower",
        "thaw.v.01": "become or cause to become soft",
    }
    assert links(definitions) == set()


def test_hidden_links_are_not_looked_at(monkeypatch):
    followed: list[Link] = []
    monkeypatch.setattr(Sense, "related", lambda _, link: followed.append(link) or ())
    monkeypatch.setattr(Sense, "related_words", lambda _, __, link: followed.append(link) or ())
    found = links(
        {"murder.v.01": "kill on purpose", "kill.v.01": "cause to die"}, follow_links=False
    )
    assert (len(found), followed) == (2, [])
