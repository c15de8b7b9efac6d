"""The lines of a TOML text, and which comments belong to which."""

import re


def line_start(text: str, offset: int) -> int:
    """Where the line of this offset begins."""
    return text.rfind("\n", 0, offset) + 1


def line_end(text: str, offset: int) -> int:
    """Where the line after this offset begins, or the text's end."""
    return text.find("\n", offset) + 1 or len(text)


def indent_at(text: str, offset: int) -> str:
    """The space with which the line of this offset begins."""
    line = text[line_start(text, offset) : offset]
    return line.removesuffix(line.lstrip())


def ended(text: str) -> str:
    """The text with a line end after its last line."""
    return text if not text or text.endswith("\n") else text + "\n"


def with_blank_line(text: str) -> str:
    """The text with a blank line at its end."""
    return text if not text or text.endswith("\n\n") else ended(text) + "\n"


def block_start(text: str, offset: int) -> int:
    """Return the start of a line, or of the comments above it, which belong to it."""
    start = attached = line_start(text, offset)
    while start:
        above = line_start(text, start - 1)
        line = text[above : start - 1].strip()
        # A board's last row can begin with "#" too, but it ends in the closing quotes.
        if line.startswith("#") and not line.endswith(('"""', "'''")):
            attached = above
        elif line:
            break
        start = above
    # A comment right under the last key, with a blank line below it, is about that key.
    if start and attached == start and (gap := re.search(r"\n\s*\n", text[attached:offset])):
        return attached + gap.end()
    return attached
