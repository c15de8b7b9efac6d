"""A pack is only data: what is refused, what is distrusted, and what is forgiven."""

import json
import stat
import struct
import zipfile

import pytest

import fd
from artwork import layer, lower_half, png_that_claims
from commands import tool
from fd.courses.identity import version_order
from fd.packs.checking import check_pack
from fd.packs.installing import install
from fd.user.folders import Folders
from games import frames
from packing import PUZZLE, members, pack, rezip, with_manifest
from schemas import limits
from schemas.files.replay_file import format_replay


@pytest.fixture
def good(tmp_path):
    lower_half(tmp_path / "a.png")
    return pack(tmp_path, f"gimmicks = [{layer('a.png')}]\n{PUZZLE}", PUZZLE)


def refusal(path):
    with pytest.raises(fd.FileError, match=path.name) as raised:
        check_pack(path)
    assert tool("check", path).exit_code == 1
    return str(raised.value)


def link(name):
    member = zipfile.ZipInfo(name)
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("../evil.png", '".."'),
        ("art\\..\\..\\evil.png", '".."'),
        ("/tmp/evil.png", "absolute path"),
        ("C:/evil.png", "absolute path"),
        ("A.PNG", "twice"),
        (link("b.png"), "is a link"),
    ],
)
def test_a_file_that_could_lead_elsewhere_is_refused(good, name, cause):
    assert cause in refusal(rezip(good, members(good) | {name: b"x"}))


def test_what_is_no_pack_is_refused_in_words(good, tmp_path):
    files, whole = members(good), good.read_bytes()
    for data in (b"", whole[: len(whole) // 2], b"format = 1"):
        good.write_bytes(data)
        assert "not a pack, or it is damaged" in refusal(good)
    assert "no pack.json" in refusal(rezip(good, {"a.txt": b""}))
    assert "deflate" in refusal(rezip(good, files, compression=zipfile.ZIP_BZIP2))
    assert "main.course.toml: there is no" in refusal(
        rezip(good, {"pack.json": files["pack.json"]})
    )
    assert "format 9" in refusal(with_manifest(rezip(good, files), lambda m: m.update(format=9)))
    assert "lists 1 level" in refusal(
        with_manifest(rezip(good, files), lambda m: m["levels"].pop())
    )


def test_each_limit_refuses(good, monkeypatch):
    files = members(good)
    huge = rezip(good, files | {"a.png": png_that_claims(30_000, 30_000)})
    assert "million pixels" in refusal(huge)
    assert "limit of 2 MB" in refusal(rezip(good, files | {"main.course.toml": b"#" * 3_000_000}))
    assert "5,000 files" in refusal(rezip(good, files | {f"{n}": b"" for n in range(5000)}))
    rezip(good, files)
    causes = {
        "ARCHIVE_BYTES": "larger than the limit",
        "UNPACKED_BYTES": "unpacks to more",
        "PROOF_BYTES": "for a proof",
        "PROOF_FRAMES": "240 hours",
    }
    for limit, cause in causes.items():
        with monkeypatch.context() as patch:
            patch.setattr(limits, limit, 3)
            assert cause in refusal(good)


def test_a_long_list_of_files_is_refused_before_it_is_read(good, monkeypatch):
    listing = b"PK\x01\x02" + bytes(42)
    end = struct.pack("<4s4H2LH", b"PK\x05\x06", 0, 0, 1, 1, len(listing) * 100_000, 0, 0)
    good.write_bytes(listing * 100_000 + end)
    monkeypatch.setattr(zipfile, "ZipInfo", None)
    assert "5,000 files" in refusal(good)


def test_a_file_that_lies_about_its_size_is_not_unpacked_past_it(good, monkeypatch):
    data = bytearray(rezip(good, members(good) | {"pack.json": b" " * 9_000_000}).read_bytes())
    struct.pack_into("<L", data, data.index(b"PK\x01\x02") + 24, 100)
    good.write_bytes(data)
    asked, read = [], zipfile.ZipExtFile.read
    monkeypatch.setattr(zipfile.ZipExtFile, "read", lambda f, n=-1: asked.append(n) or read(f, n))
    assert "damaged" in refusal(good)
    assert set(asked) == {101}


def _of_an_easier_course(files, course):
    easier = course.replace(levels=[{"goal": {"pieces": 1}}] * 2)
    return format_replay(fd.run(easier, frames("H .9"))), "another version"


def _lost(files, course):
    return format_replay(fd.run(course, frames("L H .9"))), "does not clear"


def _of_the_other_level(files, course):
    return files["proofs/level-2.fdreplay"], "does not clear"


def _with_other_buttons(files, course):
    proof = json.loads(files["proofs/level-1.fdreplay"])
    return json.dumps(proof | {"seed": 5, "checksums": [1, 2]}), "does not verify"


def _by_another_player(files, course):
    proof = json.loads(files["proofs/level-1.fdreplay"])
    return json.dumps(proof | {"origin": "bot"}), "not a game by the player"


def _no_replay(files, course):
    return b"\x00\x01", "level-1.fdreplay"


@pytest.mark.parametrize(
    "forge",
    [
        _of_an_easier_course,
        _lost,
        _of_the_other_level,
        _with_other_buttons,
        _by_another_player,
        _no_replay,
    ],
)
def test_a_false_proof_is_found_and_never_installed(good, home, forge):
    text, cause = forge(files := members(good), fd.load_course(good))
    rezip(good, files | {"proofs/level-1.fdreplay": text})
    (error,) = fd.check_course(good)
    assert (error.severity, error.path, cause in error.cause) == ("error", ("levels", 0), True)
    installed = install(check_pack(good), Folders(home))
    (warning,) = fd.check_course(installed.path)
    assert warning.message == "level 1: it is unproved: its proof was false"
    assert members(installed.path)["a.png"] == files["a.png"]


def test_a_damaged_picture_is_a_warning_and_keeps_its_shape(good):
    before = fd.load_course(good)
    checked = check_pack(rezip(good, members(good) | {"a.png": b"oops"}))
    assert (checked.course, checked.false_proofs) == (before, {})
    assert ["stand-in" in each.cause for each in checked.warnings] == [True]


def test_a_pack_that_was_unzipped_and_zipped_again_is_the_same(good):
    before = fd.load_course(good)
    files = {f"night/{name}": data for name, data in members(good).items()}
    files["night/main.course.toml"] = b"\xef\xbb\xbf" + files["night/main.course.toml"].replace(
        b"\n", b"\r\n"
    )
    rezip(good, {"night/": b"", "__MACOSX/night/._pack.json": b"\0"} | files)
    assert (fd.check_course(good), fd.load_course(good)) == ([], before)


def test_an_id_cannot_choose_where_the_pack_is_kept(good, home):
    files = members(good)
    text = files["main.course.toml"].replace(b'"night"', b'"../../settings"')
    installed = install(check_pack(rezip(good, files | {"main.course.toml": text})), Folders(home))
    assert list(home.rglob("*.*")) == [installed.path] == list((home / "packs").iterdir())


def test_versions_go_by_their_numbers():
    versions = ["beta", "0.9", "1", "1.0.1", "v1.9", "1.10", "2"]
    assert sorted({*versions}, key=version_order) == versions
    assert version_order("1.0") == version_order("1")
