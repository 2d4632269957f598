"""Ordinary sentences of rules, lives and reports that the scores alone misread."""

import pytest

from reasoner.discourse import read
from reasoner.evidence import Source

BERTHS = """Members who have paid for three years or more get a berth. Ann is a member.
Ann has paid for five years. Cy is a member. Cy has paid for two years."""
DRYING = """Drying started on 6 July 2023 and continued for twelve days. At some point during
the drying, a crack opened. The keys were returned two days after the drying finished.
Redecoration got under way five days after the return of the keys."""
STOPPAGE = """Production came to a halt at 13:40 on 22 August 2022.
The stoppage went on for four hours."""
MERGER = """Of the eleven directors, eight supported a merger, while the remaining three
opposed it."""


@pytest.mark.parametrize(
    ("text", "question", "verdict"),
    [
        ("Whoever is late pays a fine. Ann is late.", "Does Ann pay a fine?", "yes"),
        ("Whoever wins gets a cup. Ann wins. Bo is a judge.", "Does Bo get a cup?", "unknown"),
        ("Whoever stole the van left a glove. Bo stole the van.", "Did Bo leave a glove?", "yes"),
        ("Ann fixed whatever failed. The pump failed.", "Did Ann fix the pump?", "yes"),
        ("Ann fixed whatever failed. The pump failed. A fan ran.", "Did Ann fix a fan?", "unknown"),
        (BERTHS, "Does Ann get a berth?", "yes"),
        (BERTHS, "Does Cy get a berth?", "unknown"),
    ],
)
def test_rules(ask, text, question, verdict):
    assert ask(text, question).verdict == verdict


@pytest.mark.parametrize(
    ("text", "question", "values"),
    [
        (
            "Kessary was a poet. The son of a clerk, he was born in Linz.",
            "In which city was Kessary born?",
            ["Linz"],
        ),
        (
            "Bo Lund was a poet. The eldest of five children, he left school at 14.",
            "Who left school?",
            ["Bo Lund"],
        ),
        (
            "Kessary was an Austrian printer and type designer.",
            "Who was a type designer?",
            ["Kessary"],
        ),
        (
            "Corvane plc made a loss. The group dismissed its head of marketing, Fenella Judd.",
            "Who did Corvane dismiss?",
            ["Fenella Judd"],
        ),
    ],
)
def test_who_is_described(ask, text, question, values):
    assert [*ask(text, question).values] == values


@pytest.mark.parametrize(
    ("text", "question", "verdict"),
    [
        (DRYING, "Did the crack open before 20 July 2023?", "yes"),
        (DRYING, "Did the crack open before 10 July 2023?", "unknown"),
        (DRYING, "Did the redecoration begin before 1 August 2023?", "yes"),
        (STOPPAGE, "Did the stoppage end before 17:00 on 22 August 2022?", "no"),
        (STOPPAGE, "Did the stoppage end before 19:00 on 22 August 2022?", "yes"),
        (
            "Ann made a complaint on 4 July 2023. Bo left on 9 July 2023.",
            "Did Bo leave after the complaint?",
            "yes",
        ),
        (
            "Ann made an appointment on 4 July 2023. Bo left on 9 July 2023.",
            "Did Bo leave after the appointment?",
            "unknown",
        ),
        (
            "While the festival was on, Ann painted a van.",
            "Did Ann paint a van during the festival?",
            "yes",
        ),
    ],
)
def test_times_of_nouns(ask, text, question, verdict):
    assert ask(text, question).verdict == verdict


@pytest.mark.parametrize(
    ("text", "question", "verdict"),
    [
        (MERGER, "Did a majority of the directors support the merger?", "yes"),
        (MERGER, "Did three directors oppose the merger?", "yes"),
        ("The vets saw the calves and treated two of them.", "Did the vets treat a calf?", "yes"),
        ("The vets saw the calves and treated two of them.", "Was a vet treated?", "unknown"),
        ("Acme owns a bakery. The building opened in 1954.", "Did the bakery open in 1954?", "yes"),
        ("Jordan met Ann.", "Did a kingdom meet Ann?", "unknown"),
    ],
)
def test_what_is_meant(ask, text, question, verdict):
    assert ask(text, question).verdict == verdict


