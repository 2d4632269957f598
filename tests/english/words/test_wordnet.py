from reasoner.english.words.wordnet import Link, senses


def test_senses_come_most_frequent_first():
    dog, *others = senses("Dog", "n")
    assert dog.lemmas == ("dog", "domestic dog", "canis familiaris")
    assert (dog.pos, dog.category, dog.count("dog"), dog.count("cat")) == (
        "n",
        "noun.animal",
        42,
        0,
    )
    assert len(others) == 6
    assert {dog} == set(senses("domestic dog", "n"))


def test_an_unknown_word_has_no_senses():
    assert senses("blorpus", "n") == senses("", "v") == senses("dog", "r") == ()


def test_ancestors_follow_kinds_and_instances():
    paris = senses("paris", "n")[0]
    assert senses("city", "n")[0] in paris.ancestors()
    assert paris not in paris.ancestors()
    assert senses("entity", "n")[0].ancestors() == frozenset()


def test_links_between_senses():
    assert senses("snore", "v")[0].related(Link.ENTAILMENT) == senses("sleep", "v")[:1]
    assert senses("kill", "v")[0].related(Link.CAUSE) == senses("die", "v")[:1]
    assert senses("paris", "n")[0].related(Link.PART_HOLONYM) == senses("france", "n")[:1]


def test_links_between_words():
    large = senses("large", "a")[0]
    assert [word for word, _ in large.related_words("large", Link.ANTONYM)] == ["small"]
    assert [word for word, _ in large.related_words("big", Link.ANTONYM)] == ["little"]
    assert large.related_words("dog", Link.ANTONYM) == ()


def test_frames():
    assert senses("snore", "v")[0].frames == {2}
