"""A frame's events in a line, with the triggers named and their messages quoted."""

from fd.engine import events
from fd.formatting.outcomes import message_text
from fd.formatting.sentences import occasion_text
from fd.replay.analysis import Analysis
from fd.replay.outcome_notes import loss_text
from fd.replay.trace import event_names
from fd.replay.trigger_notes import fired_triggers, trigger_name

_SPELLED_OUT = events.LIFE_LOST | events.GRADE_UP | events.TRIGGER | events.MESSAGE


def event_words(analysis: Analysis, frame: int, first: int = 0) -> list[str]:
    """Return a few words for each event of a frame: the rarest, or those of the bits `first`, lead.

    A line is often cut short on the screen, so the order matters.
    """
    happened, log = analysis.events[frame], analysis.log
    if not happened & _SPELLED_OUT:
        return event_names(happened)
    words = {
        events.LIFE_LOST: [],
        events.GRADE_UP: [f"grade {log.grades[frame]}"] if frame in log.grades else [],
        events.MESSAGE: [f'"{message_text(each)}"' for each in log.messages.get(frame, ())],
        events.TRIGGER: [
            f"{trigger_name(check)} ({occasion_text(trigger)})"
            for check, trigger in fired_triggers(analysis, frame)
        ],
    }
    if happened & events.LIFE_LOST:
        words[events.LIFE_LOST] = [f"life lost ({loss_text(log.lost_lives[frame].end)})"]
    leading = sorted(words, key=lambda bit: not bit & first)
    return [word for bit in leading for word in words[bit]] + event_names(happened & ~_SPELLED_OUT)
