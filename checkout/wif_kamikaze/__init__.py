"""Lets a checkout's app/ be imported as wif_kamikaze, which an editable install cannot do."""

from pathlib import Path

__path__ = [str(Path(__file__).resolve().parents[2] / "app")]
