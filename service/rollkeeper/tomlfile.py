"""TOML into a checked model, with errors that name the file and the line or key."""

import tomllib
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, TypeAdapter, ValidationError

from rollkeeper.dice.names import did_you_mean
from rollkeeper.errors import BadInput
from rollkeeper.files import read_text

T = TypeVar("T")

# For a word chosen from a list: "Up" is "up".
ANY_CASE = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)

_LOOK_ALIKES = {
    **dict.fromkeys("“”‘", "TOML needs straight quotes, not “curly” ones."),
    "\u00a0": "The file holds a no-break space, as text copied from a web page does: type it again as a space.",
    "```": "Take out the ``` lines.",
}


class Table(BaseModel):
    """A TOML table, in which a misspelt key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)


def load(path: Path, model: type[T]) -> T:
    return loads(read_text(path), path, model)


def loads(text: str, path: Path, model: type[T]) -> T:
    adapter = TypeAdapter(model)
    try:
        return adapter.validate_python(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        cures = dict.fromkeys(cure for look_alike, cure in _LOOK_ALIKES.items() if look_alike in text)
        raise BadInput(" ".join([f"{path}: {error}.", *cures])) from None
    except ValidationError as error:
        # The input is left out of every message, since it may be a password.
        problems = [_problem(each, adapter) for each in error.errors(include_input=False)]
        raise BadInput(f"{path}: {' '.join(problems)}") from None


def _problem(error: Any, adapter: TypeAdapter[Any]) -> str:
    key = ".".join(str(part) for part in error["loc"] if part != "[key]")
    if error["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        schema = adapter.json_schema()
        tables = [schema, *schema.get("$defs", {}).values()]
        known = sorted({name for table in tables for name in table.get("properties", {})})
        typed = str(error["loc"][-1])
        hint = " It belongs in another table." if typed in known else did_you_mean(typed, known)
        return f"{key} is not a setting.{hint}"
    if error["type"] == "missing":
        return f"{key} is missing."
    message = error["msg"].removeprefix("Value error, ").rstrip(".")
    return f"{key}: {message}." if key else f"{message}."
