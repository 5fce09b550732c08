"""`parlour convert`"""

from pathlib import Path
from typing import Annotated

import typer

from parlour.core.i18n import _
from parlour.play.files import load, save


def convert(
    source: Annotated[
        Path, typer.Argument(metavar="IN", readable=False, help=_("A record or a .SAV file."))
    ],
    target: Annotated[
        Path, typer.Argument(metavar="OUT", readable=False, help=_("A .SAV file, or a record."))
    ],
) -> None:
    """Turn a record into a 1991 .SAV file or back, by OUT's extension."""
    save(load(source), target)
