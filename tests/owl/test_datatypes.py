import pytest

from reasoner.owl.datatypes import DATATYPES, IllTypedError, value_of
from reasoner.rdf import expand, literal


def typed(written):
    """Read `int 01`, `@en text` or `rdf:PlainLiteral text@`."""
    name, _, text = written.partition(" ")
    if name.startswith("@"):
        return literal(text, language=name[1:])
    return literal(text, datatype=datatype(name))


def datatype(name):
    return expand(name if ":" in name else f"xsd:{name}")


VALUES = [
    ["int 01", "decimal 1.0", "unsignedByte +1", "owl:rational 3/3", "decimal 1."],
    ["integer -0", "decimal .0", "nonPositiveInteger +0"],
    ["decimal 0.125", "owl:rational 1/8"],
    ["owl:rational 1/3", "owl:rational 2/6"],
    [f"integer {'9' * 5000}"],
    [f"integer {'9' * 4999}8"],
    ["double 1", "double 10E-1"],
    ["float 1", "float 1.00000001"],
    ["float 16777216", "float 16777217"],
    ["float 16777218", "float 16777217.0000000001"],
    ["float INF", "float 1e39", "float 1e99999999999999999999"],
    ["float 0"],
    ["float -0"],
    ["double NaN", "double NaN"],
    ["boolean 1", "boolean true"],
    ["boolean 0", "boolean false"],
    ["string 1", "token 1", "rdf:PlainLiteral 1@"],
    ['string a"\n', 'rdf:PlainLiteral a"\n@'],
    ["@en-GB 1", "rdf:PlainLiteral 1@EN-gb"],
    ["anyURI 1"],
    ["hexBinary 4a", "hexBinary 4A"],
    ["base64Binary Sg==", "base64Binary S g = ="],
    ["rdf:XMLLiteral <a c='1' b='2'/>", 'rdf:XMLLiteral <a b="2" c="1"></a>'],
    ["dateTime 1999-12-31T24:00:00Z", "dateTimeStamp 2000-01-01T00:00:00.0-00:00"],
    ["dateTime 2000-01-01T01:00:00+01:00"],
    ["dateTime 2000-01-01T00:00:00"],
    ["date 2000-01-01"],
    ["date -0044-03-15"],
    ["gYear 2000"],
    ["gMonthDay --02-29"],
    ["time 24:00:00", "time 00:00:00"],
    ["duration P1D", "dayTimeDuration PT23H60M"],
    ["duration P1Y", "yearMonthDuration P12M"],
    ["duration -P1Y"],
]


def test_literals_are_equal_just_if_they_are_one_value():
    groups = [{value_of(typed(written)) for written in group} for group in VALUES]
    assert [len(group) for group in groups] == [1] * len(VALUES)
    assert len(set().union(*groups) - {None}) == len(VALUES)


@pytest.mark.parametrize(
    "written",
    [
        *("integer 1.0", "integer  1", "integer 1_0", "integer \u0661", "byte 128", "decimal 1e3"),
        *("positiveInteger 0", "double inf", "boolean True", "owl:rational 1/0", "token a  b"),
        *("NCName a:b", "hexBinary abc", "base64Binary Sh==", "rdf:XMLLiteral <a>", "gYear 99"),
        *("date 1900-02-29", "date 2020-1-1", "dateTimeStamp 2000-01-01T00:00:00", "duration P"),
        *("duration P1DT", "dayTimeDuration P1M", "time 24:00:01", "rdf:PlainLiteral a"),
    ],
)
def test_an_ill_typed_literal_is_refused(written):
    with pytest.raises(IllTypedError, match="is not a valid"):
        value_of(typed(written))


def test_an_unknown_datatype_has_no_value():
    assert value_of(literal("1", datatype="<urn:metres>")) is None


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ("decimal -200.0", "owl:real owl:rational decimal integer long int short "
                           "negativeInteger nonPositiveInteger"),
        ("owl:rational 1/3", "owl:real owl:rational"),
        ("double 1", "double"),
        ("string a b", "rdf:PlainLiteral string normalizedString token"),
        ("@en a", "rdf:PlainLiteral rdf:langString"),
        ("dateTime 2000-01-01T00:00:00Z", "dateTime dateTimeStamp"),
        ("duration PT0S", "duration dayTimeDuration yearMonthDuration"),
    ],
)  # fmt: skip
def test_the_datatypes_of_a_value(written, names):
    found = value_of(typed(written))
    expected = {datatype(name) for name in ["rdfs:Literal", *names.split()]}
    assert {name for name, contains in DATATYPES.items() if contains(found)} == expected
