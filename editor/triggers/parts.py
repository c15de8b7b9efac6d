"""The parts that missions add to the property panel."""

from editor.forms.form import PartMakers
from editor.triggers.tables import CounterTable, GradeTable
from editor.triggers.trigger_list import TriggerList
from editor.triggers.watch import GameWatch


def mission_lists(watch: GameWatch) -> PartMakers:
    """Return what makes the lists of triggers, counters and grades, by their keys."""
    return {
        "triggers": lambda _: TriggerList(watch),
        "counters": lambda _: CounterTable(watch),
        "grades": lambda _: GradeTable(watch),
    }
