"""`parlour stats`"""

import codecs
import csv
import io
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, fields
from pathlib import Path
from typing import NamedTuple

from parlour.catalog import GAMES, Aim, AnyGame
from parlour.cli.printing import notify, print_formatted, print_json, print_line
from parlour.core.errors import ParlourError
from parlour.core.i18n import _
from parlour.core.notation import quoted
from parlour.core.rules import Options, settle_options
from parlour.play.clock import write_duration
from parlour.play.reading import read_option_pairs
from parlour.play.record import write_options
from parlour.store.datafile import DataFile
from parlour.store.disk import locate
from parlour.store.profile import Profile
from parlour.store.results import Kind
from parlour.store.selection import Selection
from parlour.store.statistics import Statistics

_COLUMNS = ("player", "game", "kind", *(field.name for field in fields(Statistics)))
_FORMULA_SIGNS = ("=", "+", "-", "@")
_KIND_WORDS = {Kind.UNAIDED: _("unaided"), Kind.ASSISTED: _("assisted"), Kind.DEMO: _("demo")}


class _Line(NamedTuple):
    player: str
    game: AnyGame
    kind: Kind
    record: Statistics

    def values(self) -> dict[str, object]:
        figures = {
            name: round(value, 2) if isinstance(value, float) else value
            for name, value in asdict(self.record).items()
        }
        return {"player": self.player, "game": self.game.id, "kind": self.kind.value, **figures}


def stats(
    player: str | None, options: Sequence[str], data: Path | None, *, as_csv: bool, as_json: bool
) -> None:
    if as_csv and as_json:
        raise ParlourError(_("choose one of --csv and --json"))
    among = Selection(_known_options(options))
    path = locate(data)
    lines: list[_Line] = []
    records: list[str] = []
    if path.exists():
        with closing(DataFile.open(path)) as file:
            if profile := _profile(file, player):
                lines = list(_lines(profile, among))
                records = [] if as_csv or as_json else list(_records(profile, among))
            for notice in file.notices:
                notify(notice)
    elif data or player:
        raise ParlourError(_("there is no data file at {path}").format(path=path))

    if as_csv:
        _print_csv(lines)
    elif as_json:
        for line in lines:
            print_json(**line.values())
    elif played := [line for line in lines if line.record.played]:
        _print_table(played, among.options, records)
    elif among.options:
        print_line(
            _("No games have been played with {options}.").format(
                options=write_options(among.options)
            )
        )
    else:
        print_line(_("No games have been played yet."))


def _known_options(texts: Sequence[str]) -> Options:
    given = read_option_pairs(" ".join(texts))
    owners = {option.key: game for game in GAMES for option in game.rules.options}
    for key, value in given.items():
        if key not in owners:
            cause = _("unknown option {key} (the games have: {keys})")
            raise ParlourError(cause.format(key=quoted(key), keys=", ".join(owners)))
        settle_options(owners[key].rules, {key: value})
    return given


def _profile(file: DataFile, name: str | None) -> Profile | None:
    players = file.players()
    if name is None:
        return file.look_at(players[0]) if players else None
    if player := file.find_player(name):
        return file.look_at(player)
    raise ParlourError(
        _("there is no player called {name} (players: {names})").format(
            name=quoted(name), names=", ".join(each.name for each in players) or _("none")
        )
    )


def _lines(profile: Profile, among: Selection) -> Iterator[_Line]:
    name = profile.player.name
    for game in GAMES:
        for kind in Kind:
            yield _Line(name, game, kind, profile.statistics(game, kind, among=among))


def _records(profile: Profile, among: Selection) -> Iterator[str]:
    """Yields a line for each record that the table has no column for."""
    for game in GAMES:
        for _measured in profile.measure_old_feats(game):
            pass
        feats, spread = profile.records(game, among=among)
        if game.aim is Aim.FEWEST_MOVES:
            feats = {_("Fewest moves"): profile.statistics(game, among=among).fewest_moves}
        figures = [f"{title.lower()} {best}" for title, best in feats.items() if best is not None]
        if spread:
            words = _("median score {median:g}, middle half {0} to {1}")
            figures.append(words.format(*map(spread.quantile, (0.25, 0.75)), median=spread.median))
        if figures:
            yield f"{game.name}: {', '.join(figures)}."


def _as_text(name: str) -> str:
    """An apostrophe stops a spreadsheet from taking a name for a formula, a number or a date."""
    numeric = name[:1].isdigit() and not any(sign.isalpha() and sign not in "eE" for sign in name)
    return "'" + name if numeric or name.startswith(_FORMULA_SIGNS) else name


def _print_csv(lines: list[_Line]) -> None:
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS, quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows(line.values() | {"player": _as_text(line.player)} for line in lines)
    # The CSV is UTF-8 on any terminal. Without the byte-order mark, Excel reads it as Latin-1.
    sys.stdout.buffer.write(codecs.BOM_UTF8 + text.getvalue().encode())


def _print_table(lines: list[_Line], options: Options, records: list[str]) -> None:
    from rich.table import Column, Table

    headings = (_("Played"), _("Won"), "%", _("Average"), _("Best"), _("Time"), _("Streak"))
    numbers = (Column(heading, justify="right", no_wrap=True) for heading in headings)
    table = Table(_("Game"), _("Kind"), *numbers, box=None, pad_edge=False, collapse_padding=True)
    for line in lines:
        record = line.record
        table.add_row(
            line.game.name,
            _KIND_WORDS[line.kind],
            str(record.played),
            "" if line.game.aim is Aim.HIGH_SCORE else str(record.won),
            "" if record.percentage is None else f"{record.percentage:.1f}",
            f"{record.average_score:.1f}",
            str(record.best_score),
            "" if record.best_time is None else write_duration(record.best_time),
            "" if record.streak is None else f"{record.streak}/{record.best_streak}",
        )
    title = _("Statistics for {name}, with {options}") if options else _("Statistics for {name}")
    note = _("Time is the quickest win. Streak is the present one, then the longest.")
    print_formatted(title.format(name=lines[0].player, options=write_options(options)), table, note)
    for record_line in records:
        print_line(record_line)
