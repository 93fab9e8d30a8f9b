"""`python -m tests.api.script_types` writes the scripts' types from the API's schema."""

import json
import os
from pathlib import Path

import django

FILE = Path("games/static/games/js/lib/wire.d.ts")


def declarations():
    """`View`, and every component that it refers to."""
    from drf_spectacular.generators import SchemaGenerator

    components = SchemaGenerator().get_schema(public=True)["components"]["schemas"]
    names = ["View"]

    def written(schema):
        kind = schema.get("type", "unknown")
        if "$ref" in schema:
            name = schema["$ref"].rpartition("/")[2]
            names.extend({name} - set(names))
            return name
        if "enum" in schema:
            return " | ".join(map(json.dumps, schema["enum"]))
        if isinstance(kind, list):
            return " | ".join(written(schema | {"type": each}) for each in kind)
        if parts := schema.get("oneOf") or schema.get("allOf"):
            return " | ".join(map(written, parts))
        if "maxLength" in schema:
            return f"[{', '.join([written(schema['items'])] * schema['maxLength'])}]"
        if kind == "array":
            return f"Array<{written(schema['items'])}>"
        if kind == "object":
            return f"Record<string, {written(schema.get('additionalProperties', {}))}>"
        return "number" if kind == "integer" else kind

    lines = ["// Made from games/tables/wire/types.py by `python -m tests.api.script_types`."]
    for name in names:
        required = components[name].get("required", ())
        lines.append(f"export interface {name} {{")
        for key, schema in components[name]["properties"].items():
            lines.append(f"  {key}{'' if key in required else '?'}: {written(schema)};")
        lines.append("}")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fishsite.settings")
    django.setup()
    FILE.write_text(declarations())
