"""A frame's events in a line, with the triggers named and their messages quoted."""

from fd.engine import events
from fd.formatting.outcomes import message_text
from fd.formatting.sentences import occasion_text
from fd.replay.analysis import Analysis
from fd.replay.outcome_notes import loss_text
from fd.replay.trace import event_names
from fd.replay.trigger_notes import fired_triggers, is_routine, trigger_name

_SPELLED_OUT = events.LIFE_LOST | events.GRADE_UP | events.TRIGGER | events.MESSAGE


def event_words(analysis: Analysis, frame: int, first: int = 0) -> list[str]:
    """Return a few words for each event of a frame: the rarest, or those of the bits `first`, lead.

    A line is often cut short on the screen, so the order matters.
    """
    happened, log = analysis.events[frame], analysis.log
    if not happened & _SPELLED_OUT:
        return event_names(happened)
    triggers: list[str] = []
    routine: list[str] = []
    for check, trigger in fired_triggers(analysis, frame):
        group = routine if is_routine(trigger) and first != events.TRIGGER else triggers
        group.append(f"{trigger_name(check)} ({occasion_text(trigger)})")
    words = {
        events.LIFE_LOST: [],
        events.GRADE_UP: [f"grade {log.grades[frame]}"] if frame in log.grades else [],
        events.MESSAGE: [f'"{message_text(each)}"' for each in log.messages.get(frame, ())],
        events.TRIGGER: triggers,
    }
    if happened & events.LIFE_LOST:
        words[events.LIFE_LOST] = [f"life lost ({loss_text(log.lost_lives[frame].end)})"]
    leading = sorted(words, key=lambda bit: not bit & first)
    spelled_out = [word for bit in leading for word in words[bit]]
    return spelled_out + event_names(happened & ~_SPELLED_OUT) + routine
