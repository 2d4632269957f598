"""The corrections to a tree, in order. Each is for a reading that only the grammar allows."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from reasoner.english.composition.repairs.compounds import (
    with_callings_apart,
    with_firm_in_one_piece,
    with_modifiers_joined,
    with_name_on_its_bearer,
)
from reasoner.english.composition.repairs.date_attachment import with_date_on_its_verb
from reasoner.english.composition.repairs.embedding import (
    under_its_copula,
    under_its_report,
    with_clauses_raised,
    with_controlled_clause,
    with_so_as_degree,
)
from reasoner.english.composition.repairs.idle_phrases import without_idle_phrases
from reasoner.english.composition.repairs.logical_words import (
    with_both_floating,
    with_negative_prefix_apart,
    with_nor_as_not,
    with_only_on_its_phrase,
    with_only_outside,
    without_anywhere,
)
from reasoner.english.composition.repairs.noun_forms import (
    with_staff_as_plural,
    with_unmarked_plural,
)
from reasoner.english.composition.repairs.objects import (
    with_compound_object,
    with_goods_joined,
    with_noun_as_object,
    with_object_in_its_clause,
    with_price_on_its_verb,
    with_recipient,
    with_title_as_object,
)
from reasoner.english.composition.repairs.offences import with_offence_on_its_verb
from reasoner.english.composition.repairs.owners import with_owner_apart
from reasoner.english.composition.repairs.particles import with_particle, with_path
from reasoner.english.composition.repairs.periods import (
    with_activity_as_noun,
    with_activity_as_subject,
    with_ending_as_clause,
    with_gerund_as_noun,
    with_offset_off_its_date,
)
from reasoner.english.composition.repairs.prepositional_phrases import (
    with_complex_preposition,
    with_despite,
    with_examples,
    with_object_repeated,
    with_range_ends_apart,
    with_standard_on_its_adjective,
)
from reasoner.english.composition.repairs.provisos import with_proviso_marked
from reasoner.english.composition.repairs.regrouping import regrouped, with_exclusion_placed
from reasoner.english.composition.repairs.remnants import (
    with_places_together,
    with_remnant_apart,
    with_second_complement_apart,
)
from reasoner.english.composition.repairs.reports import (
    with_relative_report_whole,
    with_report_continued,
)
from reasoner.english.composition.repairs.set_phrases import with_among_them, with_sets_in_place
from reasoner.english.composition.repairs.stipulations import with_stipulations_marked
from reasoner.english.composition.repairs.time_phrases import with_plain_times
from reasoner.english.composition.repairs.topics import with_topic_whole
from reasoner.english.composition.repairs.verb_forms import (
    with_passive_shared,
    with_past_for_adjective,
    with_perfect,
    with_unmarked_past,
)
from reasoner.english.syntax import Node, Tree


def repaired(tree: Tree) -> Node:
    """Apply each correction to each node, from the leaves up."""
    steps: tuple[Callable[[Node], Node], ...] = (
        with_perfect,
        with_unmarked_past,
        with_past_for_adjective,
        with_passive_shared,
        with_object_repeated,
        with_complex_preposition,
        with_so_as_degree,
        under_its_copula,
        partial(without_idle_phrases, tree=tree),
        with_owner_apart,
        with_remnant_apart,
        with_places_together,
        with_second_complement_apart,
        with_particle,
        with_path,
        with_callings_apart,
        with_modifiers_joined,
        with_negative_prefix_apart,
        with_despite,
        without_anywhere,
        with_firm_in_one_piece,
        with_title_as_object,
        with_noun_as_object,
        with_compound_object,
        with_object_in_its_clause,
        with_recipient,
        with_proviso_marked,
        with_stipulations_marked,
        with_only_outside,
        with_only_on_its_phrase,
        with_unmarked_plural,
        with_staff_as_plural,
        partial(regrouped, tree=tree),
        with_both_floating,
        with_standard_on_its_adjective,
        with_controlled_clause,
        partial(with_relative_report_whole, tree=tree),
        partial(with_report_continued, tree=tree),
        under_its_report,
        partial(with_clauses_raised, tree=tree),
        with_examples,
        with_price_on_its_verb,
        with_goods_joined,
        with_offence_on_its_verb,
        partial(with_sets_in_place, tree=tree),
        with_range_ends_apart,
        with_name_on_its_bearer,
        with_activity_as_noun,
        with_gerund_as_noun,
        with_offset_off_its_date,
        with_ending_as_clause,
        with_activity_as_subject,
        with_topic_whole,
        with_plain_times,
        with_date_on_its_verb,
    )

    def repair(node: Node) -> Node:
        node = replace(node, children=tuple(map(repair, node.children)))
        for step in steps:
            node = step(node)
        return node

    return repair(with_exclusion_placed(with_nor_as_not(with_among_them(tree.root, tree))))
