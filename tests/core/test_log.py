import logging
import sys
import threading

from parlour import __version__
from parlour.core.log import MOST_BYTES, logging_errors, read_log, write_entry


def test_errors_reach_both_the_console_and_the_log(capsys, monkeypatch):
    monkeypatch.setattr(threading, "excepthook", threading.__excepthook__)
    with logging_errors():
        thread = threading.Thread(target=lambda: 1 / 0)
        thread.start()
        thread.join()
        logging.lastResort.handle(logging.makeLogRecord({"msg": "Zoë 山田 \udce9"}))
    print("afterwards", file=sys.stderr)
    assert f"Parlour {__version__}" in read_log()
    assert "ZeroDivisionError" in read_log()
    assert "Zoë 山田 \\udce9" in read_log()
    assert "afterwards" not in read_log()
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_no_error_makes_no_file(log_file):
    with logging_errors():
        pass
    assert (log_file.exists(), read_log()) == (False, "")


def test_the_log_stays_small_and_keeps_the_latest(log_file):
    for number in range(30):
        write_entry(f"{'山' * number * 2000} error {number}\n")
        assert log_file.stat().st_size <= MOST_BYTES
        assert read_log().endswith(f"error {number}")


def test_a_log_that_cannot_be_written_is_done_without(tmp_path, monkeypatch, capsys):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PARLOUR_LOG", str(tmp_path / "file" / "parlour.log"))
    with logging_errors():
        print("trouble", file=sys.stderr)
    assert (capsys.readouterr().err, read_log()) == ("trouble\n", "")
