"""What Qt needs from a Linux system. When a library is missing Qt aborts, and blames the wrong one.

`run.py` imports this before anything is installed, so it uses only the standard library.
"""

import ctypes
import os
import socket
import sys

# Each library, and the Debian or Ubuntu package that has it.
_ALWAYS = {
    "libglib-2.0.so.0": "libglib2.0-0",
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
}
_BY_PLATFORM = {
    "xcb": {
        "libX11-xcb.so.1": "libx11-xcb1",
        "libxcb-cursor.so.0": "libxcb-cursor0",
        "libxcb-icccm.so.4": "libxcb-icccm4",
        "libxcb-keysyms.so.1": "libxcb-keysyms1",
        "libxcb-randr.so.0": "libxcb-randr0",
        "libxcb-shape.so.0": "libxcb-shape0",
        "libxcb-sync.so.1": "libxcb-sync1",
        "libxcb-xfixes.so.0": "libxcb-xfixes0",
        "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    },
    "wayland": {"libwayland-cursor.so.0": "libwayland-cursor0"},
}


def qt_platform() -> str:
    """Return the plugin that Qt will end up with; "" if there is no display."""
    displays = {"wayland": "WAYLAND_DISPLAY", "xcb": "DISPLAY"}
    plugins = [plugin for plugin, variable in displays.items() if os.environ.get(variable)]
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        plugins = [plugin.split(":")[0] for plugin in chosen.split(";") if plugin]
    # A terminal that has outlived its desktop still names that desktop's display.
    if plugins[1:] and plugins[0] == "wayland" and not _compositor_answers():
        return plugins[1]
    return plugins[0] if plugins else ""


def missing_libraries(platform: str) -> dict[str, str]:
    """Return each library that a Qt plugin needs and cannot load, with its package."""
    if sys.platform != "linux":
        return {}
    needed = _ALWAYS | _BY_PLATFORM.get(platform, {})
    return {library: package for library, package in needed.items() if not _loads(library)}


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def obstacle(platform: str) -> str:
    """Return why Qt cannot start on this platform plugin; "" if it can."""
    if missing := missing_libraries(platform):
        return (
            f"Qt needs system libraries that are not installed: {', '.join(missing)}\n"
            f"On Debian or Ubuntu: sudo apt-get install {' '.join(missing.values())}"
        )
    if sys.platform == "linux" and not platform:
        return "There is no display: neither DISPLAY nor WAYLAND_DISPLAY is set."
    if sys.platform == "linux" and platform == "xcb" and not _x_server_answers():
        return f'The display "{os.environ.get("DISPLAY", "")}" cannot be opened.'
    if platform == "wayland" and not _compositor_answers():
        return f'The Wayland display "{_wayland_socket()}" cannot be opened.'
    return ""


def _wayland_socket() -> str:
    name = os.environ.get("WAYLAND_DISPLAY") or "wayland-0"
    return os.path.join(os.environ.get("XDG_RUNTIME_DIR", ""), name)


def _compositor_answers() -> bool:
    # With WAYLAND_SOCKET, the compositor has handed over a connection that is open already.
    if sys.platform != "linux" or "WAYLAND_SOCKET" in os.environ:
        return True
    try:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.connect(_wayland_socket())
    except OSError:
        return False
    return True


def _x_server_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: a server with no other client resets when this one leaves, and Qt would miss it.
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    return not xcb.xcb_connection_has_error(connection)
