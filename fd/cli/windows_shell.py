"""Expanding `~`, `%NAME%` and wildcards in file names, which Windows leaves to each program.

click would do it to every argument, and so turn the queue pattern `*p4` into `clip.mp4`.
"""

import glob
import os
from collections.abc import Sequence

# The options whose value is text, and no file's name.
TEXT_FLAGS = frozenset({"--player", "--queues", "--target", "--title", "--vary"})
_OUTPUT_FLAGS = frozenset({"-o", "--output"})


def expand_file_names(arguments: Sequence[str]) -> list[str]:
    """Return a command's arguments with the file names among them expanded."""
    expanded: list[str] = []
    flag = ""
    for argument in arguments:
        is_text = flag in TEXT_FLAGS or argument.partition("=")[0] in TEXT_FLAGS
        # A file that is double-clicked may well be called "100% [final]".
        if is_text or os.path.lexists(argument):
            expanded.append(argument)
        else:
            name = os.path.expandvars(os.path.expanduser(argument))
            # The output "run [1]" is not there yet, and must not be taken for "run 1".
            matches = [] if flag in _OUTPUT_FLAGS else glob.glob(name, recursive=True)
            expanded += sorted(matches) or [name]
        flag = argument if not flag and argument in TEXT_FLAGS | _OUTPUT_FLAGS else ""
    return expanded
