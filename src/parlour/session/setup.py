"""A player who sets up a position. The page only draws this."""

from dataclasses import replace
from typing import Generic

from parlour.core.editor import UNKNOWN, item_key, place_of
from parlour.core.i18n import _, capitalised
from parlour.core.rules import MoveT, Options, StateT
from parlour.core.scene import Mark, Scene, Size
from parlour.core.settings import Preferences
from parlour.play.draft import Draft
from parlour.session.notebook import Notebook
from parlour.session.picker import Picker
from parlour.session.signal import Signal


class SetupSession(Generic[StateT, MoveT]):
    """One item is always selected, and the picker offers what may go there."""

    def __init__(self, draft: Draft[StateT, MoveT], notebook: Notebook) -> None:
        self.changed = Signal[[str]]()
        """This signal says in words what was done, for a screen reader."""
        self.draft, self.game = draft, draft.game
        self._editor = draft.game.editor
        self._notebook = notebook
        self._earlier: list[tuple[Draft[StateT, MoveT], str]] = []
        self._select(self._first_wanted())
        if (kept := notebook.draft(self.game)) != draft:  # Undo leads back to what this replaces.
            self._earlier.append((kept, self._editor.opening_in(kept.entries, self._order[0])))
        # A mere look at a blank page must not take the place of the player's last work.
        if draft != kept or draft != Draft.blank(self.game, draft.options):
            notebook.keep_draft(draft)

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    @property
    def can_remove(self) -> bool:
        return bool(self._values) and not (self.can_lose_face_down and self._values[-1] == UNKNOWN)

    @property
    def can_lose_face_down(self) -> bool:
        return self._values[:1] == (UNKNOWN,) and self._place not in self._editor.incidental

    @property
    def status(self) -> str:
        """Says what is missing or impossible. A blank draft lacks too much to name one thing."""
        if not (problem := self.draft.problem()):
            return _("Ready to analyse")
        if self.draft == Draft.blank(self.game, self.draft.options):
            return _("Choose what lies in the outlined place, or select another place")
        return capitalised(problem)

    def scene(self, area: Size, preferences: Preferences) -> Scene:
        """Marks the selected item. A squared pile has only one item, which stands for it all."""
        scene = self.draft.scene(area, preferences)
        keys = [item.key for item in scene.items if item.active]
        key = self.selected
        if key not in keys:
            key = next(each for each in keys if place_of(each)[0] == self._place)
        items = (
            replace(item, mark=Mark.SELECTED) if item.key == key else item for item in scene.items
        )
        return replace(scene, items=tuple(items))

    def point_at(self, key: str) -> None:
        """A whole pile is one target, for adding to it. A second touch selects that very card."""
        place, _height = place_of(key)
        is_exact = place == self._place and any(o.value != UNKNOWN for o in self.draft.offers(key))
        self.select(key if is_exact else self._editor.opening_in(self.draft.entries, place))

    def select(self, key: str) -> None:
        self._select(key)
        self.changed.emit("")

    def step(self, count: int) -> None:
        self.select(self._key_after(self.draft, count))

    def put(self, value: str) -> None:
        name = next(each.name for each in self.draft.offers(self.selected) if each.value == value)
        draft, editor, place = self.draft.put(self.selected, value), self._editor, self._place
        stays = value == UNKNOWN or editor.wants_more(draft.entries, place)
        key = editor.opening_in(draft.entries, place) if stays else self._key_after(draft, 1)
        self._change(draft, key, name)

    def remove(self) -> None:
        if self.can_remove:
            self._take_out(self.selected)

    def lose_face_down(self) -> None:
        if self.can_lose_face_down:
            self._take_out(item_key(self._place, 0))

    def set_options(self, options: Options) -> None:
        draft = self.draft.with_options(options)
        order = self._editor.order(draft.options)
        self._change(draft, self.selected if self._place in order else order[0], "")

    def clear(self) -> None:
        blank = Draft.blank(self.game, self.draft.options)
        self._change(blank, self._editor.opening_in(blank.entries, self._order[0]), _("Cleared"))

    def undo(self) -> None:
        if self._earlier:
            self._show(*self._earlier.pop(), _("Undone"))

    @property
    def _place(self) -> str:
        return place_of(self.selected)[0]

    @property
    def _values(self) -> tuple[str, ...]:
        return self.draft.entries.get(self._place, ())

    @property
    def _order(self) -> list[str]:
        return list(self._editor.order(self.draft.options))

    def _first_wanted(self) -> str:
        entries, order = self.draft.entries, self._order
        empty = (place for place in order if set(entries.get(place, ())) <= {UNKNOWN})
        return self._editor.opening_in(entries, next(empty, order[0]))

    def _key_after(self, draft: Draft[StateT, MoveT], count: int) -> str:
        order = self._order
        place = order[(order.index(self._place) + count) % len(order)]
        return self._editor.opening_in(draft.entries, place)

    def _take_out(self, key: str) -> None:
        draft = self.draft.cleared(key)
        self._change(draft, self._editor.opening_in(draft.entries, self._place), _("Removed"))

    def _change(self, draft: Draft[StateT, MoveT], key: str, words: str) -> None:
        if draft != self.draft:
            self._earlier.append((self.draft, self.selected))
        self._show(draft, key, words)

    def _show(self, draft: Draft[StateT, MoveT], key: str, words: str) -> None:
        self.draft = draft
        self._notebook.keep_draft(draft)
        self._select(key)
        self.changed.emit(words)

    def _select(self, key: str) -> None:
        self.selected: str = key
        name = self._editor.name_of(self._place)
        is_cell = name[-1:].isdigit() and " " not in name
        question = _("Cell {cell}").format(cell=name) if is_cell else capitalised(name)
        self.picker: Picker = Picker(
            question,
            self.draft.offers(key),
            self.put,
            _("{card} is placed already, or cannot go here"),
        )
