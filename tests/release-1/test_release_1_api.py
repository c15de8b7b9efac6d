"""Release 1's public functions, classes and methods still take the arguments that they took.

`public_api.json` was read from release 1's compiled build, or from its source where the build has
no signature: never renew it. Its `defaults` are those that are plain values.
"""

import json
from operator import attrgetter
from pathlib import Path

import pytest

import fd
from signatures import signature_of

API = json.loads(Path(__file__).with_name("public_api.json").read_text(encoding="utf-8"))


def by_name(names):
    return {name: name for name in names}


def test_every_name_is_still_public():
    names = {name.partition(".")[0] for name in [*API["calls"], *API["enums"]]}
    assert len(names) == 33
    assert names <= set(fd.__all__)


@pytest.mark.parametrize("name", API["calls"])
def test_every_old_way_of_calling_still_fits(name):
    old = API["calls"][name]
    signature = signature_of(attrgetter(name)(fd))
    everything = by_name(old["positional"] + old["keyword_only"])
    assert signature.bind(**everything).arguments == everything
    in_order = signature.bind(*old["positional"], **by_name(old["keyword_only"]))
    assert in_order.arguments == everything
    least = signature.bind(**by_name(old["required"]))
    least.apply_defaults()
    assert {key: least.arguments[key] for key in old["defaults"]} == old["defaults"]


@pytest.mark.parametrize("name", API["enums"])
def test_an_enums_members_keep_their_values(name):
    old = API["enums"][name]
    assert {member: getattr(fd, name)[member].value for member in old} == old
