"""From each kind of request to the job that answers it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from http import HTTPStatus

from starlette.requests import Request

from reasoner.web.parameters import FORM, Pairs, Parameters, from_form, from_json
from reasoner.web.replies import JSON, RefusalError
from reasoner.web.service import Job, Service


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


async def ask(request: Request) -> Job:
    given = await Parameters.read(request, _API_BODIES)
    return partial(
        Service.ask,
        question=given.text("question"),
        strict=given.flag("strict"),
        countermodel=given.flag("countermodel"),
    )


async def check(request: Request) -> Job:
    given = await Parameters.read(request, _API_BODIES)
    claims = "\n\n".join(given.texts("claims")) or given.text("claims")
    return partial(
        Service.check, claims=claims, strict=given.flag("strict"), preference=given.preference
    )


async def validate(request: Request) -> Job:
    given = await Parameters.read(request, _API_BODIES)
    return partial(Service.validate, preference=given.preference)


def _from_form_or_json(text: str) -> Pairs:
    """`curl -d` calls whatever it sends a form."""
    return from_json(text) if text.lstrip().startswith("{") else from_form(text)


_SPARQL_BODIES: dict[str, Callable[[str], Pairs]] = {
    FORM: from_form,
    "application/sparql-query": lambda text: [("query", text)],
    "application/sparql-update": lambda text: [("update", text)],
}
_API_BODIES: dict[str, Callable[[str], Pairs]] = {JSON: from_json, FORM: _from_form_or_json}
