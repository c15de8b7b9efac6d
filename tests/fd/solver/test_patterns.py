"""Queue patterns."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fd.solver.patterns import PatternError, queues_of

SEVEN = "IJLOSTZ"


@pytest.mark.parametrize(
    ("pattern", "queues"),
    [
        ("T,I,O", "TIO"),
        ("TIO", "TIO"),
        ("[SZ],O,[JL]", "SOJ SOL ZOJ ZOL"),
        ("L*", "LI LJ LL LO LS LT LZ"),
        ("[^TI]", "J L O S Z"),
        ("[TSZ]p2", "TS TZ ST SZ ZT ZS"),
        ("[SZ]!T", "SZT ZST"),
        ("T,[SZ];I;TS;", "TS TZ I"),
        ("TI # a comment; with *\r\nSZ", "TI SZ"),
        (" t , [s, z] P 2 ", "TSZ TZS"),
        ("Ｔ，［ｓｚ］ｐ２；「ＩＯ」！、\u3000Ｌ", "TSZ TZS IOL OIL"),
    ],
)
def test_a_pattern_gives_its_queues_in_order(pattern, queues):
    assert queues_of(pattern, SEVEN) == queues.split()


@pytest.mark.parametrize(
    ("pattern", "count"), [("*p4", 840), ("*!", 5040), ("I,*p3", 210), ("[^T]p2**", 30 * 49)]
)
def test_how_many_there_are(pattern, count):
    assert len(set(queues_of(pattern, SEVEN))) == count


def test_own_pieces_can_be_named_but_are_not_among_the_seven():
    assert queues_of("[PA]p2p", SEVEN + "AP") == ["PAP", "APP"]
    assert queues_of("[A]P", SEVEN + "AP") == ["AP"]
    assert queues_of("*;[^T]", SEVEN + "AP") == list(SEVEN)


def test_queues_are_cut_before_they_are_counted():
    assert queues_of("*p7,*p7", SEVEN, 5) == queues_of("*p5", SEVEN)
    assert queues_of("[SZ]!,[TIO]!;SZT*", SEVEN, 3) == ["SZT", "SZI", "SZO", "ZST", "ZSI", "ZSO"]
    assert queues_of("TI", SEVEN, 5) == ["TI"]


@pytest.mark.parametrize(
    ("pattern", "place", "cause"),
    [
        (" ,;", None, "empty"),
        ("T, Q", 4, '"Q" is not a piece; the course has IJLOSTZ'),
        ("T,[SZ", 3, "never closed"),
        ("[SZ;T]", 1, "never closed"),
        ("SZ]", 3, "out of place"),
        ("T[]", 2, "no piece"),
        ("[^IJLOSTZ]", 1, "no piece"),
        ("[SZS]", 4, "twice"),
        ("[SZ]p3", 5, "use p1 to p2"),
        ("*p0", 2, "use p1 to p7"),
        pytest.param("*p" + "9" * 5000, 2, "use p1 to p7", id="a huge count"),
        ("*p", 2, "needs a number"),
        ("*4", 2, 'needs a "p"'),
        ("Tp2", 2, "a count goes"),
        ("*p2!", 4, "a count goes"),
        ("\x1b", 1, r'"\x1b"'),
        ("*!*!", None, "25,401,600 queues; the most is 250,000"),
        pytest.param("*" * 100, None, "about 3e+84 queues", id="a huge number of queues"),
        pytest.param("T" * 101, None, "101 pieces", id="a long queue"),
    ],
)
def test_a_bad_pattern_is_refused_with_place_and_cause(pattern, place, cause):
    with pytest.raises(PatternError) as caught:
        queues_of(pattern, SEVEN)
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.place == place
    assert cause in str(error)


@given(st.text("TSzp*[]^!,;#120 ½\n", max_size=12))
def test_any_text_gives_queues_or_a_pattern_error(pattern):
    try:
        queues = queues_of(pattern, SEVEN, 3)
    except PatternError as error:
        assert error.place is None or 1 <= error.place <= len(pattern)
    else:
        assert queues
        assert all(0 < len(queue) <= 3 and set(queue) <= set(SEVEN) for queue in queues)
