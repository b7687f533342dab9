"""The three procedures from other games, played to the end in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from tests.builders import example
from tests.web.browsing import DESKTOP, PHONE, follow, look, press, sending

# The article's first three impulses. The third begins with B, whose entry frees the others.
IMPULSES = [
    {"A": "O3", "B": "O4", "C": "O5", "leader": "O5", "D": "O7"},
    {"A": "P3", "B": "P4", "C": "P5", "leader": "P4", "D": "P6"},
    {"B": "Q4", "A": "Q3", "C": "Q6", "leader": "Q5", "D": "Q7"},
]


@pytest.fixture
def page(player):
    return player(PHONE)


def start_from_the_example(page, collection, book=None):
    page.goto(f"/play/new/{collection}")
    follow(page, "Fill in the example")
    if book:
        page.get_by_role("combobox", name="Charts").select_option(label=book)
    look(page, f"{collection}-opening")
    press(page, "Go")


def tap(page, hex):
    """On the hex's name, as a finger would, wherever the link that takes the tap may be."""
    name = page.locator(".map .name").get_by_text(hex, exact=True)
    name.scroll_into_view_if_needed()
    box = name.bounding_box()
    with page.expect_navigation():
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def end_impulse(page):
    press(page, "End the impulse")
    look(page, "banzai-losses")
    press(page, "Take out those ticked, if any")


def verified(page):
    follow(page, "Verify it")
    expect(page.get_by_text("The record holds")).to_be_visible()


def test_the_articles_charge_is_tapped_out_and_its_printed_mistake_is_refused(page):
    start_from_the_example(page, "banzai-charges")
    look(page, "banzai-grain")
    press(page, "O4/P3/Q4")
    for moves in IMPULSES:
        if moves["B"] == "Q4":
            tap(page, "Q3")
            expect(page.get_by_role("alert")).to_contain_text("It can enter Q4. (Rule A25.233.)")
            follow(page, "First move B")
        for unit, hex in moves.items():
            expect(page.get_by_role("status")).to_contain_text(f"to move {unit}.")
            tap(page, hex)
        end_impulse(page)

    expect(page.locator(".map .range-counter")).to_have_count(2)
    expect(page.locator(".map .open")).to_have_count(2)
    tap(page, "Q4")
    refusal = page.get_by_role("alert")
    expect(refusal).to_contain_text("A cannot enter Q4")
    expect(refusal).to_contain_text("It can enter R2 or R3. (Rule A25.2322.)")
    expect(refusal).to_be_in_viewport()
    look(page, "banzai-mistake")
    tap(page, "R2")
    follow(page, "Take back the last move")
    for hex in ("R3", "R5", "R4", "R6"):
        tap(page, hex)
    look(page, "banzai-planned")
    end_impulse(page)
    result = page.locator("#result")
    expect(result).to_contain_text("A: stopped in R3, range 0, Lax.")
    expect(result).to_contain_text("D: close combat in R6, range 3, Lax.")
    look(page, "banzai-result")
    verified(page)


def test_an_impulse_is_played_by_keyboard_alone(player):
    page = player(DESKTOP)
    start_from_the_example(page, "banzai-charges")
    press(page, "O4/P3/Q4")
    wanted = [f"Move {unit} to {hex}" for unit, hex in IMPULSES[0].items()]
    for name in [*wanted, "End the impulse"]:
        target = page.get_by_label(name, exact=True).or_(page.get_by_role("button", name=name))
        for _ in range(3):
            page.keyboard.press("Tab")
            if target.evaluate("element => element === document.activeElement"):
                break
        with sending(page) if name == "End the impulse" else page.expect_navigation():
            page.keyboard.press("Enter")
    expect(page.locator("#now")).to_contain_text("2 of 8 are spent")


def test_a_marine_phase_is_uploaded_and_played(page, tmp_path):
    file = tmp_path / "line.json"
    file.write_text(json.dumps(example("marine-phase") | {"dice": "ask"}), encoding="utf-16")
    page.goto("/play/new/marine-phases")
    page.get_by_label("Or upload one instead").set_input_files(file)
    press(page, "Go")
    expect(page.get_by_text("Sees scout, but a rifle cannot reach")).to_have_count(2)
    look(page, "marine-move")
    page.get_by_label("What gun uses").select_option("comms")
    press(page, "To wire")
    expect(page.locator("#now")).to_contain_text("to wire, with the extra from comms")
    press(page, "Done with moving")
    look(page, "marine-action")
    press(page, "Attack scout kill 70%, run dry 42%")
    for n, die in enumerate("152", 1):
        page.get_by_label(f"Die {n}").fill(die)
    press(page, "Enter the roll")
    page.get_by_label("What corporal uses").select_option("major")
    press(page, "Reload")
    press(page, "End the phase")
    for line in ("scout: destroyed.", "gun: in wire, out of ammunition.", "Supply left: 0."):
        expect(page.locator("#result")).to_contain_text(line)
    look(page, "marine-result")
    verified(page)


def test_a_fire_on_saipan_is_played(page):
    page.goto("/")
    page.get_by_label("New book").fill("My Saipan table")
    press(page, "Make it")
    follow(page, "Saipan-fire 0 known")
    look(page, "saipan-book")
    start_from_the_example(page, "saipan-fires", "My Saipan table")
    expect(page.locator(".odds [aria-current]")).to_have_text("3:1")
    look(page, "saipan-cell")
    page.get_by_label("The cell says").fill("3r")
    page.get_by_label("Show the columns beside it").check()
    page.get_by_role("row").last.get_by_label("column 5:1").fill("4R")
    press(page, "Give this reading")
    look(page, "saipan-loss")
    press(page, "bunker fort strength 4")
    for line in ("battalion: retreated, strength 1.", "Japanese resistance: 396."):
        expect(page.locator("#result")).to_contain_text(line)
    look(page, "saipan-result")
    follow(page, "Your results table")
    expect(page.get_by_text("Column 3:1, row")).to_contain_text("3R")
    expect(page.get_by_text("Column 5:1, row")).to_contain_text("4R")
    page.go_back()
    verified(page)
