"""The twelve games."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from importlib import import_module
from operator import attrgetter
from types import ModuleType
from typing import Any, cast

from parlour.core.errors import NotationError
from parlour.core.i18n import _
from parlour.core.notation import quoted, tidy
from parlour.core.rules import AnyRules
from parlour.core.settings import Choice, Preferences
from parlour.core.table import AnyTable
from parlour.games.pleasures import variants
from parlour.games.pleasures.layout import Variant
from parlour.search.coach import Adviser, Solver


class Aim(Enum):
    """What a player's record is measured in."""

    WIN = auto()
    FEWEST_MOVES = auto()
    HIGH_SCORE = auto()


@dataclass(frozen=True)
class Game:
    id: str
    name: str
    blurb: str
    family: str
    """Its package under `parlour.games`, whose modules each load when first wanted."""
    aim: Aim = Aim.WIN
    aliases: tuple[str, ...] = ()
    undo_is_play: bool = False
    """Backing up and rewinding are part of the game: always allowed, and no assistance."""
    has_choices: bool = True
    """False where the deal alone decides the result."""
    length: int | None = None
    """How many moves every game takes, where that is fixed."""
    find_rules: Callable[[ModuleType], AnyRules] = attrgetter("RULES")
    """Given its family's `rules` module."""

    @cached_property
    def rules(self) -> AnyRules:
        return self.find_rules(self._part("rules"))

    @property
    def solvable(self) -> bool:
        return self.aim is not Aim.HIGH_SCORE

    @property
    def option_settings(self) -> tuple[Choice, ...]:
        """The options of its rules, as settings that a player keeps for new deals."""
        return tuple(replace(each, key=f"{self.id}.{each.key}") for each in self.rules.options)

    def preferred_options(self, preferences: Preferences) -> dict[str, str]:
        pairs = zip(self.rules.options, self.option_settings, strict=True)
        return {option.key: preferences[setting] for option, setting in pairs}

    def table(self) -> AnyTable:
        return cast(AnyTable, self._part("table").make_table(self.rules))

    def adviser(self) -> Adviser[Any, Any]:
        """Imports Numba, so the window leaves this to the coach's process."""
        return cast(Adviser[Any, Any], self._part("coach").make_adviser(self.rules))

    def solver(self) -> Solver[Any, Any]:
        """For a `solvable` game. Imports Numba."""
        return cast(Solver[Any, Any], self._part("coach").make_solver(self.rules))

    def _part(self, name: str) -> ModuleType:
        return import_module(f"parlour.games.{self.family}.{name}")


def _addition(id: str, variant: Variant, blurb: str, *, has_choices: bool = True) -> Game:
    return Game(
        id,
        _("{total}’s").format(total=variant.total),
        blurb,
        "pleasures",
        aliases=(f"{variant.total}s",),
        has_choices=has_choices,
        find_rules=lambda rules: rules.Addition(variant),
    )


GAMES = (
    Game(
        "patience",
        _("Patience"),
        _("The classic Klondike"),
        "patience",
        aliases=("klondike",),
    ),
    _addition("tens", variants.TENS, _("Pairs and quartets"), has_choices=False),
    _addition("elevens", variants.ELEVENS, _("A quick square of nine"), has_choices=False),
    _addition("twelves", variants.TWELVES, _("Every card in view")),
    _addition("thirteens", variants.THIRTEENS, _("Falling columns")),
    _addition("fourteens", variants.FOURTEENS, _("Deal, dig and pair")),
    _addition("fifteens", variants.FIFTEENS, _("Sums of any length")),
    _addition("sixteens", variants.SIXTEENS, _("Neighbours close ranks")),
    _addition("seventeens", variants.SEVENTEENS, _("Ten piles to uncover")),
    Game(
        "poker",
        _("Poker Solitaire"),
        _("Ten hands from 25 cards"),
        "poker",
        Aim.HIGH_SCORE,
        length=24,
    ),
    Game(
        "glass",
        _("Stained Glass"),
        _("Jump and mix to one pane"),
        "glass",
        Aim.FEWEST_MOVES,
        undo_is_play=True,
    ),
    Game(
        "doublelink",
        _("DoubleLink"),
        _("Line up the Meanies"),
        "doublelink",
        Aim.HIGH_SCORE,
    ),
)


def _squashed(name: str) -> str:
    return re.sub(r"[\s'-]", "", tidy(name))


_BY_NAME = {_squashed(name): game for game in GAMES for name in (game.name, *game.aliases, game.id)}


def find_game(name: str) -> Game:
    if game := _BY_NAME.get(_squashed(name)):
        return game
    raise NotationError(
        _("unknown game {name} (choose from {games})").format(
            name=quoted(name), games=", ".join(game.id for game in GAMES)
        )
    )
