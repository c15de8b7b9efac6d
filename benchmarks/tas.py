"""Tightening a game, and editing its start while the rest follows."""

import fd
from benchmarks import workloads
from benchmarks.timing import seconds, spread
from fd.replay.editing import Script
from fd.tas.following import Splice, apply_edit
from fd.tas.placing import fastest_inputs, places_from, start_of
from fd.tas.tightening import tighten
from schemas.buttons import Inputs

_PIECES, _CLICKED = 200, 10


def run() -> None:
    for name in workloads.NAMES:
        replay = workloads.load(name)
        analysis = fd.Analysis(fd.Playback(replay))
        took = seconds(tighten, analysis, range(analysis.turns[_PIECES].spawn_frame))
        print(f"{name}: tightening takes {1000 * took / _PIECES:.0f} ms a piece")
        games = [start_of(analysis, n).game for n in range(0, _PIECES, _PIECES // _CLICKED)]
        print(
            f"  finding the places: {spread([seconds(places_from, g, False, int) for g in games])}"
        )
        clicks = [
            seconds(fastest_inputs, game, place)
            for game in games
            for place in places_from(game, False, int)
        ]
        print(f"  the inputs for a click: {spread(clicks)}")
        edit = Splice(analysis.turns[0].spawn_frame, 0, Inputs([0]))
        took = seconds(apply_edit, analysis, Script.of(replay), None, edit, True)
        print(f"  following an edit of the first piece: {1000 * took:.0f} ms")
