"""Small packs, and ways to tamper with them."""

import json
import zipfile

import fd
from artwork import course_file
from games import board

PUZZLE = f'goal = {{ lines = 2 }}\nsequence = "O"\nrepeat = false\n{board(*["XXXX..XXXX"] * 2)}'
EASY = "goal = { pieces = 1 }"


def pack(folder, *levels, name="a.fdpack", version="1", author="Ann", title="Night", **parts):
    head = f'id = "night"\nversion = "{version}"\nauthor = "{author}"'
    source = course_file(folder, *(levels or [PUZZLE]), head=head, **parts)
    source.write_text(source.read_text().replace('"Test"', f'"{title}"'))
    fd.publish(source, folder / name)
    return folder / name


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rezip(path, files, **options):
    with zipfile.ZipFile(path, "w", **{"compression": zipfile.ZIP_DEFLATED} | options) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def with_manifest(path, change):
    files = members(path)
    manifest = json.loads(files["pack.json"])
    change(manifest)
    return rezip(path, files | {"pack.json": json.dumps(manifest)})
