"""A summary of every frame of a replay: checksums alone would miss a wrong frame between two."""

import hashlib
import json
from collections import Counter

import fd

KEYS = ("frame", "status", "level", "lines", "pieces", "gauge", "hold", "board", "piece", "score")


def digest(replay):
    frames = hashlib.sha256()
    events = Counter()
    for line in fd.trace(replay):
        frames.update(json.dumps([line[key] for key in KEYS]).encode())
        events.update(line["events"])
    return {"frames": frames.hexdigest()[:16], "events": dict(sorted(events.items()))}
