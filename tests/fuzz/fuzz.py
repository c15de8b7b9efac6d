"""Fuzz one reader with atheris. Make every find a case in tests/schemas/files/test_any_text.py.

pip install atheris
PYTHONPATH=.:tests/support python tests/fuzz/fuzz.py course -max_total_time=180
"""

import sys
import tempfile
from functools import partial
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["schemas", "fd.fumen", "fd.courses"]):
    import readers

if __name__ == "__main__":
    name, *options = sys.argv[1:]
    with tempfile.TemporaryDirectory() as corpus:
        for number, sample in enumerate(readers.samples(name)):
            Path(corpus, str(number)).write_bytes(sample)
        atheris.Setup([sys.argv[0], corpus, "-timeout=5", *options], partial(readers.read, name))
        atheris.Fuzz()
