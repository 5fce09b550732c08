"""argparse, held to the habits and the messages that scripts have come to rely on."""

import argparse
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, NoReturn

from parlour.core.errors import ParlourError
from parlour.core.i18n import _, capitalised

_END_OF_OPTIONS = "--"
_HELP_WIDTH = 80


class Option(NamedTuple):
    flag: str
    help: str
    metavar: str | None = None
    """Without one it is a switch."""
    read: Callable[[str], object] = str
    """Refuses a value by raising `ValueError` with the cause."""
    default: object = None
    repeats: bool = False


class Operand(NamedTuple):
    metavar: str
    help: str
    read: Callable[[str], object] = str
    repeats: bool = False


def split_options(words: Iterable[str], known: Iterable[Option]) -> tuple[list[str], list[str]]:
    """The options, each as `--flag=value`, and the other words, so that order does not matter."""
    taking_a_value = {option.flag for option in known if option.metavar}
    options, others, rest = [], [], iter(words)
    for word in rest:
        if word == _END_OF_OPTIONS:
            others += [each for each in rest if each != _END_OF_OPTIONS]
        elif word in taking_a_value and (value := next(rest, None)) is not None:
            options.append(f"{word}={value}")
        elif word.startswith("-") and word != "-":
            options.append(word)
        else:
            others.append(word)
    return options, others


def close_matches(word: str, choices: Iterable[str]) -> list[str]:
    from difflib import get_close_matches

    return get_close_matches(word, list(choices))


class Parser(argparse.ArgumentParser):
    """Values are named by their flag or metavar. A mistake raises `ParlourError`."""

    def __init__(
        self, prog: str, description: str, parameters: Sequence[Option | Operand], epilog: str = ""
    ) -> None:
        super().__init__(
            prog,
            description=description,
            epilog=epilog,
            formatter_class=_Formatter,
            allow_abbrev=False,
            exit_on_error=False,
        )
        self._options = {each.flag: each for each in parameters if isinstance(each, Option)}
        self._operands = [each for each in parameters if isinstance(each, Operand)]
        for operand in self._operands:
            self._add_operand(operand)
        for option in self._options.values():
            self._add_option(option)

    def parse(self, options: list[str], operands: list[str]) -> argparse.Namespace:
        for word in options:
            self._check(word)
        words = [*options, _END_OF_OPTIONS, *operands] if operands else options
        given, extra = self.parse_known_args(words)
        if missing := self._operands[len(operands) :]:
            self.error(_("Missing argument '{name}'.").format(name=missing[0].metavar))
        if extra := [word for word in extra if word in operands]:
            self.error(
                _("Got unexpected extra argument(s) ({words})").format(words=" ".join(extra))
            )
        return given

    def error(self, message: str) -> NoReturn:
        raise ParlourError(message)

    def _add_operand(self, operand: Operand) -> None:
        action = self.add_argument(
            operand.metavar.lower(), metavar=operand.metavar, help=operand.help, type=operand.read
        )
        action.nargs = "+" if operand.repeats else None
        action.required = False  # `parse` says so in our own words.

    def _add_option(self, option: Option) -> None:
        def read(text: str) -> object:
            try:
                return option.read(text)
            except ValueError as cause:
                message = _("Invalid value for '{flag}': {cause}")
                self.error(message.format(flag=option.flag, cause=cause))

        if option.metavar is None:
            self.add_argument(option.flag, help=option.help, action="store_true")
            return
        self.add_argument(
            option.flag,
            help=option.help,
            metavar=option.metavar,
            type=read,
            action="append" if option.repeats else "store",
            default=[] if option.repeats else option.default,
        )

    def _check(self, word: str) -> None:
        flag, equals, value = word.partition("=")
        if word in ("-h", "--help"):
            return
        if not flag.startswith("--"):
            self.error(_("No such option: {flag}").format(flag=flag[:2]))
        if (option := self._options.get(flag)) is None:
            close = ", ".join(sorted(close_matches(flag, [*self._options, "--help"])))
            self.error(
                _("No such option: {flag}").format(flag=flag)
                + (_(" (Possible options: {flags})").format(flags=close) if close else "")
            )
        if option.metavar and (not equals or value == _END_OF_OPTIONS):
            self.error(_("Option '{flag}' requires an argument.").format(flag=flag))
        if equals and not option.metavar:
            self.error(_("Option '{flag}' does not take a value.").format(flag=flag))


class _Formatter(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        # Given a width, argparse imports nothing more to ask the terminal for one.
        super().__init__(prog, width=_HELP_WIDTH)

    def format_help(self) -> str:
        text = super().format_help()
        return capitalised(text)
