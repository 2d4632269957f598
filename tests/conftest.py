import os
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import settings

# The scorer's matrices are small, so threads only slow it. numpy reads this when it loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# No test may read or fill the cache of whoever runs it.
os.environ["REASONER_CACHE"] = "off"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--fail-on-skip", action="store_true", help="fail if any test is skipped")


def pytest_terminal_summary(terminalreporter):
    """List the skips by reason; pytest's own list has a line for each test."""
    files = defaultdict(list)
    for report in terminalreporter.stats.get("skipped", ()):
        _, _, reason = report.longrepr
        files[reason.removeprefix("Skipped: ")].append(report.nodeid.partition("::")[0])
    if files:
        terminalreporter.section("skipped")
    for reason, each in sorted(files.items()):
        terminalreporter.write_line(f"{len(each)} skipped: {reason}", yellow=True)
        for file in sorted(set(each)):
            terminalreporter.write_line(f"    {file}")


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_sessionfinish(session):
    yield
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--fail-on-skip") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("Failed: --fail-on-skip allows none of the skips above.", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED


@pytest.fixture
def told():
    """Make a knowledge base that has been told a text. It is closed after the test."""
    from reasoner import KnowledgeBase  # not before the environment is set, above

    with ExitStack() as opened:

        def told(text):
            kb = opened.enter_context(KnowledgeBase())
            kb.tell(text)
            return kb

        yield told


@pytest.fixture
def ask(told):
    """Answer one question about a text."""
    return lambda text, question, **options: told(text).ask(question, **options)


@pytest.fixture(scope="session")
def corpora():
    """The folder of public corpora."""
    if not (folder := os.environ.get("REASONER_DATA")):
        pytest.skip("set REASONER_DATA to the folder of corpora (see docs/benchmarks.md)")
    return Path(folder)
