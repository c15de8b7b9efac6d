"""Rearranging a list that is written as [[name]] sections."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from schemas.problems import KeyPath
from schemas.text.outline import Outline
from schemas.text.toml_lines import block_start, ended, line_end, with_blank_line


def join_blocks(blocks: Sequence[str]) -> str:
    """Sections one after another, with a blank line between them and none at the end."""
    return "".join(map(with_blank_line, blocks[:-1])) + blocks[-1].rstrip("\n") + "\n"


def arrange_sections(text: str, outline: Outline, path: KeyPath, items: Sequence[int | str]) -> str:
    """The text with these items in the list at `path`: old ones by index, new ones as text."""
    headers = [entry for entry in outline.entries if entry.form == "header"]
    own = [at for at, header in enumerate(headers) if header.path[: len(path)] == path]
    starts = [*(block_start(text, header.start) for header in headers), len(text)]
    blocks: list[str] = []
    others: dict[int, str] = {}
    for at in range(own[0], own[-1] + 1):
        block, found = text[starts[at] : starts[at + 1]], headers[at].path
        if found[: len(path)] != path:
            others[len(blocks)] = others.get(len(blocks), "") + block
        elif found[len(path)] == len(blocks):
            blocks.append(block)
        else:
            blocks[-1] += block
    before, after = text[: starts[own[0]]], text[starts[own[-1] + 1] :]
    return before + arrange_blocks(blocks, items, others, after)


def arrange_blocks(
    blocks: Sequence[str],
    items: Sequence[int | str],
    others: Mapping[int, str] | None = None,
    after: str = "",
) -> str:
    """The old `blocks` and new ones in the order of `items`, and then the text `after` them.

    Blocks that stay neighbours keep the space between them. `others` are other tables that stand
    among the blocks, by the number of blocks above them; they keep their places.
    """
    *earlier, last = blocks
    # Comments that a blank line parts from the last section are the file's, and stay at its end.
    footer = len(last) if after else block_start(ended(last) + "\n", len(ended(last)) + 1)
    end = line_end(last, len(last[:footer].rstrip()))
    old = [*earlier, last[:end]]
    rest = last[end:] + after

    # Each block with its place in the old text, where it had one.
    placed: list[tuple[float | None, str]] = []
    slots = iter(sorted({item for item in items if isinstance(item, int)}))
    waiting = sorted((others or {}).items(), reverse=True)
    for item in items:
        if isinstance(item, str):
            placed.append((None, item))
            continue
        slot = next(slots, -1)
        while waiting and waiting[-1][0] <= slot:
            above, table = waiting.pop()
            placed.append((above - 0.5, table))
        placed.append((item, old[item]))
    placed += [(above - 0.5, table) for above, table in reversed(waiting)]
    if not placed:
        return rest.lstrip("\n")

    parts = []
    for (place, block), (following, _) in pairwise(placed):
        together = place is not None and following is not None and 0 < following - place <= 1
        parts.append(ended(block) if together else with_blank_line(block))
    place, block = placed[-1]
    if place != len(old) - 1:
        block = block[: line_end(block, len(block.rstrip()))]
        block = with_blank_line(block) if rest[:1].strip() else ended(block)
    return "".join([*parts, block, rest])
