"""What is wrong with some sources that have been read."""

from __future__ import annotations

from collections.abc import Iterator

from reasoner import prover
from reasoner.citations import conflict_message
from reasoner.evidence import Finding, Severity, Source
from reasoner.knowledge.contents import Contents


def ucca_profile(name: str | None) -> str | None:
    if name is None:
        return None
    from reasoner.ucca import Profile

    return Profile.named(name)


def findings(contents: Contents, profile: str | None = None) -> list[Finding]:
    """Check sources as one whole, and list the findings in reading order."""
    found = [*omissions(contents)]
    if contents.texts:
        found += _contradictions(contents)
    if contents.definitions:
        found += contents.definitions.findings()
    if len(contents.texts) > 1:
        from reasoner.knowledge.validation.accounts import compare

        found += compare(contents)
    if contents.annotated:
        from reasoner.formats import timeml

        found += (
            each for source in contents.annotated for each in timeml.validate(source.document)
        )
    if contents.ucca:
        from reasoner import ucca

        passages = (passage for source in contents.ucca for passage in source.passages)
        found += (each for passage in passages for each in ucca.validate(passage, profile))
    if contents.graphs or contents.rules:
        found += contents.ontology.findings()
    return sorted(found, key=lambda each: (each.file, each.line or 0, each.column or 0, each.code))


def omissions(contents: Contents) -> Iterator[Finding]:
    """The files, imports, rules and sentences that were not read."""
    for graph in contents.graphs:
        yield from graph.findings
    for glossary in contents.glossaries:
        if not glossary.is_documentation:
            yield from glossary.findings
    if contents.rules:
        yield from contents.ontology.rule_findings
    if contents.corrections:
        yield from contents.corrections.findings()
    for each in contents.skipped:
        yield Finding.at(each.source, "file/skipped", Severity.WARNING, each.reason)
    for text in contents.texts:
        for each in text.unread:
            yield Finding.at(
                each.source, "text/unread", Severity.WARNING, each.reason, [each.source]
            )


def _contradictions(contents: Contents) -> Iterator[Finding]:
    premises = contents.premises(strict=True, whole=False)
    texts = {text.file for text in contents.texts}
    first = Source(min(texts))
    conflicts = prover.conflicts(premises.statements, budget=contents.budget)
    for conflict in conflicts:
        cited = [premises.cite(statement) for statement in conflict]
        sources = [part.source for each in cited for part in each.support() if part.source]
        # A conflict within the graph is the graph's own finding.
        if any(source.file in texts for source in sources):
            claims = dict.fromkeys(each.claim.rstrip(".") for each in cited)
            yield Finding.from_conflict("logic/contradiction", conflict_message(claims), cited)
    if conflicts.undecided:
        source = next((each.source for each in conflicts.undecided if each.source), first)
        message = "the solver's budget ran out, so there may be more contradictions"
        yield Finding.at(source, "logic/undecided", Severity.WARNING, message)
    if premises.shortfall:
        message = f"the text was not checked against the whole graph: {premises.shortfall}"
        yield Finding.at(first, "logic/undecided", Severity.WARNING, message)
