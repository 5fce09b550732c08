"""Plays sounds without making the window wait."""

from parlour.window.sound.sounds import Sound, Voice


class Speaker:
    def play(self, sound: Sound, *, voice: Voice = Voice.FULL, semitones: int = 0) -> None:
        pass

    def silence(self) -> None:
        pass

    def close(self) -> None:
        pass
