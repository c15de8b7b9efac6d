"""Python frees deeply nested objects late, through a header that only collectable objects have."""

import subprocess
import sys

import fd
from games import child_environment

FREE_AT_EVERY_DEPTH = """
import fd

course = fd.load_course("speed-road")
for depth in range(120):
    nest = [fd.new_game(course), fd.new_game(course)]
    for game in nest:
        game.play([0] * 200)
    del game
    for _ in range(depth):
        nest = [nest]
    del nest
print(fd.engine_build())
"""


def test_a_game_is_freed_cleanly_however_deep_it_lies(tmp_path):
    # Development mode checks the bytes around every block that is freed.
    done = subprocess.run(
        [sys.executable, "-X", "dev", "-c", FREE_AT_EVERY_DEPTH],
        cwd=tmp_path,
        env=child_environment(),
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    assert (done.returncode, done.stdout.strip()) == (0, fd.engine_build()), done.stderr


def test_no_compiled_class_opts_out_of_collection():
    fd.bot_game(fd.load_course("speed-road"), profile="novice", level=60)
    collectable = 1 << 14
    classes = {
        value
        for name, module in list(sys.modules.items())
        if name.startswith(("fd.engine.", "fd.search.", "fd.bot.core."))
        for value in vars(module).values()
        if isinstance(value, type) and value.__module__ == name
    }
    assert {"Piece", "Node"} <= {each.__name__ for each in classes}
    assert [each for each in classes if not each.__flags__ & collectable] == []
