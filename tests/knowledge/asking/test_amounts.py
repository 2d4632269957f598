import pytest


@pytest.mark.parametrize(
    ("text", "question", "value"),
    [
        ("Ann tested the pump for three hours.", "How long did Ann test the pump?", "three hours"),
        ("Bo was jailed for six years.", "How many months was Bo jailed for?", "72"),
        ("The vote was delayed by two hours.", "How long was the vote delayed?", "two hours"),
        ("Ann spent two years in Lima.", "How long did Ann spend in Lima?", "two years"),
        ("Ann fixed it in two hours.", "How long did it take Ann to fix it?", "two hours"),
        ("Bo was fined $500.", "How much was Bo fined?", "$500"),
        ("The court fined Bo $500.", "How much did the court fine Bo?", "$500"),
        ("Acme owes the bank $20.", "How much does Acme owe the bank?", "$20"),
        ("Ann gave Bo a key.", "What did Ann give Bo?", "a key"),
        ("Ann gave Bo a key.", "Who did Ann give a key?", "Bo"),
        ("Sales rose by 12 percent.", "How much did sales rise?", "12 percent"),
        ("Sales grew 8%.", "By how much did sales grow?", "8%"),
        ("Ann raised the price by $5.", "By how much was the price raised?", "$5"),
        ("The ship sailed 40 miles.", "How far did the ship sail?", "40 miles"),
        ("The tank holds 500 litres of oil.", "How many litres does the tank hold?", "500"),
        ("Acme owns 40 percent of Norvik.", "How much of Norvik does Acme own?", "40 percent"),
        ("Acme won a grant of $2 million.", "How much was the grant?", "$2 million"),
        ("Ann bought the car for $900.", "What was the price of the car?", "$900"),
        ("The crate weighs 40 kg.", "What is the weight of the crate?", "40 kg"),
        ("A cable caused the fire.", "What was the cause of the fire?", "a cable"),
        ("Acme was founded in 1990.", "What year was Acme founded in?", "1990"),
        ("Ann is responsible for safety.", "What is Ann responsible for?", "safety"),
        ("Ann bought three books for $50.", "How much did Ann pay for the books?", "$50"),
        ("The repairs cost $900.", "How much did the repairs cost?", "$900"),
        ("The ferry Morwenna sank.", "What was the name of the ferry?", "Morwenna"),
        ("Bo was born on 3 May 1950.", "What is Bo's date of birth?", "3 May 1950"),
        ("The leak resulted from corrosion.", "What caused the leak?", "corrosion"),
        ("Ann is from Peru.", "Where is Ann from?", "Peru"),
    ],
)
def test_a_value_is_found_however_it_is_attached(ask, text, question, value):
    assert [each.lower() for each in ask(text, question).values] == [value.lower()]


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Ann tested the water for lead.", "How long did Ann test the water?"),
        ("Ann plans to close the road for three days.", "How long did Ann close the road?"),
        ("Ann walked for five miles.", "How long did Ann walk?"),
        ("The plane flew at 900 metres.", "How far did the plane fly?"),
        ("Ann raised the price by $5.", "How much did Ann raise?"),
        ("The ship sailed 40 miles.", "Where did the ship sail?"),
        ("The ferry sank.", "What was the ferry called?"),
        ("Ann paid $20.", "Who did Ann pay?"),
        ("Sales fell to $3 million.", "How much did sales fall?"),
        ("Acme won a share of $2 million.", "How much was the share?"),
        ("The flight was delayed by two hours.", "What delayed the flight?"),
    ],
)
def test_another_amount_is_no_answer(ask, text, question):
    answer = ask(text, question)
    assert (answer.verdict, answer.values) == ("unknown", [])
