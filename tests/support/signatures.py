"""The parameters of public functions and classes, whether they are compiled or not."""

import inspect
import runpy

from games import ROOT


def signature_of(function):
    """Return a signature without `self`. A compiled function that has none gets its source's."""
    try:
        signature = inspect.signature(function)
    except ValueError:
        source = ROOT / (function.__module__.replace(".", "/") + ".py")
        signature = inspect.signature(runpy.run_path(str(source))[function.__name__])
    return inspect.Signature([p for p in signature.parameters.values() if p.name != "self"])
