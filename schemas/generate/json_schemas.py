"""The file formats' JSON Schemas. `python -m schemas.generate.json_schemas` rewrites them."""

import json
from pathlib import Path
from typing import Any

from pydantic.json_schema import JsonSchemaMode

from schemas.course import Course
from schemas.fields.model import Model
from schemas.pack import Pack
from schemas.records import Records
from schemas.replay import Replay
from schemas.settings import Settings

FOLDER = Path(__file__).parents[1] / "json"
MODELS: dict[str, type[Model]] = {
    "course": Course,
    "replay": Replay,
    "settings": Settings,
    "records": Records,
    "pack": Pack,
}


def _schema(model: type[Model]) -> dict[str, Any]:
    # People write courses, so theirs takes every spelling. The others are as we write them.
    mode: JsonSchemaMode = "validation" if model is Course else "serialization"
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return dialect | model.model_json_schema(mode=mode)


def schema_texts() -> dict[Path, str]:
    """The text of each schema file, by its path."""
    return {
        FOLDER / f"{name}.schema.json": json.dumps(_schema(model), indent=1) + "\n"
        for name, model in MODELS.items()
    }


if __name__ == "__main__":
    for path, text in schema_texts().items():
        path.write_text(text, encoding="utf-8", newline="\n")
