"""Saved games must play out the same for ever, in both builds. See golden/record.py."""

import json

import pytest

import fd
from games import ROOT
from golden_digest import digest
from schemas.gimmicks import GIMMICKS

GOLDEN = ROOT / "tests" / "golden"
DIGESTS = json.loads((GOLDEN / "digests.json").read_text())


def test_every_golden_replay_has_a_digest():
    assert {path.stem for path in GOLDEN.glob("*.fdreplay")} == set(DIGESTS)


@pytest.mark.parametrize("name", DIGESTS)
def test_a_golden_replay_plays_out_as_recorded(name):
    replay = fd.load_replay(GOLDEN / f"{name}.fdreplay")
    assert fd.verify(replay) is None
    assert digest(replay) == DIGESTS[name]


def test_the_golden_replays_show_every_event():
    seen = {name for entry in DIGESTS.values() for name in entry["events"]}
    assert seen == {event.name.lower().replace("_", "-") for event in fd.Event}


def test_every_gimmick_has_a_golden_replay():
    assert {f"gimmick-{kind}" for kind in GIMMICKS} <= set(DIGESTS)
