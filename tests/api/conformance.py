"""Holds every answer of the API that a test receives to the OpenAPI schema.

`conftest.py` listens to Django's test client and to `requests`, so no test has to ask for it.
"""

import gzip
import json
import re
from contextlib import contextmanager
from functools import cache
from unittest.mock import patch
from urllib.parse import urlsplit

import jsonschema_rs
import requests
from django.test import Client
from django.utils import translation

V1 = "/api/v1/"
JSON, NDJSON = "application/json", "application/x-ndjson"
_AN_ERROR = {"content": {JSON: {"schema": {"$ref": "#/components/schemas/Error"}}}}
#: What an address or a method that is no operation's may be answered with.
_NO_OPERATION = {"308": {}} | {str(n): _AN_ERROR for n in (400, 401, 403, 404, 405, 429, 503)}


@cache
def strict_schema():
    """The published schema leaves room for new fields. Here, every field must be declared."""
    from drf_spectacular.generators import SchemaGenerator

    with translation.override(None):
        schema = json.loads(json.dumps(SchemaGenerator().get_schema(public=True), default=str))
    for component in schema["components"]["schemas"].values():
        component["additionalProperties"] = False
    return schema


@cache
def _templates():
    """Those with fewer parameters first, since `puzzles/daily/` would also fit `puzzles/{id}/`."""
    paths = sorted(strict_schema()["paths"], key=lambda path: path.count("{"))
    return [(re.compile(re.sub(r"\\{\w+\\}", "[^/]+", re.escape(path))), path) for path in paths]


@cache
def _validator(schema):
    whole = json.loads(schema) | {"components": strict_schema()["components"]}
    return jsonschema_rs.Draft202012Validator(whole, validate_formats=True)


def departures(method, path, status, content_type, body):
    """Each way in which one answer leaves the schema."""
    template = next((name for pattern, name in _templates() if pattern.fullmatch(path)), None)
    operations = strict_schema()["paths"].get(template, {})
    operation = operations.get("get" if method == "HEAD" else method.lower())
    declared = (operation["responses"] if operation else _NO_OPERATION).get(str(status))
    media_type = content_type.partition(";")[0]
    if declared is None:
        yield "the status is not declared"
    elif "content" not in declared or method == "HEAD":
        if body:
            yield "it should have no body"
    elif media_type not in declared["content"]:
        yield f"{media_type!r} is not declared"
    elif media_type in (JSON, NDJSON):
        validator = _validator(json.dumps(declared["content"][media_type]["schema"]))
        for text in body.splitlines() if media_type == NDJSON else [body]:
            for error in validator.iter_errors(json.loads(text)):
                yield f"at {error.instance_path}, {error.message[:300]}"


@contextmanager
def listening():
    """Gives a list, to which each departure is added as its answer is read."""
    found = []

    def checker(method, path, response):
        def check(body):
            status, content_type = response.status_code, response.headers.get("Content-Type", "")
            body = gzip.decompress(body) if body.startswith(b"\x1f\x8b") else body
            for departure in departures(method, path, status, content_type, body):
                found.append(f"{method} {path} answered {status}: {departure}")

        return check

    def django_request(client, **request):
        response = request_unheard(client, **request)
        if request["PATH_INFO"].startswith(V1):
            check = checker(request["REQUEST_METHOD"], request["PATH_INFO"], response)
            if response.streaming:
                response.streaming_content = _tapped(response.streaming_content, check)
            else:
                check(response.content)
        return response

    def send(session, request, **options):
        response = send_unheard(session, request, **options)
        path = urlsplit(request.url).path
        if path.startswith(V1) and not response.history:  # Each redirect is sent by itself.
            check = checker(request.method, path, response)
            if options.get("stream"):
                read = response.iter_content
                response.iter_content = lambda *args, **more: _tapped(read(*args, **more), check)
            else:
                check(response.content)
        return response

    request_unheard, send_unheard = Client.request, requests.Session.send
    with (
        patch.object(Client, "request", django_request),
        patch.object(requests.Session, "send", send),
    ):
        yield found


def _tapped(chunks, check):
    """A stream is checked once the test has read it to its end."""
    body = bytearray()
    for chunk in chunks:
        body += chunk.encode() if isinstance(chunk, str) else chunk
        yield chunk
    check(bytes(body))
