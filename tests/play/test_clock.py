import pytest

from parlour.play.clock import Clock, write_duration
from tests.store.playing import Watch


def test_only_running_time_counts():
    watch = Watch()
    clock = Clock(100, watch)
    watch.now = 5
    assert (clock.seconds, clock.running) == (100, False)
    clock.start()
    watch.now = 8
    clock.start()
    watch.now = 9
    assert (clock.seconds, clock.running) == (104, True)
    clock.pause()
    watch.now = 50
    clock.pause()
    assert (clock.seconds, clock.running) == (104, False)


@pytest.mark.parametrize(
    ("seconds", "text"), [(0, "0:00"), (59.9, "0:59"), (245, "4:05"), (3845, "1:04:05")]
)
def test_durations(seconds, text):
    assert write_duration(seconds) == text
