"""The bounds of the file formats. They may widen in a later release, but never narrow."""

from typing import Final

FRAMES_A_SECOND: Final = 60

MEGABYTE: Final = 1024 * 1024
COURSE_BYTES: Final = 2 * MEGABYTE
REPLAY_BYTES: Final = 100 * MEGABYTE

LEVELS: Final = 1_000
GIMMICKS_A_LEVEL: Final = 32
FRAMES: Final = 24 * 60 * 60 * FRAMES_A_SECOND
COUNT: Final = 1_000_000
DELAY: Final = 3_600
SEQUENCE: Final = 10_000
SEED: Final = 2**32 - 1
NESTING: Final = 16
# Far more than any real file has, and few enough to be refused in a moment.
TOML_VALUES: Final = 200_000
JSON_VALUES: Final = 2_000_000
LINE_OF_TEXT: Final = 1_000
MARKERS: Final = 10_000
COURSE_CHANGES: Final = 10_000
BRANCHES: Final = 100
BRANCH_FRAMES: Final = 10 * FRAMES
RERECORDS: Final = 2_000_000_000

SKILL: Final = 100
LIVES: Final = 99
COUNTERS: Final = 32
GRADES: Final = 64
TRIGGERS: Final = 64
ACTIONS: Final = 16
# A replay holds the defaults' triggers once for each level.
TRIGGER_BYTES: Final = 8 * MEGABYTE
# An expression's characters, and the size of any number that one works out.
EXPRESSION: Final = 500
WHOLE: Final = 2_000_000_000
NAME: Final = 64
DEALT_AT_ONCE: Final = 32
# A solution's characters, and its highest row: it is drawn as if no row were cleared.
SOLUTION: Final = 100_000
SOLUTION_ROWS: Final = 999

COLUMNS: Final = 10
VISIBLE_ROWS: Final = 20
MOST_HIDDEN_ROWS: Final = 4
