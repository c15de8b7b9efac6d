"""A course with pictures of its own, made on the spot."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

import fd
from schemas.gimmicks.sight import OwnPicture

LAYERS = (
    OwnPicture(file="clouds.png", motion="scroll"),
    OwnPicture(file="leaf.png", motion="scatter"),
)


def save_with_art(course: fd.Course, folder: Path) -> Path:
    """Save a course whose every level has another 1920x1080 photograph, and two picture layers."""
    noise = np.random.default_rng(0)
    levels = []
    for number, level in enumerate(course.levels):
        grain = Image.fromarray(noise.integers(0, 256, (270, 480, 3), np.uint8))
        grain.resize((1920, 1080), Image.Resampling.BICUBIC).save(folder / f"{number}.jpg")
        levels.append(level.replace(background=f"{number}.jpg", music="drive", gimmicks=LAYERS))
    mist = Image.fromarray(noise.integers(0, 256, (16, 8), np.uint8))
    clouds = Image.new("RGBA", (1000, 2000), "white")
    clouds.putalpha(mist.resize(clouds.size, Image.Resampling.BICUBIC))
    clouds.save(folder / "clouds.png")
    leaf = Image.new("RGBA", (512, 512))
    ImageDraw.Draw(leaf).ellipse((20, 120, 492, 392), "orange")
    leaf.filter(ImageFilter.GaussianBlur(4)).save(folder / "leaf.png")
    fd.save_course(course.replace(levels=levels), folder / "art.course.toml")
    return folder / "art.course.toml"
