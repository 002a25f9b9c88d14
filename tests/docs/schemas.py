"""The published schemas, applied as an editor would."""

import json
import re
from functools import cache

import yaml
from jsonschema import Draft7Validator

from tests.publications import PROJECT

FOLDER = PROJECT / "docs/schemas"


class _Loader(yaml.SafeLoader):
    """YAML 1.2, where dates, `yes` and `no` are text."""


_BOOLEANS = {"true": True, "false": False}
_Loader.add_constructor("tag:yaml.org,2002:bool", lambda _, node: _BOOLEANS.get(node.value, node.value))
_Loader.add_constructor("tag:yaml.org,2002:timestamp", yaml.SafeLoader.construct_scalar)


def load(text):
    return json.loads(json.dumps(yaml.load(text, _Loader)))


def front_matter(text):
    return load(re.sub(r"\{\{.*?\}\}", "expression", text.split("---\n")[1], flags=re.DOTALL))


@cache
def validator(name):
    return Draft7Validator(json.loads((FOLDER / f"{name}.schema.json").read_bytes()))


def faults(name, data):
    return [f"{error.json_path}: {error.message}" for error in validator(name).iter_errors(data)]
