"""Many edits to a long TOML text, in a time that grows with the text and not with its square."""

from collections.abc import Callable, Iterable
from itertools import groupby, pairwise

from schemas.problems import KeyPath
from schemas.text.outline import outline_toml
from schemas.text.toml_lines import block_start, indent_at

# A path, and what makes the edited text from a text and that path.
Edit = tuple[KeyPath, Callable[[str, KeyPath], str]]


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Return the text after each edit in turn.

    For speed, an edit inside an item of a top-level list scans only that item.
    """
    for name, group in groupby(edits, _list_name):
        run = list(group)
        if name is not None and len(run) > 1:
            text = _edit_items(text, name, run)
            continue
        for path, change in run:
            text = change(text, path)
    return text


def _list_name(edit: Edit) -> str | None:
    path = edit[0]
    return str(path[0]) if len(path) > 2 and isinstance(path[1], int) else None


def _edit_items(text: str, name: str, edits: list[Edit]) -> str:
    """Cuts the text at the list's items, and edits each as the only item of a small text."""
    items = outline_toml(text).items((name,))
    is_inline = items[0].is_inline
    if is_inline:
        cuts = [offset for item in items for offset in (item.start, item.end)]
    else:
        cuts = [block_start(text, item.start) for item in items]
    pieces = [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]
    for path, change in edits:
        index, inner = int(path[1]), (name, 0, *path[2:])
        if is_inline:
            opening = f"{name} = [\n{indent_at(text, items[index].start)}"
            edited = change(f"{opening}{pieces[2 * index + 1]}]", inner)
            pieces[2 * index + 1] = edited[len(opening) : -1]
        else:
            pieces[index + 1] = change(pieces[index + 1], inner)
    return "".join(pieces)
