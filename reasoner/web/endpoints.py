"""From each kind of request to the job that answers it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from http import HTTPStatus

from starlette.requests import Request

from reasoner.web.documents import uploads
from reasoner.web.parameters import FORM, MAX_API_BYTES, Pairs, Parameters, from_form, from_json
from reasoner.web.replies import JSON, RefusalError
from reasoner.web.service import Job, Service

_BASE = "urn:reasoner:query/"


async def sparql(request: Request) -> Job:
    """The query operation of the SPARQL 1.1 Protocol."""
    given = await Parameters.read(request, _SPARQL_BODIES)
    if "update" in given:
        raise RefusalError(HTTPStatus.FORBIDDEN, "updates are refused: this endpoint only reads")
    endpoint = f"{request.base_url}sparql"
    if request.method != "POST" and "query" not in given:
        return partial(Service.describe, endpoint=endpoint, preference=given.preference)
    return partial(
        Service.query,
        sparql=given.text("query"),
        base=endpoint,
        default=given.texts("default-graph-uri"),
        named=given.texts("named-graph-uri"),
        preference=given.preference,
    )


async def api(request: Request) -> Job:
    """An operation under /api/, on the served sources and the documents that the request brings."""
    name = request.path_params["operation"]
    if name != "sources" and name not in _OPERATIONS:
        raise RefusalError(HTTPStatus.NOT_FOUND, "Not Found")
    given = await Parameters.read(request, _API_BODIES, MAX_API_BYTES)
    brought = uploads(given.values("documents"))
    if name == "sources":
        return partial(Service.sources, uploads=brought)
    return partial(Service.visited, uploads=brought, job=_OPERATIONS[name](given))


def _ask(given: Parameters) -> Job:
    return partial(
        Service.ask,
        question=given.text("question"),
        strict=given.flag("strict"),
        countermodel=given.flag("countermodel"),
    )


def _check(given: Parameters) -> Job:
    claims = "\n\n".join(given.texts("claims")) or given.text("claims")
    return partial(
        Service.check, claims=claims, strict=given.flag("strict"), preference=given.preference
    )


def _query(given: Parameters) -> Job:
    return partial(
        Service.query,
        sparql=given.text("query"),
        base=_BASE,
        default=(),
        named=(),
        preference=given.preference,
    )


def _ucca(given: Parameters) -> Job:
    if "file" in given:
        return partial(Service.draw_passage, file=given.text("file"), id=given.text("passage"))
    return partial(Service.draw_sentences, text=given.text("text"))


def _from_form_or_json(text: str) -> Pairs:
    """`curl -d` calls whatever it sends a form."""
    return from_json(text) if text.lstrip().startswith("{") else from_form(text)


_SPARQL_BODIES: dict[str, Callable[[str], Pairs]] = {
    FORM: from_form,
    "application/sparql-query": lambda text: [("query", text)],
    "application/sparql-update": lambda text: [("update", text)],
}
_API_BODIES: dict[str, Callable[[str], Pairs]] = {JSON: from_json, FORM: _from_form_or_json}
_OPERATIONS: dict[str, Callable[[Parameters], Job]] = {
    "ask": _ask,
    "check": _check,
    "prefixes": lambda _: Service.prefixes,
    "query": _query,
    "timeline": lambda given: partial(Service.timeline, strict=given.flag("strict")),
    "ucca": _ucca,
    "validate": lambda given: partial(Service.validate, preference=given.preference),
}
