"""Real servers on loopback, for tests and benchmarks."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "wif_kamikaze"]
CLEAN = {name: value for name, value in os.environ.items() if not name.startswith("WIF_")}
# The servers and commands under test treat deprecations as the tests themselves do.
CLEAN["PYTHONWARNINGS"] = "error::DeprecationWarning,error::PendingDeprecationWarning"


CLEAN["PYTHONPATH"] = str(ROOT / "checkout")
# Well under uvicorn's five seconds, so that no request meets a connection as it closes.
LIMITS = httpx.Limits(keepalive_expiry=2)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def cli(*arguments, env=None, **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        cwd=ROOT,
        env=CLEAN | (env or {}),
        capture_output=True,
        timeout=120,
        encoding="utf-8",
        **({"stdin": subprocess.DEVNULL} if "input" not in options else {}),
        **options,
    )


class Server:
    def __init__(self, database, env=None, command=None, cwd=ROOT):
        self.database, self.env, self.cwd = Path(database), CLEAN | (env or {}), cwd
        self.command = command or [*COMMAND, "serve", "--database", str(database)]
        self.log = self.database.with_suffix(".log")
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def client(self, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        # These servers have no TLS, and loading the certificates is most of a client's cost.
        return httpx.Client(
            base_url=self.url,
            headers=headers,
            timeout=60,
            trust_env=False,
            verify=False,
            limits=LIMITS,
        )

    def start(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*self.command, "--port", str(self.port)],
                cwd=self.cwd,
                env=self.env,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + 60
        with self.client() as client:
            while self.process.poll() is None and time.monotonic() < deadline:
                try:
                    client.get("/healthz")
                    return self
                except httpx.TransportError:
                    time.sleep(0.03)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    def kill(self):
        self.process.kill()
        self.process.wait(30)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
