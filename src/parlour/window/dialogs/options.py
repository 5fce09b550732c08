"""The options, with a live preview."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QHBoxLayout, QTabWidget, QVBoxLayout, QWidget

from parlour.catalog import AnyGame
from parlour.core import preferences as keys
from parlour.core.i18n import _
from parlour.core.settings import AnySetting, Preferences, Setting, T, Text
from parlour.store.datafile import DataFile
from parlour.store.profile import Profile
from parlour.window.dialogs.base import Dialog
from parlour.window.dialogs.clear_scores import clear_scores
from parlour.window.dialogs.form import SettingsForm
from parlour.window.dialogs.pickers import ColourPicker, Sample, back_picker
from parlour.window.room import Scroller
from parlour.window.theme import Style
from parlour.window.widgets import button, label, literal

_DISPLAY = (
    keys.FOUR_COLOURS,
    keys.LARGE_INDICES,
    keys.LEFT_HANDED,
    keys.REDUCED_MOTION,
    keys.FULL_SCREEN,
)
_PLAY = (
    keys.SOUND,
    keys.UNDO,
    keys.DEALS,
    keys.MOVE_ALERT,
    keys.QUICK_DEAL,
    keys.SHOW_CLOCK,
    keys.SHOW_SCORE,
    keys.SESSION_STATISTICS,
)


def edit_options(
    parent: QWidget | None,
    data: DataFile,
    profile: Profile,
    game: AnyGame | None,
    preview: Callable[[Preferences], None],
) -> Preferences | None:
    """Saves and returns the new preferences, or returns None if the player cancelled."""
    before = profile.preferences
    dialog = OptionsDialog(parent, data, profile, game, preview)
    if not dialog.run():
        preview(before)
        return None
    profile.save_preferences(dialog.preferences)
    return dialog.preferences


class OptionsDialog(Dialog):
    def __init__(
        self,
        parent: QWidget | None,
        data: DataFile,
        profile: Profile,
        game: AnyGame | None,
        preview: Callable[[Preferences], None],
    ) -> None:
        super().__init__(parent, _("Options"))
        self.preferences = profile.preferences
        self._preview = preview
        self._style = Style.of(self.preferences)
        self._forms: list[SettingsForm] = []

        self.backs = back_picker(lambda: self._style)
        self.backs.show_choice(self.preferences[keys.CARD_BACK])
        self.backs.picked.connect(partial(self._set, keys.CARD_BACK))
        self.table_colour = self._colour(keys.TABLE_COLOUR, lambda: self._style.theme.table)
        self.border_colour = self._colour(keys.BORDER_COLOUR, lambda: self._style.theme.border)
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName(_("Options"))
        self.tabs.tabBar().setAccessibleName(_("Pages of options"))
        self._add_tab(_("&Look"), self._form([keys.THEME]), self.backs, self._form(_DISPLAY))
        self._add_tab(_("&Colours"), self.table_colour, self.border_colour)
        self._add_tab(_("&Play"), self._form(_PLAY))
        if game and (parts := self._parts_for(game)):
            self._add_tab(literal(game.name), *parts)

        columns = QHBoxLayout()
        columns.setSpacing(16)
        columns.addWidget(self.tabs, 1)
        columns.addWidget(Sample(lambda: self._style))
        self.body.addLayout(columns, 1)
        clear = button(_("Clear &scores…"), lambda: clear_scores(self, data, profile.player, game))
        answers = button(_("Cancel"), self.reject), button(_("OK"), self.accept, primary=True)
        self.add_buttons(*answers, left=[clear])
        self.wanted = QSize(624, 440)
        self.tabs.setFocus()

    def _parts_for(self, game: AnyGame) -> list[QWidget]:
        parts: list[QWidget] = []
        if settings := game.table().settings:
            parts.append(self._form(settings))
        if game.option_settings:
            parts += [label(_("From the next deal"), "heading"), self._form(game.option_settings)]
        return parts

    def _add_tab(self, title: str, *parts: QWidget) -> None:
        page = QWidget()
        column = QVBoxLayout(page)
        column.setContentsMargins(0, 12, 4, 0)
        column.setSpacing(10)
        for part in parts:
            column.addWidget(part)
        column.addStretch()
        self.tabs.addTab(Scroller(page), title)

    def _form(self, settings: Iterable[AnySetting]) -> SettingsForm:
        form = SettingsForm(settings, self.preferences)
        form.changed.connect(self._try_out)
        self._forms.append(form)
        return form

    def _colour(self, setting: Text, shown: Callable[[], str]) -> ColourPicker:
        picker = ColourPicker(setting.label, self.preferences[setting], shown)
        picker.picked.connect(partial(self._set, setting))
        return picker

    def _set(self, setting: Setting[T], value: T) -> None:
        self._try_out(self.preferences.with_value(setting, value))

    def _try_out(self, preferences: Preferences) -> None:
        self.preferences, self._style = preferences, Style.of(preferences)
        for form in self._forms:
            form.preferences = preferences
        self.update()
        self._preview(preferences)
