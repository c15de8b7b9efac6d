"""What an edit of the levels tells its author."""

from collections.abc import Sequence

from schemas.problems import Problem, counted

_MOST_WARNINGS = 3


def notice_text(done: str, warnings: Sequence[Problem]) -> str:
    """Return a sentence on what was done, if there is one, and the first few warnings."""
    sentences = [done] if done else []
    for warning in warnings[:_MOST_WARNINGS]:
        text = f"line {warning.line}: {warning.message}" if warning.line else warning.message
        sentences.append(f"{text[0].upper()}{text[1:]}.")
    if len(warnings) > _MOST_WARNINGS:
        sentences.append(f"And {counted(len(warnings) - _MOST_WARNINGS, 'more warning')}.")
    return " ".join(sentences)
