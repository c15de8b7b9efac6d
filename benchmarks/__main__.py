"""Run the named parts of the benchmark, or all of them."""

import importlib
import os
import platform
import sys

import fd

PARTS = (
    "engine",
    "play",
    "editor",
    "inspector",
    "playtests",
    "library",
    "tas",
    "video",
    "packs",
    "bot",
    "solver",
    "strength",
    "balance",
    "accuracy",
)


def main(names: list[str]) -> None:
    if unknown := set(names) - set(PARTS):
        raise SystemExit(f"no benchmark {unknown.pop()}; choose from {', '.join(PARTS)}")
    print(
        f"{fd.engine_build()} engine, Python {platform.python_version()},"
        f" {platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    )
    for name in names or PARTS:
        print(f"\n== {name}")
        importlib.import_module(f"benchmarks.{name}").run()


if __name__ == "__main__":
    main(sys.argv[1:])
