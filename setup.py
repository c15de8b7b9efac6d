"""Compiles the engine with mypyc where that can work, and leaves it pure Python elsewhere."""

import os
import sys
import sysconfig
import tempfile
from pathlib import Path

from setuptools import Distribution, Extension, find_packages, setup

# Only these commands make a wheel's contents. An editable install stays pure, so edits take effect.
BUILDING = {"bdist_wheel", "build", "build_ext"}
COMPILED = ("fd/engine", "fd/search", "fd/bot/core", "fd/solver/core")


def can_compile() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "probe.c")
        source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return 0; }\n")
        probe = Extension("probe", [str(source)], include_dirs=[sysconfig.get_path("include")])
        command = Distribution({"ext_modules": [probe]}).get_command_obj("build_ext")
        command.build_lib = command.build_temp = folder
        try:
            command.ensure_finalized()
            command.run()
        # Each platform's tool chain reports its absence with an exception of its own.
        except Exception as error:
            print(f"No working C compiler ({error}): the engine stays pure.", file=sys.stderr)
            return False
    return True


def engine_extensions() -> list[Extension]:
    if os.environ.get("FD_PURE") or BUILDING.isdisjoint(sys.argv) or not can_compile():
        return []
    from mypyc.build import mypycify

    sources = [path for folder in COMPILED for path in Path(folder).rglob("*.py")]
    modules = [path for path in sources if path.name != "__init__.py"]
    # Without the first two flags mypy would follow fd/__init__.py into packages that a build lacks.
    flags = ["--config-file=", "--follow-imports=skip", "--always-true=MYPYC"]
    paths = sorted(path.as_posix() for path in modules)
    return mypycify([*flags, *paths], debug_level="0", group_name="fd.engine.native")


setup(
    # The Help menu shows the manual, so a build takes it along.
    packages=[*find_packages(include=["editor*", "fd*", "player*", "schemas*"]), "editor.manual"],
    package_dir={"editor.manual": "docs"},
    ext_modules=engine_extensions(),
)
