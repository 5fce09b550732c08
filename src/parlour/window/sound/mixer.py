"""Adds up the sounds that are playing, for a device that asks on its own thread."""

import threading
import time
from collections import deque
from collections.abc import Generator

import numpy as np

from parlour.window.sound.synthesis import Samples

_MOST_AT_ONCE = 12


class Mixer:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._remainders: deque[Samples] = deque(maxlen=_MOST_AT_ONCE)
        self.last_asked = time.monotonic()

    @property
    def is_silent(self) -> bool:
        with self._lock:
            return not self._remainders

    def add(self, samples: Samples) -> None:
        with self._lock:
            # Copies that start together would only make one loud one.
            if not any(remainder is samples for remainder in self._remainders):
                self._remainders.append(samples)

    def clear(self) -> None:
        with self._lock:
            self._remainders.clear()

    def stream(self) -> Generator[bytes, int, None]:
        """Send it a number of frames, and it answers with that many."""
        self.last_asked = time.monotonic()
        frames = yield b""
        while True:
            self.last_asked = time.monotonic()
            frames = yield self._take(frames).tobytes()

    def _take(self, frames: int) -> Samples:
        total = np.zeros(frames, np.float32)
        with self._lock:
            for _ in range(len(self._remainders)):
                samples = self._remainders.popleft()
                total[: len(samples)] += samples[:frames]
                if len(samples) > frames:
                    self._remainders.append(samples[frames:])
        return np.tanh(total)  # Rounds off a pile-up that would otherwise clip.
