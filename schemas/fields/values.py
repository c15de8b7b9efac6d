"""The kinds of value that a field can hold.

Each kind reads every accepted spelling, says what it allows, and knows its JSON Schema. Error
messages, the editor's forms and the manual all come from these.
"""

import re
from abc import ABC, abstractmethod
from datetime import UTC, datetime
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, get_args

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import CoreSchema, core_schema

from schemas import limits
from schemas.fields.spelling import as_choice, as_number, either, nearest, plain, shown
from schemas.fields.spelling_patterns import CLOCK, NUMBER, RATIO, any_word, text_like


class ValueKind(ABC):
    """A kind of value: how it is read, written and described.

    An instance is attached to a model's field as `Annotated` metadata.
    """

    unit = ""

    @property
    @abstractmethod
    def allowed(self) -> str:
        """The range, in words that can follow "use"."""

    @abstractmethod
    def read(self, raw: object) -> Any:
        """The value, or a ValueError that says what is wrong and what is allowed."""

    @abstractmethod
    def json_schema(self) -> dict[str, Any]:
        """Return the JSON Schema of the value's usual spelling."""

    def other_spellings(self) -> list[dict[str, Any]]:
        """The schemas of what `read` takes besides, for files that people write."""
        return []

    def write(self, value: Any) -> Any:
        """The value as JSON and TOML hold it."""
        return value

    def refuse(self, raw: object, fault: str = "is not allowed") -> ValueError:
        """Return the error to raise for a bad value: the value, its fault, and what to use."""
        return ValueError(f"{shown(raw)} {fault}; use {self.allowed}")

    def __get_pydantic_core_schema__(self, source: Any, _: GetCoreSchemaHandler) -> CoreSchema:
        schema = core_schema.no_info_plain_validator_function(
            self.read, serialization=core_schema.plain_serializer_function_ser_schema(self.write)
        )
        return core_schema.nullable_schema(schema) if type(None) in get_args(source) else schema

    def __get_pydantic_json_schema__(
        self, _: CoreSchema, handler: GetJsonSchemaHandler
    ) -> dict[str, Any]:
        schema = self.json_schema()
        if handler.mode == "validation" and (others := self.other_spellings()):
            schema = {"anyOf": [*schema.get("anyOf", [schema]), *others]}
        return schema | ({"x-unit": self.unit} if self.unit else {})


class Whole(ValueKind):
    """A whole number from `low` to `high`, which may be typed with its unit."""

    def __init__(self, low: int, high: int, unit: str = "") -> None:
        self.low = low
        self.high = high
        self.unit = unit

    @property
    def allowed(self) -> str:
        if self.low == self.high:
            return str(self.low)
        return f"{self.low:,} to {self.high:,} {self.unit}".strip()

    def read(self, raw: object) -> int:
        value = raw if type(raw) is int else self._read_spelled(raw)
        if not self.low <= value <= self.high:
            raise self.refuse(raw, "is out of range")
        return value

    def _read_spelled(self, raw: object) -> int:
        if isinstance(raw, str | Decimal) and re.fullmatch(r"[1-9]\d{0,2}\.000", plain(str(raw))):
            raise self.refuse(raw, "is ambiguous: the dot could mark decimals or thousands")
        if isinstance(raw, str) and self.unit:
            unit = "%" if self.unit == "%" else f"{self.unit.removesuffix('s')}s?"
            number = as_number(re.sub(f"{unit}$", "", plain(raw).lower()), grouped=True)
        else:
            number = as_number(raw, grouped=True)
        if number is None or number.denominator != 1:
            raise self.refuse(raw, "is not a whole number")
        return number.numerator

    def json_schema(self) -> dict[str, Any]:
        return {"type": "integer", "minimum": self.low, "maximum": self.high}

    def other_spellings(self) -> list[dict[str, Any]]:
        units = dict.fromkeys([self.unit, self.unit.removesuffix("s")])
        return [text_like(rf"{NUMBER}\s*{any_word(units)}?" if self.unit else NUMBER)]


