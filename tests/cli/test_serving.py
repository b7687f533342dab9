"""Starting and stopping, and what differs on Windows."""

import os
import shlex
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from tests.builders import example, ok, post
from tests.servers import ROOT, Server
from wif_kamikaze.cli import shell
from wif_kamikaze.store import database, files

HALF = b"POST /v1/combats HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\nExpect: 100-continue\r\n\r\n"
posix_only = pytest.mark.skipif(os.name != "posix", reason="it uses POSIX signals or modes")


def half_sent(server):
    sender = socket.create_connection(("127.0.0.1", server.port), 60)
    sender.sendall(HALF)
    assert b"100 Continue" in sender.recv(999)
    sender.sendall(b"{")
    return sender


def test_web_concurrency_does_not_stop_the_server(tmp_path):
    with Server(tmp_path / "wif.db", {"WEB_CONCURRENCY": "2"}) as server, server.client() as api:
        assert ok(api.get("/healthz"))["status"] == "ok"


def test_a_half_sent_body_does_not_hold_up_a_stop(tmp_path):
    with Server(tmp_path / "wif.db") as server, server.client() as api:
        combat = post(api, example("bay-of-bengal"))
        with half_sent(server):
            server.stop()
    assert "Application shutdown complete" in server.log.read_text()
    with server, server.client() as api:
        assert ok(api.get(f"/v1/combats/{combat['id']}")) == combat


def test_a_caller_who_hangs_up_is_no_failure_of_the_service(tmp_path):
    with Server(tmp_path / "wif.db") as server:
        half_sent(server).close()
    assert "Traceback" not in server.log.read_text()


def test_a_printed_command_is_quoted_for_the_systems_shell(monkeypatch):
    words = ["wif-kamikaze", r"C:\Ann's games\wif.db", r"C:\R&D\wif.db", r"C:\wif.db", "a.b=VALUE"]
    monkeypatch.setattr(shell, "WINDOWS", False)
    assert shlex.split(shell.command_line(words)) == words
    monkeypatch.setattr(shell, "WINDOWS", True)
    assert shell.command_line(words) == (
        r"""wif-kamikaze "C:\Ann's games\wif.db" "C:\R&D\wif.db" C:\wif.db a.b=VALUE"""
    )


@posix_only
@pytest.mark.parametrize("name", [r"\\nas\games\wif.db", r"C:\50% #1?\é.db"])
def test_sqlite_is_given_a_windows_path_letter_for_letter(tmp_path, monkeypatch, name):
    # Here the whole of such a path is one file's name.
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).touch()
    with closing(sqlite3.connect(database.uri_of(PureWindowsPath(name)), uri=True)) as connection:
        assert connection.execute("PRAGMA database_list").fetchone()[2] == str(tmp_path / name)


@posix_only
def test_a_new_data_folder_is_private(tmp_path):
    files.prepare(tmp_path / "new" / "wif.db")
    assert (tmp_path / "new").stat().st_mode & 0o777 == 0o700


@posix_only
def test_ctrl_c_lets_the_child_of_run_py_finish_stopping():
    child = "import time\ntry:\n print(flush=True)\n for _ in range(400): time.sleep(0.05)\nexcept KeyboardInterrupt: time.sleep(1); exit(7)"
    parent = f"import run, sys; sys.exit(run.wait_for([sys.executable, '-c', {child!r}]))"
    with subprocess.Popen(
        [sys.executable, "-c", parent],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        process_group=0,
        # A suite that runs in the background has inherited an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        # A console sends it to both, as this does.
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(30) == 7
