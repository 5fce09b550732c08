"""The twelve games."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from parlour.core.errors import NotationError
from parlour.core.i18n import _
from parlour.core.notation import quoted, tidy
from parlour.core.rules import GameRules, MoveT, Options, StateT
from parlour.core.settings import Choice, Preferences
from parlour.core.table import Table
from parlour.games import doublelink, glass, patience, pleasures, poker
from parlour.search.coach import Adviser, Solver

if TYPE_CHECKING:
    from parlour.core.editor import Editor
    from parlour.core.feats import Feat
    from parlour.core.teaching import Teaching
    from parlour.goals.finding import Puzzling
    from parlour.valuation.base import Valuation


class Aim(Enum):
    WIN = auto()
    FEWEST_MOVES = auto()
    HIGH_SCORE = auto()


class FirstChoice(NamedTuple):
    """A newcomer is offered this choice of the game's first option."""

    values: tuple[str, ...]
    """The easiest comes first."""
    words: str


def _load_win_chance() -> Valuation:
    from parlour.valuation.chance import WinChance

    return WinChance()


def _load_shared_goals() -> Puzzling[Any, Any]:
    from parlour.goals.finding import Puzzling

    return Puzzling()


@dataclass(frozen=True, eq=False)
class Game(Generic[StateT, MoveT]):
    id: str
    name: str
    blurb: str
    family: str
    """The family is the name of the game's package under `games`."""
    load_rules: Callable[[], GameRules[StateT, MoveT]]
    table: Callable[[], Table[StateT, MoveT]]
    load_editor: Callable[[], Editor[StateT]]
    teaching: Callable[[], Teaching[StateT, MoveT]]
    adviser: Callable[[], Adviser[StateT, MoveT]]
    """Loading the adviser or the solver imports Numba, so the window leaves both to the worker."""
    solver: Callable[[], Solver[StateT, MoveT]] | None = None
    aim: Aim = Aim.WIN
    load_valuation: Callable[[], Valuation] = _load_win_chance
    load_puzzling: Callable[[], Puzzling[StateT, MoveT]] = _load_shared_goals
    work_unit: int = 1_000_000
    """One unit of work is this many positions. The solver visits them in about a second."""
    aliases: tuple[str, ...] = ()
    undo_is_play: bool = False
    """Backing up and rewinding are part of the game: always allowed, and no assistance."""
    shares_wins: bool = False
    """Nothing is hidden, and the adviser is a `WinKeeper`, which follows the solver's wins too."""
    is_real_time: bool = False
    has_choices: bool = True
    name_options: Callable[[Options], str] = lambda options: ""
    """Names a set of options in a few words, for the statistics that are kept under them."""
    first_choice: FirstChoice | None = None
    moves_to_beat: int | None = None
    """The game's manual gives this as the fewest moves known."""
    feats: Callable[[], tuple[Feat[StateT, MoveT], ...]] = tuple
    """The game's statistics lead with its records of these."""

    @cached_property
    def rules(self) -> GameRules[StateT, MoveT]:
        return self.load_rules()

    @cached_property
    def editor(self) -> Editor[StateT]:
        return self.load_editor()

    @cached_property
    def valuation(self) -> Valuation:
        return self.load_valuation()

    @cached_property
    def puzzling(self) -> Puzzling[StateT, MoveT]:
        return self.load_puzzling()

    @property
    def solvable(self) -> bool:
        return self.solver is not None

    @property
    def option_settings(self) -> tuple[Choice, ...]:
        """Returns the options of the rules, as settings that a player keeps for new deals."""
        return tuple(replace(each, key=f"{self.id}.{each.key}") for each in self.rules.options)

    def preferred_options(self, preferences: Preferences) -> dict[str, str]:
        pairs = zip(self.rules.options, self.option_settings, strict=True)
        return {option.key: preferences[setting] for option, setting in pairs}


AnyGame = Game[Any, Any]


def _addition(id: str, total: int, blurb: str, *, has_choices: bool = True) -> AnyGame:
    return Game(
        id,
        _("{total}’s").format(total=total),
        blurb,
        "pleasures",
        partial(pleasures.load_rules, total),
        partial(pleasures.load_table, total),
        partial(pleasures.load_editor, total),
        partial(pleasures.load_teaching, total),
        partial(pleasures.load_adviser, total),
        partial(pleasures.load_solver, total),
        load_puzzling=partial(pleasures.load_puzzling, total),
        aliases=(f"{total}s",),
        has_choices=has_choices,
    )


PATIENCE = Game(
    "patience",
    _("Patience"),
    _("The classic Klondike"),
    "patience",
    patience.load_rules,
    patience.load_table,
    patience.load_editor,
    patience.load_teaching,
    patience.load_adviser,
    patience.load_solver,
    load_puzzling=patience.load_puzzling,
    work_unit=4_000_000,
    aliases=("klondike",),
    name_options=patience.name_options,
    first_choice=FirstChoice(("1", "3"), _("Drawing one card at a time is easier than three.")),
)
POKER = Game(
    "poker",
    _("Poker Solitaire"),
    _("Ten hands from 25 cards"),
    "poker",
    poker.load_rules,
    poker.load_table,
    poker.load_editor,
    poker.load_teaching,
    poker.load_adviser,
    aim=Aim.HIGH_SCORE,
    load_valuation=poker.load_valuation,
    load_puzzling=poker.load_puzzling,
)
GLASS = Game(
    "glass",
    _("Stained Glass"),
    _("Jump and mix to one pane"),
    "glass",
    glass.load_rules,
    glass.load_table,
    glass.load_editor,
    glass.load_teaching,
    glass.load_adviser,
    glass.load_solver,
    aim=Aim.FEWEST_MOVES,
    load_valuation=glass.load_valuation,
    load_puzzling=glass.load_puzzling,
    work_unit=150_000,
    undo_is_play=True,
    shares_wins=True,
    moves_to_beat=67,
)
DOUBLELINK = Game(
    "doublelink",
    _("DoubleLink"),
    _("Line up the Meanies"),
    "doublelink",
    doublelink.load_rules,
    doublelink.load_table,
    doublelink.load_editor,
    doublelink.load_teaching,
    doublelink.load_adviser,
    aim=Aim.HIGH_SCORE,
    load_valuation=doublelink.load_valuation,
    load_puzzling=doublelink.load_puzzling,
    is_real_time=True,
    name_options=doublelink.name_options,
    feats=doublelink.load_feats,
)
GAMES: tuple[AnyGame, ...] = (
    PATIENCE,
    _addition("tens", 10, _("Pairs and quartets"), has_choices=False),
    _addition("elevens", 11, _("A quick square of nine"), has_choices=False),
    _addition("twelves", 12, _("Every card in view")),
    _addition("thirteens", 13, _("Falling columns")),
    _addition("fourteens", 14, _("Deal, dig and pair")),
    _addition("fifteens", 15, _("Sums of any length")),
    _addition("sixteens", 16, _("Neighbours close ranks")),
    _addition("seventeens", 17, _("Ten piles to uncover")),
    POKER,
    GLASS,
    DOUBLELINK,
)


def _squashed(name: str) -> str:
    return re.sub(r"[\s'-]", "", tidy(name))


_BY_NAME = {_squashed(name): game for game in GAMES for name in (game.name, *game.aliases, game.id)}


def find_game(name: str) -> AnyGame:
    if game := _BY_NAME.get(_squashed(name)):
        return game
    raise NotationError(
        _("unknown game {name} (choose from {games})").format(
            name=quoted(name), games=", ".join(game.id for game in GAMES)
        )
    )
