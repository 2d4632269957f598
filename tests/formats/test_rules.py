import pytest

from reasoner.errors import InputError
from reasoner.formats import rules


def read(text):
    return rules.loads(text.encode(), "own.rules")


def clauses(text):
    def show(atom):
        return " ".join(each.name for each in (atom.function, *atom.arguments))

    found = (clause for rule in read(text).rules for clause in rule.clauses)
    return [(", ".join(map(show, body)), head and show(head)) for body, head in found]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("∀x. Pump(x) → Device(x)", [("Pump x", "Device x")]),
        ("forall x.ex:Pump(x)->:Device(x).", [("ex:Pump x", ":Device x")]),
        ("A(?x) | B(?x) -> C(?x)", [("A x", "C x"), ("B x", "C x")]),
        ("A(?x) -> B(?x) & not C(?x)", [("A x", "B x"), ("A x, C x", None)]),
        ("A(?x) & B(?x) -> false", [("A x, B x", None)]),
        ("not exists x. p(x, x)", [("p x x", None)]),
        ("A(?x) <-> B(?x)", [("A x", "B x"), ("B x", "A x")]),
        ("(∃y. p(?x, y)) → A(?x)", [("p x y", "A x")]),
        ("p(?x, ?y) & ?y = ex:a -> A(?x)", [("p x ex:a", "A x")]),
        ("p(?x, ?y) -> ?x = ?y", [("p x y", "owl:sameAs x y")]),
        ("p(?x, ?y) -> ?x != ?y", [("p x y", "owl:differentFrom x y")]),
        ("start(?x, 3) -> member(?x, true)", [("start x 3", "member x true")]),
        ('<urn:a#p>(?x, "#1"@en) -> A(?x) # why', [('<urn:a#p> x "#1"@en', "A x")]),
    ],
)
def test_formulas_become_clauses(text, expected):
    assert clauses(text) == expected


def test_a_rule_may_take_several_lines():
    file = read(
        "@prefix a: <urn:a#> .\n# first\n∀x.\nA(x) &\nB(x)\n  # why\n  -> C(x)\n\nC(?x)\n→ D(?x)\n"
    )
    assert file.prefixes == {"a": "urn:a#"}
    assert [(each.source.line, each.text) for each in file.rules] == [
        (3, "∀x. A(x) & B(x) -> C(x)"),
        (9, "C(?x) → D(?x)"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    text = "Café(?x) -> ¬Pub(?x)\n"
    assert rules.loads(text.replace("\n", "\r\n").encode(encoding), "own.rules") == read(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A(?x) -> B(?x) | C(?x)", "choice of conclusions"),
        ("A(?x) & not B(?x) -> C(?x)", "condition that is denied"),
        ("A(?x) -> exists y. p(?x, y)", "has no name"),
        ("A(?x) -> p(?x, ?y)", "what y is"),
        ("A(atlas)", "no condition"),
        ("p(?x, ?y, ?z) -> A(?x)", "property of two"),
        ("age(?x, ?n) & ?n > 17 -> A(?x)", "compares numbers"),
        (" & ".join(f"(A{n}(?x) | B{n}(?x))" for n in range(30)) + " -> C(?x)", "1,000 clauses"),
    ],
)
def test_what_is_not_horn_is_refused_at_its_line(text, message):
    with pytest.raises(InputError, match=f"own.rules:2: .*{message}"):
        read(f"A(?x) -> B(?x)\n{text}")


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("A(?x) ^ B(?x) -> C(?x)", 'with "&"'),
        ("A(?x), B(?x) -> C(?x)", 'with "&"'),
        ("C(?x) :- A(?x).", "conditions -> conclusion"),
        ("A(?x) => C(?x)", "conditions -> conclusion"),
        ("A(?x) -> p(?x, 'red')", "double quotes"),
    ],
)
def test_another_notation_gets_a_hint(text, hint):
    with pytest.raises(InputError, match=hint):
        read(text)


def test_a_syntax_error_has_its_column():
    with pytest.raises(InputError) as raised:
        read("\nex:A(?x) &\n  ex:p(?x, 3) $ ex:B(?x)")
    assert (raised.value.line, raised.value.column) == (3, 15)