GRANTS = """To qualify for a grant, a student must live in Wales and be a citizen.
Bo is a student. Bo does not live in Wales. Al is a student. Al lives in Wales."""
SERVICE = """Any employee who has completed five years of service is eligible. Bo is an employee.
Bo has completed six years of service. Al is an employee. Al has completed four years of service."""
MEETINGS = """A member is suspended if he or she misses three meetings. Bo is a member.
Bo has missed four meetings. Al is a member. Al has missed two meetings."""


@pytest.mark.parametrize(
    ("text", "question", "verdict"),
    [
        (GRANTS, "Does Bo qualify for a grant?", "no"),
        (GRANTS, "Does Al qualify for a grant?", "unknown"),
        (
            "Applicants must have a degree to qualify. Bo is an applicant. Bo has no degree.",
            "Does Bo qualify?",
            "no",
        ),
        (
            "To save water, residents must fit meters. Bo is a resident. Bo fits no meter.",
            "Does Bo save water?",
            "unknown",
        ),
        (SERVICE, "Is Bo eligible?", "yes"),
        (SERVICE, "Is Al eligible?", "unknown"),
        (MEETINGS, "Was Bo suspended?", "yes"),
        (MEETINGS, "Was Al suspended?", "unknown"),
        ("Ann never sings or swims.", "Does Ann swim?", "no"),
        ("Ann never sings but swims.", "Does Ann swim?", "yes"),
        ("Visitors do not get a pass.", "Do visitors get a pass?", "no"),
        ("Visitors do not get a pass.", "Do members get a pass?", "unknown"),
        ("No refunds are given after 30 days.", "Are refunds given?", "unknown"),
    ],
)
def test_what_a_rule_requires(ask, text, question, verdict):
    assert ask(text, question).verdict == verdict


@pytest.mark.parametrize(
    ("text", "question", "verdict"),
    [
        ("The museum, founded in 1901 by Ann, holds a fair.", "Did Ann found the museum?", "yes"),
        (
            "Having finished the audit, Ann flew to Oslo.",
            "Did Ann finish the audit before she flew to Oslo?",
            "yes",
        ),
        (
            "Ann opened a shop in 1990. By then, Bo had retired.",
            "Did Bo retire before 1992?",
            "yes",
        ),
        (
            "Ann opened a shop in 1990. By then, Bo had retired.",
            "Did Bo retire before 1980?",
            "unknown",
        ),
        ("Ann retired aged 60.", "Did Ann retire?", "yes"),
        (
            "Ann wrote three novels, the first of which appeared in 1960.",
            "Did a novel appear in 1960?",
            "yes",
        ),
        (
            "Ann joined the Orlen Foundry, where she met Bo.",
            "Did Ann meet Bo at the Orlen Foundry?",
            "yes",
        ),
        ("Bo threw a stone in the school.", "Did Bo throw a stone at the school?", "unknown"),
        ("Reid was awarded a medal in 1950.", "Did Reid receive a medal in 1950?", "yes"),
        (
            "The patient was admitted on 3 May 2021 with pneumonia and discharged a week later.",
            "Was the patient discharged on 10 May 2021?",
            "yes",
        ),
        ("Bo was promoted in 1990 and retired a year later.", "Did Bo retire?", "yes"),
        (
            "Power was restored at 18:00 on 3 May 2021, four hours after the fault occurred.",
            "Did the fault occur before 15:00 on 3 May 2021?",
            "yes",
        ),
        (
            "Three of the eight pumps were out of action, including Atlas.",
            "Was Atlas out of action?",
            "yes",
        ),
        ("A chest X-ray showed no fracture.", "Did the X-ray show a fracture?", "no"),
    ],
)
def test_what_a_report_tells(ask, text, question, verdict):
    assert ask(text, question).verdict == verdict


def test_no_guess_changes_who_is_counted(ask):
    text = "Acme hired 80 cooks, more than half of whom have completed their training."
    answer = ask(text, "Have at least 35 cooks completed their training?")
    assert answer.verdict == "yes"
    said = read([Source("", text=text)], "").statements
    assert not any("supposing" in str(each.content) for each in said)


