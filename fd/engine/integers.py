"""`i64` is a machine integer in the compiled engine, and a plain `int` to everything else.

Without this switch, type checkers would refuse a caller's `game.frame / 60`.
"""

from typing import TYPE_CHECKING

__all__ = ["i64"]

MYPYC = False

if TYPE_CHECKING and not MYPYC:
    i64 = int
else:
    from mypy_extensions import i64
