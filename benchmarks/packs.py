"""Publishing and checking a pack, and the time and memory that it takes to refuse a hostile one."""

import importlib
import io
import multiprocessing
import struct
import tempfile
import zipfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from PIL import Image

import fd
from benchmarks.artwork import save_with_art
from benchmarks.timing import peak_megabytes, seconds
from fd.balance.rating import Rated
from fd.packs.checking import check_pack
from fd.workers import worker_pool

_MEGABYTE = bytes(2**20)


def _refuse(path: Path) -> tuple[float, float]:
    """Return the seconds that a refusal takes, and the megabytes that it adds."""
    importlib.import_module("fd.art.pictures")

    def attempt() -> None:
        try:
            check_pack(path)
        except ValueError:
            return
        raise SystemExit(f"{path.name} was not refused")

    before = peak_megabytes()
    return seconds(attempt), peak_megabytes() - before


def _with_file(pack: Path, name: str, blocks: list[bytes], out: Path) -> Path:
    with zipfile.ZipFile(pack) as old, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new:
        for other in set(old.namelist()) - {name}:
            new.writestr(other, old.read(other))
        with new.open(name, "w") as file:
            file.writelines(blocks)
    return out


def _hostile(pack: Path) -> Iterator[tuple[str, Path]]:
    out = pack.with_name("hostile.fdpack")
    yield "a file of 1.5 GB", _with_file(pack, "pack.json", [_MEGABYTE] * 1500, out)
    data = bytearray(out.read_bytes())
    struct.pack_into("<L", data, data.rindex(b"PK\x01\x02") + 24, 1000)
    out.write_bytes(data)
    yield "the same, claiming 1 KB", out
    entry = b"PK\x01\x02" + bytes(42)
    end = struct.pack("<4s4H2LH", b"PK\x05\x06", 0, 0, 1, 1, len(entry) * 2_000_000, 0, 0)
    out.write_bytes(entry * 2_000_000 + end)
    yield "two million files", out
    picture = io.BytesIO()
    Image.new("1", (13_000, 13_000)).save(picture, "PNG")
    yield "a picture of 169 million pixels", _with_file(pack, "0.jpg", [picture.getvalue()], out)


def run() -> None:
    with tempfile.TemporaryDirectory() as name, worker_pool(2) as pool:
        folder, road = Path(name), fd.load_course("summit-road")
        pack = folder / "a.fdpack"
        cache: dict[str, Rated] = {}
        fd.rate(road, executor=pool, cache=cache)
        made = seconds(lambda: fd.publish("summit-road", pack, executor=pool, cache=cache))
        print(f"Summit Road, once rated: published in {made:.1f} s, {pack.stat().st_size:,} bytes")
        print(f"checked in {seconds(check_pack, pack):.2f} s")
        short = road.replace(levels=road.levels[:1])
        fd.publish(save_with_art(short, folder), pack, executor=pool)
        for what, path in _hostile(pack):
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
                spent, megabytes = fresh.submit(_refuse, path).result()
            print(f"refusing {what}: {spent * 1000:.0f} ms, {megabytes:.0f} MB")