class Frames(Whole):
    """A duration in frames, which may be typed as a time such as "0.5s" or "1:30"."""

    _UNITS = (
        "ms",
        "s",
        "sec",
        "secs",
        "second",
        "seconds",
        "min",
        "mins",
        "minute",
        "minutes",
        "f",
    )
    _TIME = re.compile(f"([^a-z]+?) ?({'|'.join(_UNITS)})")
    _CLOCK = re.compile(
        r"(?:([0-9]{1,2}):(?=[0-5][0-9]:))?([0-9]{1,4}):([0-5][0-9](?:[.,][0-9]{1,3})?)"
    )

    def __init__(self, low: int, high: int = limits.DELAY) -> None:
        super().__init__(low, high, "frames")

    @property
    def allowed(self) -> str:
        return f'{super().allowed}, or a time such as "0.5s" or "500ms"'

    def is_time(self, typed: str) -> bool:
        """Whether a text gives a time, and not a number of frames."""
        text = plain(typed).lower()
        time = self._TIME.fullmatch(text)
        return bool(self._CLOCK.fullmatch(text) or (time and time[2] != "f"))

    def _read_spelled(self, raw: object) -> int:
        text = plain(raw).lower() if isinstance(raw, str) else ""
        if clock := self._CLOCK.fullmatch(text):
            minutes = 60 * int(clock[1] or 0) + int(clock[2])
            seconds = 60 * minutes + Fraction(clock[3].replace(",", "."))
        elif time := self._TIME.fullmatch(text):
            if time[2] == "f":
                return super()._read_spelled(time[1])
            if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", time[1]):
                raise self.refuse(raw, "is ambiguous: the comma could mark decimals or thousands")
            number = as_number(time[1])
            if number is None or number < 0:
                raise self.refuse(raw, "is not a time")
            if time[2] == "ms":
                seconds = number / 1000
            elif time[2].startswith("min"):
                seconds = number * 60
            else:
                seconds = number
        else:
            return super()._read_spelled(raw)
        return int(seconds * limits.FRAMES_A_SECOND + Fraction(1, 2))

    def json_schema(self) -> dict[str, Any]:
        time = {"type": "string", "pattern": r"^([0-9.]+ ?(ms|s|min)|[0-9]+:[0-9.]+)$"}
        return {"anyOf": [super().json_schema(), time]}

    def other_spellings(self) -> list[dict[str, Any]]:
        units = any_word([*self._UNITS, "frame", "frames"])
        return [text_like(rf"{NUMBER}\s*{units}?|{CLOCK}")]


@lru_cache(maxsize=256)
def _rows_and_frames(gravity: str) -> tuple[Fraction | None, Fraction | None]:
    above, slash, below = plain(gravity).lower().removesuffix("g").partition("/")
    return as_number(above), as_number(below, grouped=True) if slash else Fraction(1)


class Gravity(ValueKind):
    """Rows a frame, as an exact fraction."""

    unit = "G"
    MOST = 20

    @property
    def allowed(self) -> str:
        return '0 to 20 rows a frame, such as "1/60", 0.5 or "20G"'

    def read(self, raw: object) -> Fraction:
        rows, frames = _rows_and_frames(raw) if isinstance(raw, str) else (as_number(raw), 1)
        if rows is None or frames is None:
            raise self.refuse(raw, "is not a gravity")
        if frames == 0:
            raise self.refuse(raw, "divides by zero")
        value = rows / frames
        if not 0 <= value <= self.MOST:
            raise self.refuse(raw, "is out of range")
        if isinstance(raw, float) and value * limits.COUNT >= 1:
            # A float such as 1 / 60 is only near the fraction meant. TOML gives exact Decimals.
            value = value.limit_denominator(limits.COUNT)
        if value.denominator > limits.COUNT:
            raise ValueError(
                f"{shown(raw)} is too fine: a gravity's denominator is at most {limits.COUNT:,};"
                ' use fewer decimals, or a fraction such as "1/3"'
            )
        return value

    def write(self, value: Fraction) -> str:
        return str(value)

    def json_schema(self) -> dict[str, Any]:
        return {
            "anyOf": [
                {"type": "number", "minimum": 0, "maximum": self.MOST},
                {"type": "string", "pattern": r"^[0-9.]+(/[0-9]+)? ?G?$"},
            ]
        }

    def other_spellings(self) -> list[dict[str, Any]]:
        return [text_like(rf"{RATIO}\s*{any_word(['g'])}?")]


