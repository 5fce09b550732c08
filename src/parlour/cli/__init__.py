"""The command line, one module a command. Each import waits until a command needs it."""

import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from parlour.cli.shortcut import open_directly
from parlour.core.errors import ParlourError
from parlour.core.i18n import _

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command and returns its exit status. Whatever goes wrong is told in one line."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        status = _dispatch(list(sys.argv[1:] if arguments is None else arguments))
        if sys.stdout:
            sys.stdout.flush()
    except ParlourError as error:
        return _complain(str(error), BAD_INPUT)
    except KeyboardInterrupt:
        _leave_at_once(INTERRUPTED)
    except BrokenPipeError:
        _leave_at_once(0)
    except OSError as error:
        _leave_at_once(_complain(str(error), FAILED))
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        message = _("internal error: {error!r} (set PYTHONDEVMODE=1 to see where)")
        return _complain(message.format(error=error), FAILED)
    return status


def _dispatch(arguments: list[str]) -> int:
    if (status := open_directly(arguments)) is not None:
        return status
    from parlour.cli.commands import run

    return run(arguments)


def _complain(message: str, status: int) -> int:
    line = "".join(sign if sign.isprintable() else repr(sign)[1:-1] for sign in message)
    print(f"parlour: {line}", file=sys.stderr)
    return status


def _leave_at_once(status: int) -> NoReturn:
    """A normal exit would wait on Numba, and could crash a thread that is still compiling."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    os._exit(status)
