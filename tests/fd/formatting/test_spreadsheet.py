import pytest

from fd.formatting.spreadsheet import format_table, parse_table


@pytest.mark.parametrize("sign", "=+-@＝＋－＠")
def test_no_sign_begins_a_formula_and_the_text_reads_back(sign):
    text = format_table([[f"{sign}SUM(A1)", -1]], "\t")
    assert text == f"'{sign}SUM(A1)\t-1\n"
    assert [row.cells for row in parse_table(text)] == [[f"{sign}SUM(A1)", "-1"]]
