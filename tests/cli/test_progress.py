import sys

from rudis.cli.progress import progress_display


def work(seconds):
    now = [0.0]
    with progress_display(lambda: now[0]) as progress:
        for now[0] in range(seconds):
            progress("Solving [all]", now[0] / seconds)


def test_short_work_shows_nothing(capsys):
    work(2)
    assert capsys.readouterr() == ("", "")


def test_a_log_gets_a_line_now_and_then(capsys):
    work(10)
    assert capsys.readouterr() == ("", "Solving [all]: 20%\nSolving [all]: 70%\n")


def test_a_terminal_gets_a_bar(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    work(10)
    out, err = capsys.readouterr()
    assert out == ""
    assert "Solving [all]" in err
    assert "90%" in err
