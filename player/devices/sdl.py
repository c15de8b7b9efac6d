"""SDL, for sound and gamepads. It is loaded late, and the application runs without it."""

import warnings
from functools import cache
from typing import Any


@cache
def load_sdl() -> Any | None:
    """Return the `sdl2` module with its mixer; None if it cannot be loaded."""
    try:
        with warnings.catch_warnings():
            # PySDL2 announces, as a warning, which binaries it has found.
            warnings.simplefilter("ignore")
            import sdl2
            import sdl2.sdlmixer
    except (ImportError, RuntimeError, OSError):
        return None
    sdl2.SDL_SetHint(b"SDL_NO_SIGNAL_HANDLERS", b"1")
    # SDL has no window of its own here, so to it every event is in the background.
    sdl2.SDL_SetHint(b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"1")
    return sdl2
