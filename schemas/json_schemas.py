"""The JSON Schemas of the file formats. `python -m schemas.json_schemas` rewrites the files."""

import json
from pathlib import Path

from schemas.course import Course
from schemas.model import Model
from schemas.records import Records
from schemas.replay import Replay
from schemas.settings import Settings

FOLDER = Path(__file__).parent / "json"
MODELS: dict[str, type[Model]] = {
    "course": Course,
    "replay": Replay,
    "settings": Settings,
    "records": Records,
}


def schema_texts() -> dict[Path, str]:
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {
        FOLDER / f"{name}.schema.json": json.dumps(dialect | model.model_json_schema(), indent=1)
        + "\n"
        for name, model in MODELS.items()
    }


if __name__ == "__main__":
    for path, text in schema_texts().items():
        path.write_text(text, encoding="utf-8", newline="\n")
