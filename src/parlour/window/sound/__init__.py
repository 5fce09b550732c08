"""Sound effects and tunes. Nothing heavy is loaded until the first is played."""

from parlour.window.sound.sounds import Sound, Voice
from parlour.window.sound.speaker import Speaker

__all__ = ["Sound", "Speaker", "Voice"]
