"""Small courses that are quick to rate."""

from games import course, course_text

USUAL = "goal = { lines = 3 }"
FRESH = f'{USUAL}\nboard = ""'
FAST = 'gravity = "20G"\ndelays = { entry = 12, line_entry = 12, lock = 18 }'
# Every row has a hole under a block, so it stays.
TALL = 'board = """\n' + "XX.XXXX.XX\nX.XX.XXXX.\n" * 7 + '"""'


def short(*levels, defaults=FRESH, **parts):
    return course(*levels, defaults=defaults, **parts)


def short_text(*levels, defaults=FRESH, **parts):
    return course_text(*levels, defaults=defaults, **parts)


def wait_until(qtbot, condition):
    qtbot.waitUntil(lambda: bool(condition()), timeout=120_000)


def wait_for_ratings(qtbot, live):
    wait_until(qtbot, lambda: not live.missing and not live.is_at_work)
