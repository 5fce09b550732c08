"""What every screen shares: the player, their preferences, the speaker and the coach."""

from datetime import datetime
from typing import cast

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication

from parlour.core.preferences import SOUND
from parlour.core.settings import Preferences, Setting, T
from parlour.store.datafile import DataFile
from parlour.store.players import Player
from parlour.window.actions import Actions
from parlour.window.coach_link import CoachLink
from parlour.window.dealer import Dealer
from parlour.window.sound import Sound, Speaker, Voice
from parlour.window.stylesheet import apply_theme
from parlour.window.theme import Style


class House(QObject):
    changed = Signal()
    """The preferences, and so perhaps the style, are different."""

    def __init__(self, data: DataFile, player: Player, *, cheat: bool = True) -> None:
        super().__init__()
        self.data = data
        self.cheat = cheat
        """Whether a game may be abandoned uncounted."""
        self.opened = datetime.now()
        self.speaker = Speaker()
        self.coach = CoachLink()
        self.dealer = Dealer(self.coach)
        self.profile = data.profile(player)
        self.preferences = self.profile.preferences
        self.style = Style.of(self.preferences)
        self.actions = Actions(self)
        """The window's own commands, which any screen may offer."""
        self._dress()

    def seat(self, player: Player) -> None:
        self.profile = self.data.profile(player)
        self.opened = datetime.now()
        self.preview(self.profile.preferences)

    def preview(self, preferences: Preferences) -> None:
        """Obeys these preferences without keeping them."""
        theme, self.preferences = self.style.theme, preferences
        self.style = Style.of(preferences)
        if self.style.theme != theme:
            self._dress()
        self.changed.emit()

    def adopt(self, preferences: Preferences) -> None:
        self.profile.save_preferences(preferences)
        self.preview(preferences)

    def prefer(self, setting: Setting[T], value: T) -> None:
        if self.preferences[setting] != value:
            self.adopt(self.preferences.with_value(setting, value))

    def sound(self, sound: Sound, voice: Voice = Voice.FULL, semitones: int = 0) -> None:
        wanted = self.preferences[SOUND]
        if wanted == "tunes" or (wanted == "effects" and not sound.is_tune):
            self.speaker.play(sound, voice=voice, semitones=semitones)

    def close(self) -> None:
        self.coach.close()
        self.speaker.close()
        self.data.close()

    def _dress(self) -> None:
        apply_theme(cast(QApplication, QApplication.instance()), self.style.theme)
