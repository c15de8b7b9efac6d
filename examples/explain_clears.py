"""Say what happened on each frame of a replay that cleared a row."""

import fd

analysis = fd.Analysis(fd.Playback(fd.load_replay("examples/tour.fdreplay")))
for frame, events in enumerate(analysis.events):
    if events & fd.Event.CLEAR:
        print(frame, *(note.text for note in fd.explain(analysis, frame)))
