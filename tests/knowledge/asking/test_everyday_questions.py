import pytest

from reasoner import KnowledgeBase

RISE = "Sales rose from £8m in 1980 to £31m in 1990."
REVENUE = "Revenue was £96m in 2023. Revenue was £80m in 2022."
RESALE = "Acme bought Borg in 1985. Borg was sold to Nordvik in 1998."
GOODS = ["a pump", "a van", "a desk", "a lamp", "a kiln", "a boat", "a drill", "a ladder"]


def ask(text, question):
    with KnowledgeBase() as kb:
        kb.tell(text)
        return kb.ask(question)


@pytest.mark.parametrize(
    ("text", "question", "value"),
    [
        ("Ann paid Bo $20.", "Who was paid?", "Bo"),
        ("Ann paid Bo $20.", "What was paid?", "$20"),
        ("Ann told Bo the news.", "Who was told?", "Bo"),
        ("Ann told Bo the news.", "What did Ann tell Bo?", "the news"),
        ("The house is worth $2m.", "How much is the house worth?", "$2m"),
        ("The house is worth $2m.", "What is the value of the house?", "$2m"),
        ("The farm was worth £4m in 2019.", "What was the farm worth in 2019?", "£4m"),
        ("Acme won a contract worth £3m.", "How much was the contract worth?", "£3m"),
        ("Ann has worked at Acme since 2019.", "Since when has Ann worked at Acme?", "2019"),
        ("Ann has worked at Acme since 2019.", "When did Ann start working at Acme?", "2019"),
        ("Ann has lived here since 2019.", "How long has Ann lived here?", "since 2019"),
        ("Ann has been a judge since 2016.", "Since when has Ann been a judge?", "2016"),
        ("The centre has been run by Acme since 2016.", "Who runs the centre?", "Acme"),
        ("The bridge is due to open in May.", "When is the bridge due to open?", "May"),
        ("Bo was due to visit Leeds in May.", "When was Bo due to visit Leeds?", "May"),
        ("Work is expected to start in May.", "When is work expected to begin?", "May"),
        ("Six people were hurt.", "How many were injured?", "6"),
        ("Two men were seriously hurt.", "How many men were injured?", "2"),
        (RISE, "What were sales in 1990?", "£31m"),
        (RISE, "What were sales in 1980?", "£8m"),
        (REVENUE, "What was the revenue in 2022?", "£80m"),
        ("Acme's turnover totalled £5m in 2020.", "What was Acme's turnover in 2020?", "£5m"),
        ("Profits grew to $5m in 2020.", "How much were the profits in 2020?", "$5m"),
        ("Bo paid a fine of $50.", "How much did Bo pay?", "$50"),
        ("The contract was awarded to Kestrel Foods.", "Which company won it?", "Kestrel Foods"),
        ("Acme exports to Norway and Leeds.", "Which countries does Acme export to?", "Norway"),
        ("Acme has run the centre since 2016.", "Who operates the centre?", "Acme"),
        ("The centre employs 42 staff.", "How many people work at the centre?", "42"),
        ("Acme has 640 employees.", "How many people does Acme employ?", "640"),
        ("The road has been closed since 2012.", "Since when has it been closed?", "2012"),
        ("Acme operates three factories.", "How many factories does Acme have?", "3"),
        ("Bo owns Millbrook Leisure Centre.", "Who owns the leisure centre?", "Bo"),
        (RESALE, "Who bought Borg in 1998?", "Nordvik"),
        ("Bo was succeeded by Ann.", "Who took over from Bo?", "Ann"),
        ("Bo was replaced by Ann.", "Who succeeded Bo?", "Ann"),
    ],
)
def test_a_question_in_the_readers_own_words(text, question, value):
    answer = ask(text, question)
    assert (answer.verdict, answer.values) == ("yes", [value])


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Ann has worked at Acme since 2019.", "Since when has Bo worked at Acme?"),
        ("Ann worked at Acme in 2019.", "Since when has Ann worked at Acme?"),
        ("Ann has visited Leeds since 2019.", "When did Ann start visiting Leeds?"),
        ("The farm was worth £4m in 2019.", "What was the farm worth in 2020?"),
        ("The bridge is due to open in May.", "When did the bridge open?"),
        ("Ann is happy to leave.", "When is Ann happy to leave?"),
        ("The road was closed after 2012.", "Since when has the road been closed?"),
        (RISE, "What were sales in 1985?"),
        (REVENUE, "What was the revenue in 2021?"),
        ("In 2023, Acme's profit was $4m.", "What was Borg's profit in 2023?"),
        ("Sales rose by $4m in 2020.", "What were sales in 2020?"),
        ("Sales rose from $4m in 2020.", "What were sales in 2021?"),
        ("Bo cut a budget of $50.", "How much did Bo cut?"),
        ("Ann lives in Georgia.", "Which country does Ann live in?"),
        ("Ann ran a race.", "What did Ann operate?"),
        ("Ann replaced the pump.", "What did Ann succeed?"),
    ],
)
def test_no_value_is_made_up(text, question):
    answer = ask(text, question)
    assert (answer.verdict, answer.values) == ("unknown", [])


def test_every_planned_thing_is_listed():
    answer = ask(
        " ".join(f"Ann plans to buy {each}." for each in GOODS), "What does Ann plan to buy?"
    )
    assert (sorted(answer.values), answer.reason) == (sorted(GOODS), None)


def test_a_search_that_is_cut_short_says_so():
    others = (f"Ann does not plan to buy {each}." for each in GOODS)
    answer = ask(" ".join(others), "What does Ann plan to buy?")
    assert not answer.values
    assert "than were tried" in answer.reason


def test_a_change_between_two_dated_figures_is_no_contradiction():
    assert ask(RISE, "Did sales rise?").verdict == "yes"
    assert ask(RISE, "Did sales rise in 1980?").verdict == "unknown"
