"""Verifying a file that a player kept."""

import json

from playwright.sync_api import expect

from tests.builders import example, ok, post
from tests.web.browsing import PHONE, follow, look, press


def test_a_file_is_checked_against_the_digest_from_a_mail(api, player):
    record = ok(api.get(f"/v1/combats/{post(api, example('okinawa-original'))['id']}/record"))
    page = player(PHONE)
    page.goto("/play")

    def verify(text, digest):
        if not page.get_by_role("button", name="Verify it").count():
            follow(page, "Verify a record from a file")
        file = {"name": "record.json", "mimeType": "application/json", "buffer": text.encode()}
        page.get_by_label("The record, or").set_input_files(file)
        page.get_by_label("The digest").fill(digest)
        press(page, "Verify it")
        return expect(page.get_by_role("heading", level=1))

    verify("Dear Tom,", record["digest"]).to_have_text("Verify a record")
    expect(page.locator(".mistake")).to_contain_text("That is not a record.")
    expect(page.get_by_label("The digest")).to_have_value(record["digest"])
    look(page, "verify")
    verify(json.dumps(record), f"Digest: {record['digest']}").to_contain_text("The record holds")
    look(page, "verified-file")
    verify(json.dumps(record), "0" * 64).to_contain_text("does not hold")
    look(page, "verified-not")
    changed = json.dumps(record).replace('"defense": 5', '"defense": 6')
    verify(changed, record["digest"]).to_contain_text("does not hold")
