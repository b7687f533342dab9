"""The worked cases, against a real server."""

import json
from pathlib import Path

import pytest

CASES = sorted((Path(__file__).parent / "cases").rglob("*.json"))


def part_of(got, want):
    if isinstance(want, dict) and isinstance(got, dict):
        return {key: part_of(got.get(key, "absent"), value) for key, value in want.items()}
    if isinstance(want, list) and isinstance(got, list) and len(want) == len(got):
        return list(map(part_of, got, want, strict=True))
    return got


@pytest.mark.parametrize("file", CASES, ids=lambda file: file.stem)
def test_worked_case(api, file):
    case = json.loads(file.read_text())
    response = api.post(case["path"], json=case["request"])
    assert response.status_code == case["status"], response.text
    assert part_of(response.json(), case["expect"]) == case["expect"]
