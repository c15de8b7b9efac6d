"""The fitted weights of the bot's styles of play."""

import json
from functools import cache
from pathlib import Path

from fd.bot.core.weights import Styles

STYLES_FILE = Path(__file__).with_name("styles.json")


@cache
def fitted_styles() -> Styles:
    """Return the styles that `training/` has fitted."""
    return Styles(json.loads(STYLES_FILE.read_text("utf-8")))
