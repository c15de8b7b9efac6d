"""Pictures and music, made on the spot."""

import contextlib
import struct
import wave
import zlib

import numpy as np
import pytest
from PIL import Image

from games import course_text


def saved(image, path, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(path, **options)
    return path


def plain(path, colour="red", size=(40, 80)):
    return saved(Image.new("RGB", size, colour), path)


def lower_half(path, colour="red"):
    """A picture of the field's shape, which is clear above and opaque below."""
    image = Image.new("RGBA", (40, 80))
    image.paste(colour, (0, 40, 40, 80))
    return saved(image, path)


def stripes(path, period, across=False):
    """White and black bars, `period` cells from one to the next on a field-sized picture."""
    bars = (np.arange(400) / 20 / period % 1 < 0.5).astype(np.uint8) * 255
    pixels = np.tile(bars[:200], (400, 1)) if across else np.tile(bars[:, None], (1, 200))
    return saved(Image.fromarray(pixels), path)


def animation(path, colours, milliseconds, size=(20, 40)):
    first, *rest = [Image.new("RGBA", size, colour) for colour in colours]
    options = {"save_all": True, "append_images": rest, "duration": milliseconds, "loop": 0}
    return saved(first, path, **options, lossless=True)


def png_that_claims(width, height):
    """The start of a PNG of any size, in a hundred bytes."""

    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(99)))


def tone(path, hertz=440, seconds=0.5, rate=8000):
    path.parent.mkdir(parents=True, exist_ok=True)
    samples = 9000 * np.sin(2 * np.pi * hertz * np.arange(int(seconds * rate)) / rate)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(samples.astype("<i2").tobytes())
    return path


def pitch_of(samples, rate):
    return np.abs(np.fft.rfft(samples)).argmax() * rate / len(samples)


def layer(file, **keys):
    pairs = "".join(f", {key} = {value!r}" for key, value in keys.items())
    return f'{{ kind = "picture", file = "{file}"{pairs} }}'


def course_file(folder, *levels, name="a.course.toml", **parts):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(course_text(*levels, **parts), encoding="utf-8")
    return folder / name


def link(path, target):
    """Make a symbolic link, or skip the test: Windows lets only some users make them."""
    with contextlib.suppress(OSError):
        path.symlink_to(target)
    if not path.is_symlink():
        pytest.skip("links cannot be made here")