class Flag(ValueKind):
    """True or false, which may be typed as yes, no, on or off."""

    _WORDS = ("true", "yes", "on", "false", "no", "off")

    @property
    def allowed(self) -> str:
        return "true or false"

    def read(self, raw: object) -> bool:
        if isinstance(raw, bool):
            return raw
        word = plain(raw).lower() if isinstance(raw, str) else ""
        if word not in self._WORDS:
            raise self.refuse(raw)
        return word in ("true", "yes", "on")

    def json_schema(self) -> dict[str, Any]:
        return {"type": "boolean"}

    def other_spellings(self) -> list[dict[str, Any]]:
        return [text_like(any_word(self._WORDS))]


class Choice(ValueKind):
    """One of the words of the field's `Literal` type, or else of those given."""

    def __init__(self, *options: str) -> None:
        self.options = options

    def __get_pydantic_core_schema__(
        self, source: Any, handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        self.options = get_args(source) or self.options
        return super().__get_pydantic_core_schema__(source, handler)

    @property
    def allowed(self) -> str:
        return either(f'"{option}"' for option in self.options)

    def read(self, raw: object) -> str:
        word = as_choice(raw) if isinstance(raw, str) else ""
        if word in self.options:
            return word
        guess = nearest(word, self.options)
        raise self.refuse(
            raw, f'is not known (did you mean "{guess}"?)' if guess else "is not known"
        )

    def json_schema(self) -> dict[str, Any]:
        return {"type": "string", "enum": list(self.options)}

    def other_spellings(self) -> list[dict[str, Any]]:
        return [text_like(any_word(self.options))]


class Text(ValueKind):
    """A user's own text: a short one such as a title, or a long one with `paragraphs`."""

    def __init__(self, *, paragraphs: bool = False, most: int = limits.COURSE_BYTES) -> None:
        self.paragraphs = paragraphs
        self.most = most if paragraphs else limits.LINE_OF_TEXT

    @property
    def allowed(self) -> str:
        return (
            "text"
            if self.most >= limits.COURSE_BYTES
            else f"text of up to {self.most:,} characters"
        )

    def read(self, raw: object) -> str:
        if type(raw) in (int, Decimal) and shown(raw) == str(raw):
            return str(raw)
        if not isinstance(raw, str):
            raise self.refuse(raw, "is not text in quotes")
        if len(raw) > self.most:
            raise self.refuse(raw, "is too long")
        if not raw.isascii() and re.search("[\ud800-\udfff]", raw):
            raise self.refuse(raw, "holds half of a character")
        return raw

    def json_schema(self) -> dict[str, Any]:
        return {"type": "string", "maxLength": self.most}

    def other_spellings(self) -> list[dict[str, Any]]:
        return [{"type": "number"}]


class Moment(ValueKind):
    """A date and time. One with no time zone is taken as UTC."""

    @property
    def allowed(self) -> str:
        return 'a date and time such as "2026-01-31T18:30:00+00:00"'

    def read(self, raw: object) -> datetime:
        try:
            moment = raw if isinstance(raw, datetime) else datetime.fromisoformat(str(raw))
        except ValueError:
            raise self.refuse(raw, "is not a date") from None
        return moment if moment.tzinfo else moment.replace(tzinfo=UTC)

    def write(self, value: datetime) -> str:
        return value.isoformat()

    def json_schema(self) -> dict[str, Any]:
        return {"type": "string", "format": "date-time"}
