"""Playing in Chromium, and what every page must be like there."""

import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
DESKTOP, PHONE = {"width": 1200, "height": 900}, {"width": 375, "height": 740}
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
SMALL_TEXT = """() => [...document.body.querySelectorAll("*")]
    .filter(each => each.matches("input, select, textarea") || [...each.childNodes].some(node => node.nodeType === 3 && node.data.trim()))
    .filter(each => each.checkVisibility() && !each.matches("[type=checkbox], [type=radio]") && parseFloat(getComputedStyle(each).fontSize) < 14)
    .map(each => each.outerHTML.slice(0, 80))"""
# All that a player can unfold, but for the boxes that he copies links and reports from.
WORDS = """() => {
    const main = document.querySelector("main").cloneNode(true);
    for (const box of main.querySelectorAll("textarea, pre")) box.remove();
    for (const each of main.querySelectorAll("*")) each.after(" ");
    return main.textContent;
}"""
JARGON = re.compile(
    r"\b[a-z]+_[a-z_]+\b|\b[a-z]{3,}(?:\.[a-z0-9]+){2,}\b|\b[0-9a-f]{12,}\b|\bnonce\b"
)
AXE = Axe()
# Only a failure waits this long, so a busy machine costs nothing but time.
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        assert not os.environ.get("CI"), "CI must install Chromium"
        pytest.skip("there is no Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def player(browser, server):
    """Makes a player with a browser of his own, which must stay on our host and log no error."""
    faults, contexts = [], []

    def make(viewport):
        contexts.append(browser.new_context(viewport=viewport, base_url=server.url))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on(
            "request",
            lambda r: r.url.startswith((server.url, "data:", "blob:")) or faults.append(r.url),
        )
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "console",
            lambda message: "Content Security" in message.text and faults.append(message.text),
        )
        return page

    yield make
    for context in contexts:
        context.close()
    assert faults == []


def look(page, name):
    """Holds a page to the standard of all. With WIF_SCREENSHOTS set to a folder, keeps pictures."""
    own = page.viewport_size
    for size in (DESKTOP, PHONE):
        page.set_viewport_size(size)
        if folder := os.environ.get("WIF_SCREENSHOTS"):
            page.screenshot(path=Path(folder) / f"{name}-{size['width']}.png", full_page=True)
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"], name
    assert page.evaluate(SMALL_TEXT) == [], name
    assert JARGON.findall(page.evaluate(WORDS)) == [], name
    faults = AXE.run(page, options={"resultTypes": ["violations"], "preload": False})
    assert [
        (fault["id"], [node["html"][:120] for node in fault["nodes"][:3]])
        for fault in faults.response["violations"]
        if fault["impact"] in ("serious", "critical")
    ] == [], name
    page.set_viewport_size(own)


@contextmanager
def sending(page):
    """Waits until the form that is sent inside it has been answered, and the page drawn."""
    with page.expect_response(lambda response: response.request.method == "POST"):
        yield
    expect(page.locator("[aria-busy]")).to_have_count(0)
    page.wait_for_load_state()


def press(page, button):
    with sending(page):
        page.get_by_role("button", name=button, exact=True).first.click()


def follow(page, link):
    """On a phone, most of the header's links are in its menu."""
    target = page.get_by_role("link", name=link, exact=True).first
    if not target.is_visible():
        page.get_by_role("button", name="Menu").click()
    with page.expect_navigation():
        target.click()


def sit(page, game, token):
    """Signs in by a private link."""
    page.goto(f"/games/{game.id}/seat#{token}")
    press(page, "Sign in")
    return page
