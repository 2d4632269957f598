"""A short, seeded run of each fuzzer, and the fuzzer's own record of failures."""

import signal
from contextlib import suppress
from random import Random

import pytest

from reasoner.errors import InputError
from scripts.fuzz.__main__ import Campaign
from scripts.fuzz.mutation import mutate
from scripts.fuzz.targets import TARGETS, Target


@pytest.mark.parametrize("name", TARGETS)
def test_a_parser_reads_its_seeds_and_reads_or_refuses_their_mutants(name):
    target, random = TARGETS[name], Random(0)
    seeds = target.seeds()
    for seed in seeds[:6]:
        target.read(seed)
    mutants = {mutate(random.choice(seeds), seeds, random, target.longest) for _ in range(30)}
    assert len(mutants - set(seeds)) > 15
    for mutant in sorted(mutants):
        with suppress(InputError):
            target.read(mutant)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer of CPU time")
def test_the_shortest_input_of_a_crash_is_kept(tmp_path, monkeypatch):
    monkeypatch.setitem(TARGETS, "fragile", Target(int, list, ()))
    campaign = Campaign("fragile", 60, tmp_path)
    for data in (b"12", b"twelve", b"x", b"eleven"):
        campaign.attempt(data)
    assert [path.read_bytes() for path in tmp_path.glob("*.input")] == [b"x"]
