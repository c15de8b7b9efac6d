"""Expressions mean what they would in Python, and a bad one is told its place."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fd
from schemas.expressions.references import (
    check_expression,
    placeholders_in,
    with_names_replaced,
)
from schemas.expressions.tokens import ExpressionError

LIMIT = 2_000_000_000


def value_of(text, **counters):
    course = fd.Course(
        title="",
        counters=[{"name": name, "initial": n} for name, n in (counters | {"out": 0}).items()],
        triggers=[{"on": "begin", "do": [{"kind": "set", "name": "out", "value": text}]}],
        levels=[{}],
    )
    return fd.new_game(course).counters["out"]


def limited(number):
    return max(-LIMIT, min(LIMIT, int(number)))


BINARY = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "//": lambda a, b: a // b if b else 0,
    "%": lambda a, b: a % b if b else 0,
    "<": lambda a, b: a < b,
    "<=": lambda a, b: a <= b,
    "==": lambda a, b: a == b,
    "!=": lambda a, b: a != b,
    ">": lambda a, b: a > b,
    ">=": lambda a, b: a >= b,
    "and": lambda a, b: bool(a and b),
    "or": lambda a, b: bool(a or b),
}


def larger(inner):
    """Pairs of a text and its value."""
    return st.one_of(
        st.builds(
            lambda a, sign, b: (f"({a[0]} {sign} {b[0]})", limited(BINARY[sign](a[1], b[1]))),
            inner,
            st.sampled_from(list(BINARY)),
            inner,
        ),
        st.builds(lambda a: (f"(-{a[0]})", -a[1]), inner),
        st.builds(lambda a, b: (f"min({a[0]}, {b[0]})", min(a[1], b[1])), inner, inner),
        st.builds(lambda a, b: (f"max({a[0]}, 0, {b[0]})", max(a[1], 0, b[1])), inner, inner),
    )


NUMBERS = (st.integers(-9, 9) | st.integers(-LIMIT, LIMIT)).map(lambda n: (f"({n})", n))


@given(st.recursive(NUMBERS, larger, max_leaves=6))
def test_each_operation_rounds_as_python_does_and_stays_within_the_limit(expression):
    assert value_of(expression[0]) == expression[1]


@given(
    st.lists(st.sampled_from(["a", "b", "-a", "2", "7"]), min_size=5, max_size=5),
    st.lists(st.sampled_from([*"+-*%<>", "//", "==", "<=", "!="]), min_size=4, max_size=4),
)
def test_precedence_and_chains_are_pythons(operands, signs):
    text = " ".join(word for pair in zip(operands, [*signs, ""], strict=True) for word in pair)
    assert value_of(text, a=5, b=-3) == eval(text, {"a": 5, "b": -3})


@pytest.mark.parametrize("sign", ["<", "<=", "==", "!=", ">=", ">"])
def test_a_comparison_with_a_number_is_exact_on_both_sides_of_it(sign):
    for a in (-LIMIT, 4, 5, 6, LIMIT):
        assert value_of(f"a {sign} 5", a=a, b=0) == eval(f"{a} {sign} 5")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("not 1 == 2", 1),
        ("1 or 0 and 0", 1),
        ("not 0 and 0", 0),
        ("5 and 7", 1),
        ("1 if 0 else 2 if 0 else 3", 3),
        ("1 + 2 if 0 else 4", 4),
        ("30s + 1.5s + 2min + 7:00", 1800 + 90 + 7200 + 25_200),
        ("1:00:00 - 500ms", 216_000 - 30),
        ("7 / 2 = 3", 1),
        ("ＭＡＸ（１，\u3000Level） ＋ ２ ≥ ３", 1),
        ("piece != ‘t’", 1),
        ("clear_row + piece_x", -2),
        ("(" * 16 + "1" + ")" * 16, 1),
        ("+".join("1" * 250), 250),
    ],
)
def test_an_expression_as_people_type_it(text, value):
    assert value_of(text) == value


@pytest.mark.parametrize(
    ("text", "character", "cause"),
    [
        ("linez >= 5", 1, 'did you mean "lines"?'),
        ("ｌｉｎｅｓ ＞ bosshp", 9, 'did you mean "boss_hp"?'),
        ("lines >=", 9, "a name or a number is missing at the end"),
        ("(lines", 7, 'a closing ")" is missing'),
        ("lines)", 6, "closes no bracket"),
        ("lines 5", 7, "an operator"),
        ("1 if lines", 11, '"else" is missing'),
        ("0x10", 1, "not a whole number"),
        ("1_000", 1, "not a whole number"),
        ("1e3", 1, "not a whole number"),
        ("lines > 1.5", 9, "not a whole number or a time"),
        ("min(score, 1,000)", 14, "not a whole number"),
        ("10²", 3, "no meaning"),
        ("1:75", 1, "not a time"),
        ("3000000000", 1, "over the limit"),
        ("2 ** 99999", 3, "no meaning"),
        ("1 # note", 3, "no meaning"),
        ("lines && 1", 7, 'use "and"'),
        ("lines.real", 6, "not a whole number"),
        ("[1]", 1, "no meaning"),
        ("open('x')", 1, "not a function"),
        ("__import__('os')", 12, "quotes hold one piece's letter"),
        ("True", 1, "use 1 for true"),
        ("min", 1, "is a function"),
        ("random(1, 2)", 1, "use it as random(n)"),
        ("piece", 1, "the piece is a letter"),
        ("piece < 'T'", 1, "the piece is a letter"),
        ("lines == 'T'", 10, "can only be compared with the piece"),
        ("piece == 'Q'", 10, 'there is no piece "Q"'),
        ("(" * 17 + "1" + ")" * 17, 18, "deeper than the limit of 16"),
        ("-" * 400 + "1", 18, "deeper than the limit of 16"),
        ("1" + " " * 500, 501, "limit of 500"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_expression_gets_its_place_and_cause(text, character, cause):
    with pytest.raises(ExpressionError) as error:
        check_expression(text, ["boss_hp"], "IJLOSTZ")
    assert (error.value.index + 1, cause in error.value.cause) == (character, True)


def test_a_counter_hides_a_value_that_came_after_the_first_ones():
    assert (value_of("tries"), value_of("tries", tries=7)) == (1, 7)


def test_replacing_a_name_leaves_the_rest_as_it_was_typed():
    assert with_names_replaced("ＨＰ+hp2 =  min(hp,1)", {"hp": "life"}) == "life+hp2 =  min(life,1)"
    assert placeholders_in("{ HP } of {max_hp}, {not one}") == ["hp", "max_hp"]
