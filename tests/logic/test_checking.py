import pytest

from reasoner.errors import InputError
from reasoner.logic import And, Constant, loads, type_of
from reasoner.logic.types import ENTITY, TRUTH, Function


def test_the_caret_is_under_the_occurrence_at_fault():
    a, p = Constant("a"), Constant("p", Function(ENTITY, TRUTH))
    with pytest.raises(InputError) as caught:
        type_of(And((p(a), a, p(a))))
    assert str(caught.value).splitlines() == [
        "1:8: expected type t, but this has type e",
        "  p(a) ∧ a ∧ p(a)",
        "         ^",
    ]


def test_a_property_of_entities_is_one_of_events_but_not_the_reverse():
    assert type_of(loads("λV:<v,t>. ∃e. V(e)")(loads("λx. big(x)"))) == TRUTH
    with pytest.raises(InputError, match="expected type <e,t>, but this has type <v,t>"):
        type_of(loads("λP. ∃x. P(x)")(loads("λe:v. run(e)")))
