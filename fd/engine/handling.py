"""How pieces behave: their speed, their delays, and what the buttons do."""

from dataclasses import dataclass

from fd.engine.integers import i64


@dataclass
class Gauge:
    """The cascade gauge's size, and what each feat adds to it."""

    enabled: bool
    size: int
    piece: int
    four_lines: int
    t_spin: int
    combo: int

    def copy(self) -> "Gauge":
        """Return an independent gauge with the same values."""
        return Gauge(self.enabled, self.size, self.piece, self.four_lines, self.t_spin, self.combo)


@dataclass
class Controls:
    """How a piece answers the buttons. The fields with defaults are set only by gimmicks."""

    hold: bool
    hard_drop: bool
    sonic_drop: bool
    irs: bool
    ihs: bool
    kicks: bool
    kick_needs_charge: bool
    lock_arms_on_landing: bool
    down_press_locks: bool
    down_held_locks: bool
    spawn_drop: bool
    rotation: bool = True
    free_hold: bool = False
    # -1 swaps left and right.
    shift_sign: i64 = 1
    lock_on_contact: bool = False
    # 0 for a piece that does not turn by itself.
    roll_frames: i64 = 0
    roll_direction: int = 1

    def without_gimmicks(self) -> "Controls":
        """Return new controls with only what the course's rules set."""
        return Controls(
            self.hold,
            self.hard_drop,
            self.sonic_drop,
            self.irs,
            self.ihs,
            self.kicks,
            self.kick_needs_charge,
            self.lock_arms_on_landing,
            self.down_press_locks,
            self.down_held_locks,
            self.spawn_drop,
        )


class Handling:
    """Gravity, delays, controls and gauge. `timings` has the first two, by their field names."""

    def __init__(self, timings: dict[str, int], controls: Controls, gauge: Gauge) -> None:
        self.timings = timings
        self.gravity_numerator: i64 = timings["gravity_numerator"]
        self.gravity_denominator: i64 = timings["gravity_denominator"]
        self.entry = timings["entry"]
        self.line_entry = timings["line_entry"]
        self.line_clear = timings["line_clear"]
        self.lock: i64 = timings["lock"]
        self.das: i64 = timings["das"]
        self.arr: i64 = timings["arr"]
        self.controls = controls
        self.gauge = gauge
        # Every so many pieces dealt, one is drawn from these letters.
        self.extra_letters = ""
        self.extra_every = 1
