"""Loads PySide, without the hook that it puts on every later import."""

import builtins


def load_bindings() -> None:
    """Call this before anything else imports PySide.

    The hook serves `from __feature__ import`, which Parlour does not use. It reads the source of
    every module that is imported, and keeps it in memory.
    """
    plain_import = builtins.__import__
    import PySide6.QtCore  # noqa: F401

    builtins.__import__ = plain_import
