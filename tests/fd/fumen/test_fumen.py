import json
from urllib.parse import quote

import pytest
import rumen
from hypothesis import given
from hypothesis import strategies as st

import fd
from commands import tool
from fd.fumen.codec import decode, encode
from fd.fumen.converting import export_board, export_game
from fd.fumen.pages import CELLS, Operation, Page
from games import ROOT

FIELDS = st.text(".....ILOZTJSX", min_size=0, max_size=60).map(
    lambda cells: cells.rjust(CELLS, ".")
)
PIECES = st.builds(
    Operation, st.sampled_from("IJLOSTZ"), st.integers(0, 3), st.integers(1, 7), st.integers(2, 20)
)
PAGES = st.builds(
    Page,
    FIELDS,
    st.none() | PIECES,
    st.text(max_size=12),
    st.booleans(),
    st.booleans(),
    st.booleans(),
)
SLOT = export_board(["XXX...XXXX", "JJJJ.LLLLL"]).pages[0]
TWO_PAGES = [Page(SLOT.field, Operation("T", 0, 4, 1), "a b+髙😀"), Page(comment="~~~~" * 9)]


@given(st.lists(PAGES, min_size=1, max_size=5))
def test_pages_round_trip(pages):
    assert decode(encode(pages)) == pages


@given(st.lists(PAGES, min_size=1, max_size=4), st.integers(0, 70))
def test_rumen_reads_the_same_fields(pages, repeats):
    for _ in range(repeats):
        pages = [*pages, Page(pages[-1].next_field)]
    theirs = rumen.parse(encode(pages))
    assert len(theirs) == len(pages)
    for page, other in zip(pages, theirs, strict=True):
        if page.piece is None:
            cells = "".join(".ILOZTJSX"[code] for row in other.to_matrix() for code in row)
            assert cells[:230] == page.field[:230]


def test_locking_clears_rises_and_mirrors_and_an_unlocked_page_does_none():
    field = SLOT.field[:-10] + "XX.XXXXXXX"
    page = Page(field, Operation("T", 0, 4, 1), rise=True, mirror=True)
    assert Page(page.next_field).board == ["XXXXXXX.XX"]
    assert Page(field, page.piece, lock=False, rise=True).next_field == field


@pytest.mark.parametrize(
    "dress",
    [
        lambda text: text.replace("v115", "M115"),
        lambda text: text.replace("v115", "D115").replace("?", "\r\n  "),
        lambda text: f"https://example.test/fumen/?lang=en&{text}&mode=list#page-2",
        lambda text: "https://example.test/#?d=" + quote(text, safe=""),
        lambda text: f"Try this: {text} (from the forum)",
    ],
)
def test_every_form_of_a_fumen_reads_the_same(dress):
    assert decode(dress(encode(TWO_PAGES))) == TWO_PAGES


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hello", 'no "v115@"'),
        ("v110@7eAA4G", "version 110 is not supported"),
        ("v115@", "cut short on page 1"),
        (encode(TWO_PAGES)[:-3], "cut short on page 2"),
        ("v115@AAAAAA", "the field of page 1 is damaged"),
    ],
)
def test_a_bad_fumen_says_why(text, message):
    result = tool("fumen", "decode", text)
    assert (result.exit_code, message in result.stderr) == (1, True)


def test_a_quiz_is_used_up_by_the_pieces_placed():
    text = encode([Page(piece=Operation("I", 2, 1, 0), comment="#Q=[](T)IO;done")])
    text = (
        text.replace("vhA", "vhC") + encode([Page(piece=Operation("O", 2, 7, 1))] * 1)[-3:] + "AAA"
    )
    assert [page.comment for page in decode(text)] == [
        "#Q=[](T)IO;done",
        "#Q=[T](O);done",
        "#Q=[](T);done",
    ]


@pytest.mark.parametrize("name", ["cascades", "mashed", "gimmick-big-wide-shapes"])
def test_a_replay_has_a_page_for_each_piece(name):
    path = ROOT / f"tests/golden/{name}.fdreplay"
    encoded = tool("fumen", "encode", path)
    pages = json.loads(tool("fumen", "decode", "-", input=encoded.stdout).stdout)
    playback = fd.Playback(fd.load_replay(path))
    locks = [game.last_lock for game in playback.frames() if game.events & fd.Event.LOCK]
    assert (len(pages), "timing and buttons are left out" in encoded.stderr) == (len(locks), True)
    for page, lock in zip(pages, locks, strict=True):
        if len(lock.piece.cells) == 4:
            assert page["piece"] == {
                "kind": lock.piece.kind,
                "cells": [list(cell) for cell in lock.piece.cells],
            }
    assert len(export_game(playback, 0, locks[2].frame).pages) == 3


@pytest.mark.parametrize(
    "between",
    [
        ";",
        ", ",
        " ",
        "\n",
        "\r\n\r\n",
        "\t",
        "|",
        "/",
        "",
        "\n2. ",
        " and then TSD\n",
        " https://a.test/?",
    ],
)
def test_a_list_of_fumens_gives_all_their_pages(between):
    text = between.join([encode(TWO_PAGES), encode([SLOT]), encode(TWO_PAGES)])
    assert decode(f"Mine:\n{text}\nwhat do you think?") == [*TWO_PAGES, SLOT, *TWO_PAGES]


def test_a_link_that_shows_its_own_fumen_counts_once():
    text = encode([SLOT])
    assert decode(f"[{text}](https://a.test/?{text}) {text}") == [SLOT, SLOT]


def test_damage_is_not_taken_for_other_text():
    with pytest.raises(fd.FileError, match="fumen 2 of 2: it is cut short on page 2"):
        decode(f"{encode([SLOT])} {encode(TWO_PAGES)[:-3]}")
    whole, first = encode(TWO_PAGES).replace("?", ""), encode(TWO_PAGES[:1]).replace("?", "")
    with pytest.raises(fd.FileError, match="cut short on page 2"):
        decode(f"{first}\n{whole[len(first) : -3]}")
