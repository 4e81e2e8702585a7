"""Tells schemathesis what route-request.schema.json says only in words."""
import schemathesis
from jsonschema import Draft202012Validator as Validator
from schemathesis.core.failures import AcceptedNegativeData

from test_schemas import PATHS


def spelled_out(value, schema):
    """The server takes null for an absent field, and a lone item for a list."""
    kinds = schema.get("anyOf", []) + [schema]
    lists = [kind for kind in kinds if kind.get("type") == "array" and "items" in kind]
    if lists and not Validator(schema).is_valid(value):
        items = value if isinstance(value, list) else [value]
        return [spelled_out(item, lists[0]["items"]) for item in items]
    if not isinstance(value, dict):
        return value
    fields = {name: field for kind in kinds for name, field in kind.get("properties", {}).items()}
    return {name: spelled_out(field, fields.get(name, {}))
            for name, field in value.items() if field is not None}


@schemathesis.hook
def filter_failure(context, failure, case, response):
    if not isinstance(failure, AcceptedNegativeData) or case.path not in ("/v1/route", "/v1/fuel"):
        return True
    schema = PATHS[case.path]["post"]["requestBody"]["content"]["application/json"]["schema"]
    return not Validator(schema).is_valid(spelled_out(case.body, schema))