def test_a_near_miss_is_english(ask):
    reason = ask("Acme is to close a plant.", "Did Acme close a plant?").reason
    assert reason == 'the source does not state this as a fact: "Acme is to close a plant."'


PERMITS = """No food permit is issued unless the applicant has passed the test.
Anders Kvist applied for a food permit and was issued one. Bo Lund has not passed the test."""
CHEMIST = """Ottavio Marchetti was a chemist. He went to work for the Bellandi Company, whose
founder, Ugo Bellandi, taught him the trade. Marchetti married the photographer Livia Sarti in
1920. She died in 1929, and he never remarried."""


@pytest.mark.parametrize(
    ("text", "question", "verdict"),
    [
        (PERMITS, "Has Anders Kvist passed the test?", "yes"),
        (PERMITS, "Has Bo Lund been issued a food permit?", "no"),
        (
            "Traders are required to carry a blanket. Bo is a trader.",
            "Is Bo required to carry a blanket?",
            "yes",
        ),
        (
            "Buskers never get a pitch, even in winter. Bo is a busker.",
            "Does Bo get a pitch?",
            "no",
        ),
        (CHEMIST, "Did Ugo Bellandi teach Marchetti the trade?", "yes"),
        (CHEMIST, "Did Livia Sarti die in 1929?", "yes"),
        (CHEMIST, "Did Marchetti remarry?", "no"),
        ("Quessard left. He married Odile Ferrandin; she died.", "Did Quessard die?", "unknown"),
        ("Voss sent a form last winter, and Bo signed it.", "Did Bo sign a form?", "yes"),
        (CHEMIST, "Did Ugo Bellandi remarry?", "unknown"),
        ("Sethi took an X-ray. It showed no fracture.", "Did the X-ray show a fracture?", "no"),
        (
            "The board discussed Cooper House. The block was completed in 1962.",
            "Was Cooper House completed in 1962?",
            "yes",
        ),
        (
            "Lightning struck the wind farm operated by Carnmoor Energy at 21:40 on 6 May 2023.",
            "Did lightning strike the wind farm in 2023?",
            "yes",
        ),
    ],
)
def test_what_a_phrase_goes_with(ask, text, question, verdict):
    assert ask(text, question).verdict == verdict


@pytest.mark.parametrize(
    ("text", "question"),
    [
        (
            "Every van that has two doors is small. Bess is a van. Bess has four doors.",
            "Is Bess small?",
        ),
        ("Ann lives in Leeds. She went abroad and died there.", "Did Ann die in Leeds?"),
        ("Ann lives in Leeds. Rome is lovely, and Bo lives there.", "Does Bo live in Leeds?"),
        ("Ann went to Leeds in a van. She met Bo there.", "Did Ann meet Bo in a van?"),
        ("Bo did not cry, even at the funeral.", "Did Bo cry at the wedding?"),
        (
            "Five staff received a laptop, although the manager opposed it.",
            "Did the staff receive exactly one laptop?",
        ),
        ("Acme has two farms, the harvest of which was sold.", "Was a farm sold?"),
        ("Police found a van used by the gang at 02:30.", "Did police find a van at 02:30?"),
        ("The board replaced Bo Smith with Cy Jones.", "Did the board succeed Bo Smith?"),
        ("Ann rose. The baby in her arms, she left the house.", "Was Ann a baby?"),
        ("Bo rose. The job done, he left the house.", "Did the job leave the house?"),
        ("Some neighbours heard breaking glass.", "Did a neighbour break glass?"),
        ("The bus came to a stop sign.", "Did the bus stop?"),
        ("Ann has a social worker.", "Does Ann employ a social worker?"),
        ("Ann led the school in a prayer.", "Did Ann run the school?"),
        ("Ann works in Washington.", "Does Ann work in a city?"),
    ],
)
def test_a_likeness_of_words_proves_nothing(ask, text, question):
    assert ask(text, question).verdict == "unknown"
