"""An edit, at any depth and in any layout, changes its own value and no other text."""

import random
import re
from copy import deepcopy
from functools import partial

import pytest
from hypothesis import given

from layouts import Typist
from schemas.text.toml_batches import apply_edits
from schemas.text.toml_editing import arrange_list, data_at, remove_value, set_value
from schemas.text.toml_source import TomlSource
from strategies import SEEDS

NEW = {"when": "x", "do": [{"kind": "start", "gimmick": {"kind": "rise"}}]}


def paths_in(data, path=()):
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield (*path, key)
            yield from paths_in(data[key], (*path, key))


def typed(seed, kind):
    """A text, a copy of its data, and the path of a value of this kind."""
    typist = Typist(random.Random(seed))
    assert TomlSource(typist.text).data == typist.data
    paths = [p for p in paths_in(typist.data) if isinstance(data_at(typist.data, p), kind)]
    return typist, deepcopy(typist.data), typist.dice.choice(paths)


def without_empty_tables(data):
    if isinstance(data, list):
        return [without_empty_tables(item) for item in data]
    if isinstance(data, dict):
        pruned = {key: without_empty_tables(item) for key, item in data.items()}
        return {key: item for key, item in pruned.items() if item != {}}
    return data


def check(typist, text, data, deleted_items=()):
    source = TomlSource(text)
    assert source.problems == []
    assert without_empty_tables(source.data) == without_empty_tables(data)
    for comment, about in typist.comments.items():
        gone = [any(path[: len(item)] == item for item in deleted_items) for path in about]
        assert comment in text or all(gone)
    numbers = re.findall(r"\b\d{4}\b", str(data))
    assert [number for number in numbers if hex(int(number)) not in text] == []


def items_under(data, path):
    return [p for p in [path, *paths_in(data_at(data, path), path)] if isinstance(p[-1], int)]


@given(SEEDS)
def test_setting_a_number_changes_only_its_digits(seed):
    typist, data, path = typed(seed, int)
    assert set_value(typist.text, path, 7) == typist.text.replace(hex(data_at(data, path)), "7")


@given(SEEDS)
def test_adding_a_key(seed):
    typist, data, path = typed(seed, dict)
    data_at(data, path)["new"] = {"triggers": [NEW, NEW]}
    order = {len(path): typist.dice.sample(["a", "b", "c", "do"], 2)}
    check(typist, set_value(typist.text, (*path, "new", "triggers"), [NEW, NEW], order), data)


@given(SEEDS)
def test_removing_a_key_or_an_item(seed):
    typist, data, path = typed(seed, object)
    deleted = items_under(data, path)
    del data_at(data, path[:-1])[path[-1]]
    check(typist, remove_value(typist.text, path), data, deleted)


@given(SEEDS)
def test_arranging_a_list(seed):
    typist, data, path = typed(seed, list)
    old = data_at(typist.data, path)
    assert arrange_list(typist.text, path, range(len(old))) == typist.text
    items = typist.dice.choices([*range(len(old)), NEW], k=typist.dice.randint(0, 4))
    data_at(data, path)[:] = [NEW if item is NEW else old[item] for item in items]
    deleted = [(*path, index) for index in range(len(old)) if index not in items]
    text = arrange_list(typist.text, path, items)
    check(typist, text, data, deleted)
    for comment, about in typist.comments.items():
        if len(about) == 1 and about[0][:-1] == path:
            assert text.count(comment) == items.count(about[0][-1])


@given(SEEDS)
def test_replacing_a_whole_table_or_list_keeps_what_is_the_same(seed):
    typist, data, path = typed(seed, dict | list)
    value = data_at(data, path)
    if isinstance(value, list):
        value[:] = [NEW, *reversed(value)]
    else:
        value.pop("b", None)
        value["new"] = NEW
    check(typist, set_value(typist.text, path, value), data)


