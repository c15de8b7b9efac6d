"""Aligned text tables."""

from fd.formatting.tables import as_text


def test_japanese_takes_two_cells_a_character():
    rows = [{"name": "桜の道", "lines": 1200}, {"name": "Fog", "lines": 4}]
    assert as_text(rows) == "  name  lines\n桜の道  1,200\n   Fog      4\n"


def test_text_stays_as_it_was_written():
    rows = [{"name": name} for name in ("007", "1e3", "1.50", " a ", "", "a\nb", "\x1b[0m")]
    assert as_text(rows).splitlines() == [
        "   name",
        "    007",
        "    1e3",
        "   1.50",
        "     a ",
        "       ",
        "   a\\nb",
        "\\x1b[0m",
    ]


def test_no_rows_give_no_text():
    assert as_text([]) == ""
