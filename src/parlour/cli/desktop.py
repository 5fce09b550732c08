"""`parlour desktop`: Parlour's entry in a Linux desktop's menu."""

import re
import sys
from importlib.resources import files

import platformdirs

from parlour.core.errors import ParlourError
from parlour.core.i18n import _
from parlour.play.files import write_bytes

_ENTRY = """\
[Desktop Entry]
Type=Application
Name=Parlour
GenericName=Solo games
Comment=Twelve solo games, with a coach for every one
Exec={python} -m parlour
Icon=parlour
Terminal=false
Categories=Game;CardGame;LogicGame;
Keywords=patience;solitaire;klondike;poker;puzzle;
StartupWMClass=Parlour
"""


def desktop(*, remove: bool) -> None:
    if sys.platform in ("win32", "darwin"):
        raise ParlourError(_("desktop entries are for Linux"))
    shared = platformdirs.user_data_path()
    contents = {
        shared / "applications/parlour.desktop": _ENTRY.format(
            python=_quoted(sys.executable)
        ).encode(),
        shared / "icons/hicolor/scalable/apps/parlour.svg": (
            files("parlour") / "window/art/parlour.svg"
        ).read_bytes(),
    }
    for path, data in contents.items():
        if remove:
            path.unlink(missing_ok=True)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_bytes(path, data)
        print((_("Removed {path}") if remove else _("Wrote {path}")).format(path=path))


def _quoted(argument: str) -> str:
    """An Exec line is unescaped twice: once as a string, and once as a command."""
    as_command = re.sub(r'(["`$\\])', r"\\\1", argument)
    return '"' + as_command.replace("\\", "\\\\").replace("%", "%%") + '"'
