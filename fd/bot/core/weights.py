"""What each feature of a move and of a stack is worth, and the styles of play that differ in that.

The first features of each kind are those of Thiery and Scherrer's BCTS controller (2009).
"""

from typing import Final

from fd.engine.integers import i64

# About what one new hole costs. Every style is scaled to it.
HOLE: Final = 800
# Greed and speed go from 0 to this.
FULL: Final = 8
SURVIVAL: Final = "survival"
FOURS: Final = "fours"
_FAST_FOURS: Final = "fast-fours"


class Weights:
    """The worth of one unit of each feature. Those that `values` lacks are worth nothing."""

    def __init__(self, values: dict[str, int]) -> None:
        self.values = values
        self.names: list[str] = []
        weight = self._weight

        # Of the move.
        self.landing_height: i64 = weight("landing_height")
        self.eroded_cells: i64 = weight("eroded_cells")
        self.clears = [0, weight("single"), weight("double"), weight("triple"), weight("four")]
        self.t_spin_lines: i64 = weight("t_spin_lines")
        self.wasted_t: i64 = weight("wasted_t")
        self.wasted_i: i64 = weight("wasted_i")
        # For each clear in a row before it, if the move clears too, and if it does not.
        self.combo_kept: i64 = weight("combo_kept")
        self.combo_broken: i64 = weight("combo_broken")
        self.holding_i: i64 = weight("holding_i")
        self.holding_t: i64 = weight("holding_t")

        # Of the rows.
        self.row_transitions: i64 = weight("row_transitions")
        self.column_transitions: i64 = weight("column_transitions")
        self.holes: i64 = weight("holes")
        self.hole_depth: i64 = weight("hole_depth")
        self.rows_with_holes: i64 = weight("rows_with_holes")
        self.well_depth: i64 = weight("well_depth")
        # Holes that are open at a side, and the cells to fill before the top hole is uncovered.
        self.overhangs: i64 = weight("overhangs")
        self.hole_work: i64 = weight("hole_work")
        # Holes right under a hole: a covered well is not as bad as so many scattered holes.
        self.shafts: i64 = weight("shafts")
        # With no floor kicks, a fast piece cannot climb: the stack must fall away from the middle.
        self.uphill: i64 = weight("uphill")
        self.crowded: i64 = weight("crowded")

        # Of the outline. The well is the lowest column, and a step goes down or up towards it.
        first = len(self.names)
        self.steps_down = [0, weight("down_1"), weight("down_2"), weight("down_3")]
        self.steps_up = [0, weight("up_1"), weight("up_2"), weight("up_3")]
        self.cliff_rows: i64 = weight("cliff_rows")
        self.pits = [0, weight("pit_1"), weight("pit_2"), weight("pit_3")]
        self.low_edge: i64 = weight("low_edge")
        self.spread: i64 = weight("spread")
        self.high_beside_well: i64 = weight("high_beside_well")
        self.low_middle: i64 = weight("low_middle")
        self.top: i64 = weight("top")
        self.tall: i64 = weight("tall")
        # By the number of places where an O, and an S or a Z, would leave no hole.
        self.flat_places = [weight("no_flat"), weight("one_flat"), 0]
        self.skew_places = [weight("no_skew"), weight("one_skew"), 0]
        self.wide_flat: i64 = weight("wide_flat")
        self.inner_well: i64 = weight("inner_well")
        self.left_well: i64 = weight("left_well")
        # Rows that lack only the well's cell, up to four; and having all four.
        self.ready_rows: i64 = weight("ready_rows")
        self.four_ready: i64 = weight("four_ready")
        self.reads_outline = self._uses_any(first)

        # Of set-ups. A notch is a T's slot that has no roof yet.
        first = len(self.names)
        self.t_slot = [weight("t_slot"), weight("t_slot_single"), weight("t_slot_double")]
        self.t_notch = [weight("t_notch"), weight("t_notch_single"), weight("t_notch_double")]
        self.reads_slots = self._uses_any(first)
        # Rows with no hole, by the cells that they lack. A combo needs many.
        first = len(self.names)
        self.lacking = [0, 0, weight("lacking_2"), weight("lacking_3"), weight("lacking_4")]
        self.reads_lacking = self._uses_any(first)
        # Rows that lack one covered cell, and the links that the cascade block would set off.
        self.chain_rows: i64 = weight("chain_rows")
        self.chain_links: i64 = weight("chain_links")
        self.pieces_to_all_clear: i64 = weight("pieces_to_all_clear")
        # Of the rows to clear: their empty cells, and the cells to fill for the nearest of them.
        self.wanted_gaps: i64 = weight("wanted_gaps")
        self.wanted_work: i64 = weight("wanted_work")

        unknown = [name for name in values if name not in self.names]
        if unknown:
            raise ValueError(f"there is no feature {unknown[0]!r}")

    def _weight(self, name: str) -> int:
        self.names.append(name)
        return self.values.get(name, 0)

    def _uses_any(self, first: int) -> bool:
        return any([self.values.get(name, 0) for name in self.names[first:]])


class Styles:
    """The weights of each style of play, by its name."""

    def __init__(self, values: dict[str, dict[str, int]]) -> None:
        self.values = values
        self._mixed: dict[tuple[str, int, int], Weights] = {}

    def weights(self, style: str, greed: int, speed: int) -> Weights:
        """Return a style's weights at a speed, mixed with those of survival as `greed` falls."""
        key = (style, greed, speed)
        if key not in self._mixed:
            values = self.values[style]
            if style == FOURS:
                values = _mix(values, self.values[_FAST_FOURS], speed)
            values = _mix(self.values[SURVIVAL], values, greed)
            for name in ("uphill", "low_middle"):
                values[name] = values.get(name, 0) * speed // FULL
            self._mixed[key] = Weights(values)
        return self._mixed[key]


def _mix(first: dict[str, int], second: dict[str, int], share: int) -> dict[str, int]:
    return {
        name: (first.get(name, 0) * (FULL - share) + second.get(name, 0) * share) // FULL
        for name in [*first, *second]
    }
