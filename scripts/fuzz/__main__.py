"""Fuzz one parser, and keep the shortest input for each place where it crashes or hangs."""

import argparse
import os
import signal
import sys
import time
import traceback
from pathlib import Path
from random import Random
from typing import NoReturn

from reasoner.errors import InputError
from scripts.fuzz.mutation import mutate
from scripts.fuzz.targets import ROOT, TARGETS, Target

_HANG_SECONDS = 10  # of CPU time, so that a busy machine raises no false alarm


class Hang(BaseException):
    """Not an `Exception`, so that no handler in a parser can swallow it."""


class Campaign:
    def __init__(self, name: str, seconds: float, folder: Path) -> None:
        self.name, self.folder = name, folder
        self.deadline = time.process_time() + seconds
        self.executions = self.refusals = 0
        self.failures: dict[str, int] = {}

    def attempt(self, data: bytes) -> None:
        if time.process_time() > self.deadline:
            self.finish()
        self.executions += 1
        try:
            signal.setitimer(signal.ITIMER_PROF, _HANG_SECONDS)
            TARGETS[self.name].read(data)
        except InputError as error:
            str(error)
            self.refusals += 1
        except (Exception, Hang) as error:
            self._record(data, error)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)

    def _record(self, data: bytes, error: BaseException) -> None:
        frames = traceback.extract_tb(error.__traceback__)
        ours = [each for each in frames if each.filename.startswith(str(ROOT))]
        last = [each for each in ours if each.name != _interrupt.__name__][-1]
        place = f"{self.name}-{type(error).__name__}-{Path(last.filename).stem}-{last.lineno}"
        if len(data) < self.failures.get(place, sys.maxsize):
            self.failures[place] = len(data)
            self.folder.mkdir(parents=True, exist_ok=True)
            (self.folder / f"{place}.input").write_bytes(data)
            trace = "".join(traceback.format_exception(error, limit=-12))
            (self.folder / f"{place}.trace").write_text(trace, "utf-8", "backslashreplace")

    def finish(self) -> NoReturn:
        print(
            f"{self.name}: {self.executions:,} executions, {self.refusals:,} refused, "
            f"{time.process_time():.0f} s of CPU, {len(self.failures)} failures",
            *(self.folder / f"{place}.input" for place in self.failures),
            sep="\n",
            flush=True,
        )
        os._exit(bool(self.failures))  # libFuzzer never returns, and takes an exit for a crash


def _run_blind(campaign: Campaign, target: Target, seed: int) -> NoReturn:
    seeds, random = target.seeds(), Random(seed)
    while True:
        campaign.attempt(mutate(random.choice(seeds), seeds, random, target.longest))


def _run_guided(campaign: Campaign, target: Target, seed: int) -> None:
    import atheris

    def mutator(data: bytes, longest: int, entropy: int) -> bytes:
        random = Random(entropy)
        if data and random.random() < 0.2:
            return atheris.Mutate(data, longest)
        start = data if data and random.random() < 0.6 else random.choice(seeds)
        return mutate(start, seeds, random, longest)

    flags = [f"-seed={seed}", f"-max_len={target.longest}", "-len_control=0", "-verbosity=0"]
    flags.append("-rss_limit_mb=8192")  # atheris leaks in code that compares numpy arrays
    campaign.folder.mkdir(parents=True, exist_ok=True)
    flags.append(f"-artifact_prefix={campaign.folder}/")
    with atheris.instrument_imports(include=["reasoner"], exclude=_modules_outside(target.modules)):
        seeds = target.seeds()
        target.read(seeds[0])
        atheris.Setup([sys.argv[0], *flags], campaign.attempt, custom_mutator=mutator)
        atheris.Fuzz()


def _modules_outside(packages: tuple[str, ...]) -> list[str]:
    """atheris includes only whole top-level packages, but excludes module by module."""
    paths = (path.relative_to(ROOT).with_suffix("") for path in ROOT.glob("reasoner/**/*.py"))
    modules = (".".join(path.parts).removesuffix(".__init__") for path in paths)
    return [module for module in modules if not module.startswith(packages)]


def _interrupt(*_: object) -> NoReturn:
    raise Hang


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.fuzz", description=__doc__)
    parser.add_argument("parser", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=600, help="of CPU time")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--blind", action="store_true", help="do without atheris and coverage")
    parser.add_argument("--failures", type=Path, default=ROOT / "build/fuzz", metavar="FOLDER")
    options = parser.parse_args()
    signal.signal(signal.SIGPROF, _interrupt)
    campaign = Campaign(options.parser, options.seconds, options.failures)
    run = _run_blind if options.blind else _run_guided
    run(campaign, TARGETS[options.parser], options.seed)


if __name__ == "__main__":
    main()
