"""Holding an answer to the OpenAPI schema."""

import json
from functools import cache

import schemathesis
from drf_spectacular.generators import SchemaGenerator
from schemathesis import checks

CONFORMANCE = [
    checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@cache
def strict_schema():
    """The published schema leaves room for new fields. Here, every field must be declared."""
    schema = json.loads(json.dumps(SchemaGenerator().get_schema(public=True)))
    for component in schema["components"]["schemas"].values():
        component["additionalProperties"] = False
    return schemathesis.openapi.from_dict(schema)
