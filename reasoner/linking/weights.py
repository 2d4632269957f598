"""What each piece of evidence adds to the log-odds of a link. Not to link has odds of 1."""

from reasoner.linking.directory import Route

ROUTES = {
    Route.LABEL: 3.5,
    Route.REDIRECT: 2.5,
    Route.SHORTENED: 1.5,
    Route.DISAMBIGUATION: 1.0,
}
"""The resources that a name reaches by either of the last two share its odds."""

PLURAL = -0.5
SYNONYM = -1.0
"""WordNet's usual name for the place: "United Kingdom" for "UK"."""
RARE_SYNONYM = -2.5
DEMONYM = -5.0
LOOSE = -1.5
"""Like the label of a neighbour. A connection is needed to make this a link."""
LOOSE_FOR_ALL_MISSED = -4.0

COMMON_WORD = -5.0
COMMON_TERM = -2.0
"""The label is in lower case too, as a thesaurus has "aspirin"."""
COMMON_PHRASE = -2.0
EVERYDAY_PHRASE = -4.0
"""Made of everyday words alone: "capital city"."""
CAPITALISED_NOUN = -3.5
"""An office or a kind of place, which has a capital without being a name: "the Museum"."""
HAS_NAMESAKES = -2.0
"""A known word stands for a label with a qualifier, so the graph lacks its usual meaning."""
CAPITALS_MISSING = -3.0
OPENS_SENTENCE = -3.5
"""An everyday word, where a capital says nothing."""
NOT_A_NOUN = -3.0
OTHER_PUNCTUATION = -2.0
OTHER_WORDS = -3.0
"""The same letters, but as other common words: "a round" for "Around"."""
PART_OF_A_NAME = -7.0
BESIDE_A_NAME = -1.5
OTHER_REGION = -10.0
"""No connection outweighs "Paris, Texas" for the one in France."""

TYPE_AGREES = 3.0
TYPE_DIFFERS = -3.5
QUALIFIER_NEARBY = 2.0

CONNECTED = 5.0
"""For the first connection to another name. All further ones together add half as much."""
DISTANT = 0.7
"""How much of that a name gives from some sentences away."""