@given(SEEDS)
def test_replacing_a_value_with_another_kind(seed):
    typist, data, path = typed(seed, object)
    if isinstance(path[-1], int):
        path = path[:-1]
    deleted = items_under(data, path)
    data_at(data, path[:-1])[path[-1]] = "word"
    check(typist, set_value(typist.text, path, "word"), data, deleted)


@given(SEEDS)
def test_edits_made_together_give_what_they_give_one_by_one(seed):
    typist, data, _ = typed(seed, list)
    edits = []
    for index in range(len(data["levels"])):
        edits += [
            (("levels", index, "sub", "new"), partial(set_value, value=NEW)),
            (("levels", index, "a"), remove_value),
            (("levels", index, "do"), partial(arrange_list, items=[NEW])),
        ]
    text = typist.text
    for path, change in edits:
        text = change(text, path)
    together = apply_edits(typist.text, edits)
    assert TomlSource(together).data == TomlSource(text).data
    assert together.split() == text.split()


@pytest.mark.parametrize(
    ("before", "items", "after"),
    [
        ("[1,2]", [1, 0, {}], "[2,1,{}]"),
        ("[ 1 ]", [0, {}], "[ 1, {} ]"),
        ("[\n  1, 2, # both\n  3,\n]", [0, 1, 2, {}], "[\n  1, 2, # both\n  3,\n  {},\n]"),
        ("[\n  1, 2, # both\n  3,\n]", [0, 2], "[\n  1, # both\n  3,\n]"),
        ("[ 1 # a\n, 2 # b\n]", [1, 0, {}], "[ 2 # b\n, 1 # a\n, {}\n]"),
        ("[1, # a\n 2]", [1, 0], "[2,\n 1 # a\n]"),
        ("[ # all\n  1, # a\n  # 2,\n]", [], "[ # all\n  # 2,\n]"),
        ("[ # all\n  # 2,\n]", [{}], "[ # all\n  # 2,\n  {},\n]"),
        ("[\n  1,\n]", [], "[]"),
    ],
)
def test_a_list_keeps_its_layout(before, items, after):
    assert arrange_list(f"v = {before} # end\n", ("v",), items) == f"v = {after} # end\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("t.a = 1 # why\nt.b = 2\n", "# why\nt.b = 2\n"),
        ("t = { a = 1 } # why\n", "# why\n"),
        ("t = {\n  a = 1, # why\n  b = 2, # two\n}\n", "t = {\n  # why\n  b = 2, # two\n}\n"),
        ("t = {\n  b = 2, # two\n  a = 1,\n}\n", "t = {\n  b = 2, # two\n}\n"),
    ],
)
def test_a_removed_key_leaves_its_comment(before, after):
    assert remove_value(before, ("t", "a")) == after


def test_a_key_added_to_a_table_of_several_lines_gets_a_line():
    assert set_value("t = {\n  a = 1, # one\n}\n", ("t", "b"), 2) == (
        "t = {\n  a = 1, # one\n  b = 2,\n}\n"
    )


def test_a_list_that_outgrows_its_line_is_broken_and_nested_ones_are_indented():
    item = '{ kind = "start", gimmick = { kind = "rise" } }'
    assert arrange_list("v = [{a=1}]\n", ("v",), [0, {"do": NEW["do"] * 2}]) == (
        f"v = [\n  {{a=1}},\n  {{ do = [\n    {item},\n    {item},\n  ] }},\n]\n"
    )


def test_other_tables_and_spacing_stay_where_they_are_among_sections():
    text = "[[v]]\na = 1\n[[v]]\na = 2\n\n\n[rules]\n\n[[v]]\na = 3\n\n# the end\n"
    assert arrange_list(text, ("v",), [0, 1, 2, {}]) == text.replace("# the", "[[v]]\n\n# the")
    assert arrange_list(text, ("v",), [1]) == "[[v]]\na = 2\n\n\n[rules]\n\n# the end\n"
