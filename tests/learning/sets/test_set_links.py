"""In each text, braces mark the item. The examples are invented and model-labelled."""

import re

import pytest

from reasoner.learning import find_set_links

LINKED = """
partitive|subset|the seven judges|{Three of the seven judges} dissented.
partitive|subset|the tenants|{A few of the tenants} refused to leave.
partitive|member|five finalists|{Orla Venn} was one of five finalists.
superlative|member|the three plants|{The largest of the three plants} employs 900 people.
partitive|subset|the charges|The judge dismissed {several of the charges}.
superlative|member|the paintings|{The most expensive of the paintings} was sold.
among|subset|the injured|Among the injured were {two firefighters}.
exemplification|member|Carriers like Fenwick Air|Carriers like {Fenwick Air} cannot match it.
coordination|member|France, Spain and Italy|It was signed by France, Spain and {Italy}.
ellipsis|subset|Twenty homes|Twenty homes were flooded. {Six} were later demolished.
comparison|member|Two trains|Two trains collided. {The first train} was carrying coal.
hyponym|member|Several vehicles|Several vehicles were damaged. {A truck} lost its windshield.
same noun|subset|Retailers|Retailers reported weak sales. {Clothing retailers} were hit hardest.
known instance|member|European capitals|European capitals braced. In {Paris}, shops closed early.
metonymy|member|Several governments|Several governments protested. {Tokyo} threatened to retaliate.
apposition|member|Nurses and doctors|Nurses and doctors left. {Ilse Marrow, a nurse}, joined them.
parallel|member|Several airlines|Several airlines cut fares. {Corvane Air} lowered its prices.
"""

UNLINKED = """
{Pellam Steel} raised prices on Monday. Other producers are expected to follow.
Automakers are cutting output. "Demand is weak," said {Owen Tarrow, an engineer at Velmar Motors}.
Domestic flights were canceled. {International flights} left on time.
Four banks failed last year. {The lenders} had all bet on property.
The committee met on Friday. {Joan Pike} voted against the plan.
Many lawmakers back the bill. But {Senator Ames Kolt} opposes it.
Most board members approved the sale. {Greta Holm} refused to sign.
Investors are nervous. {The cautious investor} keeps some cash on hand.
Travelers face new fees. {One} can hardly blame them.
{Ferris Oil} cut its dividend. Its rivals held theirs steady.
{None of the passengers} was hurt.
{Three out of ten voters} distrust the polls.
{A series of explosions} shook the port.
{Orla Venn} was not one of the finalists.
{The plan} is popular among retirees.
Three servers failed. {The fourth server} kept running.
Several passengers complained. {Alaric Dunn} is a passenger.
"""


def links_of_the_item(marked):
    text, item = re.sub("[{}]", "", marked), re.search("{(.*)}", marked)[1]
    return [link for link in find_set_links(text) if link.item.text == item]


@pytest.mark.parametrize("row", LINKED.strip().splitlines())
def test_each_rule_finds_its_links(row):
    *expected, marked = row.split("|")
    assert expected in [[e.rule, e.relation, e.set.text] for e in links_of_the_item(marked)]


@pytest.mark.parametrize("marked", UNLINKED.strip().splitlines())
def test_what_is_excluded_is_not_linked(marked):
    assert links_of_the_item(marked) == []


def test_spans_are_offsets_in_the_text_as_given():
    text = "\ufeffA heading\r\n\r\nTwo of the\r\ncafés closed."
    [link] = find_set_links(text)
    assert text[link.set.start : link.set.end] == link.set.text == "the\r\ncafés"


@pytest.mark.parametrize("text", ["", " \n", "...", "\u200b", "of " * 300])
def test_a_text_without_phrases_has_no_links(text):
    assert find_set_links(text) == []


def test_no_rule_picks_a_bare_definite_out_of_many():
    links = links_of_the_item("The shelter houses forty cats. Bo let {the cat} out of the bag.")
    assert {link.rule for link in links} <= {"classifier"}
