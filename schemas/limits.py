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

# An author's own pictures and music. A file's name is counted with its folders.
ART_NAME: Final = 200
ART_FILES: Final = 1_000
PICTURES_AT_ONCE: Final = 8
PICTURE_BYTES: Final = 32 * MEGABYTE
PICTURE_SIDE: Final = 16_384
PICTURE_PIXELS: Final = 64_000_000
ANIMATION_FRAMES: Final = 1_000
ANIMATION_SECONDS: Final = 120
ANIMATION_PIXELS: Final = 256_000_000
MUSIC_BYTES: Final = 128 * MEGABYTE
MUSIC_MINUTES: Final = 15

# Packs, and files of gathered replays.
ARCHIVE_BYTES: Final = 500 * MEGABYTE
ARCHIVE_FILES: Final = 5_000
UNPACKED_BYTES: Final = 1_000 * MEGABYTE
PROOF_BYTES: Final = 16 * MEGABYTE
PROOF_FRAMES: Final = 10 * FRAMES
