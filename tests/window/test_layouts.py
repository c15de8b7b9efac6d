"""Real X key events, sent by key number, under real keyboard layouts."""

import json

import pytest

from fd import Button
from real_window import needs_x_tools, real_studio

pytestmark = needs_x_tools

# X11's numbers, named for the US keyboard.
Q, W, R, I_KEY, A, S, L, Z, X, C, SLASH = 24, 25, 27, 31, 38, 39, 46, 52, 53, 54, 61
F, ONE, TWO, THREE, COMMA, PERIOD = 41, 10, 11, 12, 59, 60
SHIFT, RIGHT_SHIFT, CTRL, RIGHT_CTRL, ALT = 50, 62, 37, 105, 64
LEFT, NUM_4, NUM_LOCK = 113, 83, 77


def save_keys(home, settings_format, **keys):
    home.mkdir()
    (home / "settings.json").write_text(json.dumps({"format": settings_format, "keys": keys}))


def playtest(studio):
    studio.xdotool("key F5")
    return studio.wait_for(lambda state: state["session"] == "running")


def holds(studio, keys, buttons):
    studio.xdotool(" ".join(f"keydown {key}" for key in keys))
    studio.wait_for(lambda state: state["held"] == buttons)
    studio.xdotool(" ".join(f"keyup {key}" for key in keys))
    studio.wait_for(lambda state: not state["held"])


def test_the_usual_keys_keep_their_places_as_the_layout_changes(tmp_path):
    everything = Button.CCW | Button.CW2 | Button.CCW2 | Button.HOLD | Button.SONIC
    with real_studio(tmp_path, "ru") as studio:
        assert "Я/Ч/Up turn" in playtest(studio)["guide"]
        for layout, hint in [("gr", "Ζ/Χ"), ("jp kana", "ツ"), ("fr", "W/X"), ("us dvorak", ";/Q")]:
            studio.set_layout(layout)
            holds(studio, [Z, X, A, C, S], everything)
            studio.wait_for(lambda state, hint=hint: hint in state["guide"])


@pytest.mark.parametrize(("layout", "z"), [("fr", W), ("us dvorak", SLASH), ("ru", Z)])
def test_names_from_format_1_mean_what_they_did(tmp_path, home, layout, z):
    save_keys(home, 1, sonic="Shift")
    with real_studio(tmp_path, layout) as studio:
        playtest(studio)
        holds(studio, [SHIFT, z], Button.SONIC | Button.CCW)
        holds(studio, [RIGHT_SHIFT], Button.SONIC)
        holds(studio, [NUM_4], Button.LEFT)


def test_shifts_signs_and_the_keypad_are_keys_of_their_own(tmp_path, home):
    save_keys(home, 2, sonic="ShiftLeft", hold="ShiftRight", ccw="Comma", cw=".", right="Numpad4")
    with real_studio(tmp_path) as studio:
        playtest(studio)
        holds(studio, [SHIFT, COMMA, PERIOD], Button.SONIC | Button.CCW | Button.CW)
        holds(studio, [RIGHT_SHIFT], Button.HOLD)
        for _ in range(2):
            holds(studio, [NUM_4], Button.RIGHT)
            holds(studio, [LEFT], Button.LEFT)
            studio.xdotool(f"key {NUM_LOCK}")


def test_a_modifier_that_is_a_game_key_makes_no_shortcuts(tmp_path, home):
    save_keys(home, 2, hold="ControlLeft", cw="AltLeft")
    with real_studio(tmp_path) as studio:
        studio.xdotool("key --delay 60 Down Right Right 2 0 G Return")
        studio.wait_for(lambda state: "*" in state["title"] and state["typing"] is None)
        playtest(studio)
        holds(studio, [ALT], Button.CW)
        # F is the File menu's letter, and Ctrl+Q quits.
        holds(studio, [ALT, F, X], Button.CW | Button.CW2)
        holds(studio, [CTRL, Q, Z, S], Button.HOLD | Button.CCW | Button.SONIC)
        state = studio.wait_for(lambda state: True)
        assert ("*" in state["title"], state["session"]) == (True, "running")
        studio.xdotool(f"key {RIGHT_CTRL}+{S}")
        studio.wait_for(lambda state: "*" not in state["title"])


@pytest.mark.parametrize(("layout", "z"), [("ru", Z), ("gr", Z), ("fr", W)])
def test_shortcuts_work_under_a_layout_without_their_keys(tmp_path, layout, z):
    with real_studio(tmp_path, layout) as studio:
        studio.xdotool(f"key Down {CTRL}+{L}")
        studio.wait_for(lambda state: "*" in state["title"])
        studio.xdotool(f"key {CTRL}+{z}")
        studio.wait_for(lambda state: "*" not in state["title"])
        studio.xdotool(f"key {CTRL}+{L}")
        studio.wait_for(lambda state: "*" in state["title"])
        studio.xdotool(f"key {CTRL}+{S}")
        studio.wait_for(lambda state: "*" not in state["title"])

        playtest(studio)
        studio.wait_for(lambda state: state["falling"])
        studio.xdotool("key Escape")
        studio.wait_for(lambda state: state["session"] == "paused")
        studio.xdotool(f"key {R}")
        studio.wait_for(lambda state: state["falling"] and state["session"] == "running")
        studio.xdotool(f"key Escape {I_KEY}")
        state = studio.wait_for(lambda state: "Inspect" in state["title"])
        assert "Holes" not in state["checked"]
        studio.xdotool(f"key {THREE}")
        studio.wait_for(lambda state: "Holes" in state["checked"])
        studio.xdotool(f"key {CTRL}+{ONE}")
        studio.wait_for(lambda state: "Edit" in state["title"])

        studio.xdotool(f"key {CTRL}+{TWO} Return")
        studio.wait_for(lambda state: state["play"] == "running")
        studio.xdotool(f"key Escape {A if layout == 'fr' else Q}")
        studio.wait_for(lambda state: state["play"] == "idle")
