"""The dark and the light theme: a few named colours, and the style sheet made from them."""

from dataclasses import asdict, dataclass
from pathlib import Path
from string import Template

from PySide6.QtCore import QDir
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

ART = Path(__file__).parents[1] / "art"
_TITLE_SCALE = 1.75


@dataclass(frozen=True)
class Theme:
    """The window's colours, named by their use."""

    window: str
    panel: str
    stripe: str
    raised: str
    hover: str
    field: str
    border: str
    text: str
    dim: str
    accent: str
    accent_text: str
    selection: str
    good: str
    warning: str
    error: str
    series: tuple[str, ...]


DARK = Theme(
    window="#14161d",
    panel="#1b1e27",
    stripe="#1f222c",
    raised="#282c39",
    hover="#343949",
    field="#12141a",
    border="#303544",
    text="#e4e7ef",
    dim="#99a1b4",
    accent="#3f6fe8",
    accent_text="#86a9ff",
    selection="#2a3c69",
    good="#52c98a",
    warning="#f0b849",
    error="#ff7b86",
    series=("#6ea0ff", "#f0b849", "#52c98a", "#ff7b9c", "#b995ff", "#48cfe0"),
)
LIGHT = Theme(
    window="#e9ebf1",
    panel="#ffffff",
    stripe="#f6f7fa",
    raised="#eef0f5",
    hover="#dde1ea",
    field="#ffffff",
    border="#cdd2de",
    text="#1c2130",
    dim="#5a6478",
    accent="#2f62e0",
    accent_text="#2353c8",
    selection="#d5e1ff",
    good="#117541",
    warning="#8c5a00",
    error="#c2283b",
    series=("#2f62e0", "#a36a00", "#15834b", "#d23b6b", "#7b4be0", "#0a7f90"),
)
THEMES = {"dark": DARK, "light": LIGHT}


def faded(colour: str | QColor, opacity: float) -> QColor:
    """Return a colour with an opacity from 0 to 1."""
    result = QColor(colour)
    result.setAlphaF(min(1.0, max(0.0, opacity)))
    return result


def apply_theme(application: QApplication, theme: Theme) -> None:
    """Style the whole application, unless it has this theme already."""
    if application.property("theme") == theme.window:
        return
    application.setProperty("theme", theme.window)
    QDir.setSearchPaths("art", [str(ART)])
    if not application.styleSheet():
        application.setStyle("Fusion")
    palette = QPalette(QColor(theme.raised), QColor(theme.window))
    role = QPalette.ColorRole
    for name, colour in {
        role.WindowText: theme.text,
        role.Text: theme.text,
        role.ButtonText: theme.text,
        role.HighlightedText: theme.text,
        role.Base: theme.panel,
        role.AlternateBase: theme.stripe,
        role.Highlight: theme.selection,
        role.PlaceholderText: theme.dim,
        role.Link: theme.accent_text,
    }.items():
        palette.setColor(name, QColor(colour))
    for name in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, name, faded(theme.dim, 0.7))
    application.setPalette(palette)
    sheet = Template((ART / "style.qss").read_text(encoding="utf-8"))
    title_size = round(application.font().pointSizeF() * _TITLE_SCALE)
    application.setStyleSheet(sheet.substitute(asdict(theme), title_size=title_size))
