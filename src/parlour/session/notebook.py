"""Keeps what is on the analysis board, and what is half set up, in the player's preferences."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Protocol

from parlour.catalog import GAMES, AnyGame
from parlour.core.errors import ParlourError
from parlour.core.settings import Preferences, Setting, T, Text
from parlour.play.draft import AnyDraft, Draft, read_draft, write_draft
from parlour.play.variations import AnyVariations, read_variations, write_variations

MOST_KEPT = 8
_BOARDS = Text("analysis.boards", "", "")
"""Each line holds one board, the latest first."""
_SETTING_UP = Text("analysis.setting-up", "", "")
"""This is a game's id, if the player was last setting up a position in it."""


class Keeper(Protocol):
    preferences: Preferences

    def keep(self, setting: Setting[T], value: T) -> None: ...


class Notebook:
    """There is one draft for each game, so that a look at another game loses nothing."""

    def __init__(self, keeper: Keeper) -> None:
        self._keeper = keeper

    def latest(self, game: AnyGame | None = None) -> AnyDraft | AnyVariations:
        """Returns what the player was last working on, in that game if one is given."""
        wanted = (game,) if game else GAMES
        setting_up = self._keeper.preferences[_SETTING_UP]
        if drafted := next((each for each in wanted if each.id == setting_up), None):
            return self.draft(drafted)
        boards = (each for each in self._read_boards() if each.opening.game in wanted)
        return next(boards, None) or self.draft(wanted[0])

    def boards(self) -> list[AnyVariations]:
        return list(self._read_boards())

    def _read_boards(self) -> Iterator[AnyVariations]:
        for text in self._keeper.preferences[_BOARDS].splitlines():
            with suppress(ParlourError):
                yield read_variations(text)

    def keep_board(self, board: AnyVariations, instead_of: AnyVariations | None) -> None:
        text = write_variations(board)
        stale = (text, instead_of and write_variations(instead_of))
        others = (t for t in self._keeper.preferences[_BOARDS].splitlines() if t not in stale)
        self._keeper.keep(_BOARDS, "\n".join([text, *others][:MOST_KEPT]))
        self._keeper.keep(_SETTING_UP, "")

    def draft(self, game: AnyGame) -> AnyDraft:
        preferences = self._keeper.preferences
        with suppress(ParlourError):
            if (draft := read_draft(preferences[_draft_of(game)])).game is game:
                return draft
        return Draft.blank(game, game.preferred_options(preferences))

    def keep_draft(self, draft: AnyDraft) -> None:
        self._keeper.keep(_draft_of(draft.game), write_draft(draft))
        self._keeper.keep(_SETTING_UP, draft.game.id)

    def drop_draft(self, game: AnyGame) -> None:
        self._keeper.keep(_draft_of(game), "")


def _draft_of(game: AnyGame) -> Text:
    return Text(f"analysis.draft.{game.id}", "", "")
