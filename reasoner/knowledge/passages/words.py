"""The English words that decide whether a Scene happens. An unlisted Linker or stance is unsafe."""


def _listed(phrases: str) -> frozenset[str]:
    return frozenset(" ".join(each.split()) for each in phrases.split(","))


# Neither list has a word that is common in the other language: "in", "was", "so", "die".
ENGLISH = _listed(
    """the, a, and, of, to, is, are, were, be, it, he, she, they, we, i, you, that, this, with, for,
    not, have, has, had, did, when, after, before, while, then, until, if, but, at, on, my, his"""
)
GERMAN = _listed(
    """der, das, den, dem, des, ein, eine, einen, und, ist, sind, nicht, ich, er, sie, es, wir, zu,
    mit, von, auf, für, sich, dass, daß, als, nach, bevor, nachdem, wenn, aber, im, hatte, wurde"""
)

REPORTING = _listed(
    """say, claim, allege, report, state, insist, assert, argue, suggest, add, explain, write,
    announce, declare, maintain, warn, reply, swear, lie, think, believe, suppose, guess, reckon,
    suspect, assume, imagine, dream, hope, fear, hear, seem, appear"""
)
NEGATIONS = _listed(
    "not, n't, nt, cannot, never, no, nobody, none, nothing, nowhere, neither, nor, noone, zero, 0"
)
MODALS = _listed(
    """can, ca, could, may, might, must, shall, should, ought, will, wo, would, 'll, 'd, ll, maybe,
    perhaps, to, gonna, please"""
)
QUANTIFIERS = _listed(
    """every, each, everyone, everybody, everything, any, anyone, anybody, anything, few, fewer,
    less, most, hardly, barely, scarcely, almost, nearly, either, or, whoever, whatever"""
)
DETERMINERS = _listed("no, neither, zero, any, few, every, each")
PAST_OR_PERFECT = _listed("was, were, had, did, has, have, 've")
PRESENT = _listed("am, is, are, 'm, 're, 's")
BE = _listed("am, is, are, was, were, be, been, 'm, 're, 's")

FACTUAL_MODIFIERS = _listed(
    """again, already, also, just, then, soon, later, finally, eventually, still, now, once, twice,
    first, last, even, only, very, so, too, quite, really, actually, indeed, definitely, certainly,
    absolutely, extremely, completely, totally, highly, pretty, super, well, badly, fast, hard,
    early, late, together, alone, back, away, up, down, out, off, quickly, slowly, suddenly,
    immediately, promptly, recently, carefully, quietly, loudly, happily, easily, politely, sadly,
    luckily, fortunately, unfortunately, thankfully, surprisingly, honestly, frankly, of course,
    in fact, good, great, excellent, bad, best, managed, managed to"""
)
"""Adverbials and Grounds that leave their Scene true."""

AFTER = _listed("after, once, as soon as, just after, right after, shortly after, soon after")
BEFORE = _listed("before, just before, right before, shortly before, prior to")
WHILE = _listed("while, whilst, during")
WHEN = _listed("when")
UNTIL = _listed("until, till")
THEN = _listed(
    """then, and then, but then, later, and later, afterwards, afterward, and afterwards,
    after that, after which, subsequently"""
)
FORESTALLING = BEFORE | UNTIL
SUBORDINATING = AFTER | BEFORE | WHILE | WHEN | UNTIL
FACTUAL_LINKERS = (
    SUBORDINATING
    | THEN
    | _listed(
        """and, &, but, so, and so, yet, because, because of, since, although, though, even though,
        however, also, plus, whereas, therefore, thus, meanwhile, finally, moreover, despite"""
    )
)
CONDITIONS = _listed("if, unless, only if, even if, provided, as long as, in case, whether, or")
PURPOSES = _listed("to, in order to, so as to, so that, for, without, instead of, rather than")
"""Linkers that leave the first Scene true, and not the second."""

PRONOUNS = _listed("i, we, you, he, she, it, they, him, her, them, who, which, that, this, both")
