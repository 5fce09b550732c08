import subprocess
import sys
import threading

import numpy as np
import pytest

from parlour.window.sound import Sound, Speaker, Voice
from parlour.window.sound.mixer import Mixer
from parlour.window.sound.sounds import SAMPLE_RATE
from parlour.window.sound.synthesis import render

PATIENCE = 20
"""Seconds to wait for another thread before calling it stuck."""


class FakeDevice:
    """Plays only when a test pulls samples from it."""

    def __init__(self):
        self.started, self.stopped, self.closed = (threading.Event() for _ in range(3))

    def start(self, stream):
        self.stream = stream
        self.stopped.clear()
        self.started.set()

    def stop(self):
        self.started.clear()
        self.stopped.set()

    def close(self):
        self.closed.set()

    def pull(self, frames):
        assert self.started.wait(PATIENCE)
        return np.frombuffer(self.stream.send(frames), np.float32)


@pytest.fixture
def device():
    return FakeDevice()


@pytest.fixture
def speaker(device):
    speaker = Speaker(lambda: device, linger=0.02)
    yield speaker
    speaker.close()


def run_python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)


def pitch_of(samples):
    return np.abs(np.fft.rfft(samples, SAMPLE_RATE)).argmax()


def test_nothing_heavy_loads_before_the_first_sound():
    code = (
        "import sys; from parlour.window.sound import Speaker; Speaker().silence();"
        "print({'numpy', 'miniaudio'} & set(sys.modules))"
    )
    assert run_python(code).stdout == "set()\n"


def test_the_probe_is_quiet_and_gives_stderr_back():
    code = (
        "import contextlib, sys; from parlour.window.sound.device import open_device\n"
        "with contextlib.suppress(Exception): open_device().close()\n"
        "sys.stderr.write('still here')"
    )
    assert run_python(code).stderr == "still here"


@pytest.mark.parametrize("voice", Voice)
@pytest.mark.parametrize("sound", Sound)
def test_every_sound_is_audible_soft_and_free_of_clicks(sound, voice):
    samples = render(sound, voice, 0)
    assert samples.dtype == np.float32
    assert 0.03 < np.abs(samples).max() < 0.6
    assert samples[0] == samples[-1] == 0
    assert len(samples) / SAMPLE_RATE < (3 if sound.is_tune else 1)


def test_sounds_differ():
    assert len({render(sound, Voice.FULL, 0).tobytes() for sound in Sound}) == len(Sound)


@pytest.mark.parametrize("voice", Voice)
def test_twelve_semitones_are_an_octave(voice):
    low, high = (pitch_of(render(Sound.LAND, voice, shift)) for shift in (0, 12))
    assert high / low == pytest.approx(2, rel=0.02)


def test_the_beeper_plays_one_square_wave_at_a_time():
    levels = np.abs(render(Sound.WIN, Voice.BEEPER, 0))
    assert np.mean(levels[levels > 0] == levels.max()) > 0.9


def test_overlapping_sounds_add_up_without_clipping():
    mixer = Mixer()
    stream = mixer.stream()
    next(stream)
    quiet = np.full(4, 0.01, np.float32)
    mixer.add(quiet)
    mixer.add(quiet)
    stream.send(2)
    mixer.add(quiet)
    assert np.frombuffer(stream.send(5), np.float32) == pytest.approx(
        [0.02, 0.02, 0.01, 0.01, 0], abs=1e-4
    )
    assert mixer.is_silent
    for _ in range(50):
        mixer.add(np.full(4, 0.5, np.float32))
    assert np.frombuffer(stream.send(4), np.float32).max() <= 1


def test_the_device_runs_only_while_there_is_something_to_play(speaker, device):
    for sound, voice, semitones in ((Sound.WIN, Voice.FULL, 0), (Sound.LEVEL, Voice.BEEPER, 3)):
        expected = render(sound, voice, semitones)
        speaker.play(sound, voice=voice, semitones=semitones)
        assert np.allclose(device.pull(len(expected)), expected, atol=0.03)
        assert device.stopped.wait(PATIENCE)


def test_silence_cuts_a_tune_short(speaker, device):
    speaker.play(Sound.WIN)
    assert device.pull(1000).any()
    speaker.silence()
    assert device.stopped.wait(PATIENCE)


def test_closing_releases_the_device_for_good(speaker, device):
    speaker.play(Sound.WIN)
    assert device.started.wait(PATIENCE)
    speaker.close()
    speaker.play(Sound.WIN)
    assert device.closed.wait(PATIENCE)


def test_play_does_not_wait_for_the_device(device):
    ready = threading.Event()
    speaker = Speaker(lambda: ready.wait(PATIENCE) and device)
    speaker.play(Sound.WIN)
    assert not device.started.is_set()
    ready.set()
    assert device.pull(1000).any()
    speaker.close()


class DeadDevice(FakeDevice):
    def start(self, stream):
        raise OSError("the sound server has gone")


def test_the_sound_that_finds_its_device_dead_is_played_on_a_new_one(device):
    dead = DeadDevice()
    speaker = Speaker(iter([dead, device]).__next__, retry=0)
    speaker.play(Sound.WIN)
    assert device.started.wait(PATIENCE)
    assert dead.closed.is_set()
    assert device.pull(1000).any()
    speaker.close()


def test_a_device_that_stops_asking_is_replaced(device):
    stalled = FakeDevice()
    speaker = Speaker(iter([stalled, device]).__next__, linger=0.02, retry=0.05)
    speaker.play(Sound.WIN)
    assert stalled.closed.wait(PATIENCE)
    speaker.play(Sound.WIN)
    assert device.pull(1000).any()
    speaker.close()


def test_a_device_that_comes_late_is_found(device):
    probed = threading.Event()

    def opener():
        if not probed.is_set():
            probed.set()
            raise OSError("no sound server yet")
        return device

    speaker = Speaker(opener, retry=0)
    speaker.play(Sound.MOVE)
    assert probed.wait(PATIENCE)
    speaker.play(Sound.WIN)
    assert device.pull(1000).any()
    speaker.close()


@pytest.mark.filterwarnings("error")
def test_no_device_means_silence_and_few_probes(capfd):
    probes = threading.Semaphore(0)

    def missing():
        probes.release()
        raise OSError("no sound card")

    speaker = Speaker(missing, retry=3600)
    speaker.play(Sound.MOVE)
    assert probes.acquire(timeout=PATIENCE)
    speaker.play(Sound.MOVE)
    speaker.close()
    assert not probes.acquire(blocking=False)
    assert capfd.readouterr().err == ""
