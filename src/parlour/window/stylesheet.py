"""Dresses Qt's own widgets in a theme.

Widgets ask for a treatment by property: `primary`, `narrow` or `flat` on a button, `role` on a
label (title, heading, quiet, warning, figure) on a frame (card, bar) or on a tool button (small).
"""

import os
from dataclasses import asdict
from pathlib import Path
from string import Template

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from parlour.window import room, touch
from parlour.window.art.icons import application_icon
from parlour.window.theme import BLACK, Theme, black_or_white, mix

TEXT_PIXELS = 14
_HERE = Path(__file__).parent
_MARKS = _HERE / "art" / "marks"  # A style sheet takes ticks and arrows only from files.


def new_application(program: str) -> QApplication:
    """Makes the application, with Parlour's icon and the style that the sheet builds on."""
    # setStyle would hand back a QStyle, and wrapping that class takes a frame's time.
    app = QApplication([program, "-style", "Fusion"])
    if factors := room.scale_factors(app.screens()):
        # Qt tells of the screens only once it has started, and reads their scales only as it does.
        app.shutdown()
        os.environ["QT_SCREEN_SCALE_FACTORS"] = factors
        return new_application(program)
    app.setWindowIcon(application_icon())
    return app


def apply_theme(app: QApplication, theme: Theme) -> None:
    app.setFont(theme.font(TEXT_PIXELS))
    app.setPalette(_palette(theme))
    app.setStyleSheet(style_sheet(theme) + touch.style_sheet())


def style_sheet(theme: Theme) -> str:
    template = Template((_HERE / "stylesheet.qss").read_text(encoding="utf-8"))
    return template.substitute(asdict(theme) | _shades(theme) | _shapes(theme))


def _shades(theme: Theme) -> dict[str, str]:
    if theme.flat:
        grey = "#555555"
        return {
            "hover": grey,
            "pressed": grey,
            "chosen": grey,
            "track": grey,
            "progress": grey,
            "stripe": theme.surface,
            "accent_hover": theme.quiet_text,
            "edge": theme.line,
            "rule": theme.line,
            "disabled": grey if theme.retro else "#808080",
        }
    return {
        "hover": mix(theme.raised, theme.text, 0.08),
        "pressed": mix(theme.raised, theme.text, 0.15),
        "chosen": mix(theme.surface, theme.accent, 0.2),
        "track": theme.line,
        "progress": mix(theme.surface, theme.accent, 0.45),
        "stripe": mix(theme.surface, theme.text, 0.03),
        "accent_hover": mix(theme.accent, "#ffffff", 0.14),
        "edge": mix(theme.line, theme.text, 0.3),
        "rule": mix(theme.line, theme.window, 0.4),
        "disabled": mix(theme.quiet_text, theme.window, 0.45),
    }


def _shapes(theme: Theme) -> dict[str, str]:
    def radius(pixels: int) -> str:
        return "0" if theme.retro else f"{pixels}px"

    def tick(ground: str) -> str:
        return "tick-black" if black_or_white(ground) == BLACK else "tick-white"

    # Where the text's colour is too like the accent, the ring goes inside the button.
    inner_ring = theme.flat or not theme.dark
    return {
        "primary_ring": f"3px double {theme.on_accent}"
        if inner_ring
        else f"2px solid {theme.text}",
        "small_radius": radius(4),
        "radius": radius(7),
        "round": radius(9),
        "large_radius": radius(12),
        "marks": _MARKS.as_posix(),
        "accent_tick": tick(theme.accent),
        "menu_tick": tick(theme.raised),
        "title_families": ", ".join(f'"{name}"' for name in theme.title_font(1).families()),
        "title_weight": "600" if theme.flat else "400",
    }


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.raised), QColor(theme.window))
    inks = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.BrightText)
    roles = (
        (theme.text, inks),
        (theme.surface, (role.Base,)),
        (theme.raised, (role.AlternateBase, role.ToolTipBase)),
        (theme.line, (role.Mid, role.Dark)),
        (theme.quiet_text, (role.PlaceholderText,)),
        (theme.accent, (role.Highlight, role.Accent, role.Link, role.LinkVisited)),
        (theme.on_accent, (role.HighlightedText,)),
    )
    for colour, wearers in roles:
        for wearer in wearers:
            palette.setColor(wearer, QColor(colour))
    for ink in inks:
        palette.setColor(QPalette.ColorGroup.Disabled, ink, QColor(_shades(theme)["disabled"]))
    return palette
