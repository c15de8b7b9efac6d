"""Changing a replay's inputs and markers."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import zip_longest

from fd.replay.playback import Playback
from schemas import limits
from schemas.buttons import Inputs
from schemas.fields.input_runs import TOO_LONG
from schemas.replay import CourseChange, Marker, Replay


@dataclass(frozen=True)
class Script:
    """The editable part of a replay: its inputs, markers and course changes.

    The inputs may run past the game's end, so that an edit loses none.
    """

    inputs: Inputs
    markers: tuple[Marker, ...] = ()
    changes: tuple[CourseChange, ...] = ()

    @classmethod
    def of(cls, replay: Replay) -> "Script":
        """Return the script of a replay as it was recorded."""
        return cls(replay.inputs, replay.markers, replay.changes)

    def held(self, frame: int) -> int:
        """Return the buttons held on a frame; none outside the script."""
        return self.inputs[frame - 1] if 0 < frame <= len(self.inputs) else 0

    def spliced(self, frame: int, count: int, new: Iterable[int]) -> "Script":
        """Return a copy with `count` frames from `frame` on replaced by `new`.

        Markers and changes keep their moment. Raises ValueError if it would be too long.
        """
        added, start = Inputs(new), frame - 1
        before = self.inputs[:start] + [0] * (start - len(self.inputs))
        inputs = before + added + self.inputs[start + count :]
        if len(inputs) > limits.FRAMES:
            raise ValueError(TOO_LONG)
        growth = len(added) - count

        def moved(at: int) -> dict[str, int]:
            later = at + growth if at >= frame + count else min(at, frame + len(added))
            return {"frame": min(later, limits.FRAMES)}

        return Script(
            inputs,
            tuple(marker.model_copy(update=moved(marker.frame)) for marker in self.markers),
            tuple(change.model_copy(update=moved(change.frame)) for change in self.changes),
        )

    def plays_like(self, other: "Script") -> bool:
        """Return whether two scripts differ in nothing but their markers."""
        return (self.inputs, self.changes) == (other.inputs, other.changes)

    def same_until(self, other: "Script") -> int:
        """Return the last frame up to which two scripts give the same game."""
        pairs = zip_longest(self.changes, other.changes)
        unlike = [c.frame - 1 for pair in pairs if pair[0] != pair[1] for c in pair if c]
        return min([self.inputs.shared_start(other.inputs), *unlike])

    def marked(self, frame: int, name: str, note: str = "") -> "Script":
        """Return a copy with a frame's marker set. An empty name removes it."""
        markers = [marker for marker in self.markers if marker.frame != frame]
        if name:
            markers.append(Marker(frame=frame, name=name, note=note))
        return replace(self, markers=tuple(sorted(markers, key=lambda marker: marker.frame)))


def play_script(playback: Playback, script: Script, same_until: int) -> Playback:
    """Return the tool-assisted game of a script whose inputs are `playback`'s up to a frame."""
    same_until = min(same_until, playback.last_frame)
    recorder = playback.recorder(same_until)
    made = len([change for change in playback.replay.changes if change.frame <= same_until])
    recorder.play(script.inputs[same_until:], script.changes[made:])
    replay = recorder.replay().model_copy(update={"markers": script.markers})
    return Playback(replay, like=playback, same_until=same_until)
