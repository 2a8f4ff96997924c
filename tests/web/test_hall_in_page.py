"""The Hall of Valor in the browser."""

from pipeline.machines.emulator import RETURN
from pipeline.verify import shell
from tests.harness.hall import sign, won_game
from tests.harness.scenarios import template
from tests.harness.tabs import DESKTOP, Tab

CORPS = template("corps")


def test_two_tabs_sign_one_hall_which_outlasts_a_reload_and_stays_text(new_profile, address_of):
    profile, address = new_profile(**DESKTOP), address_of(CORPS)
    tabs = first, second = Tab(profile, address), Tab(profile, address)
    for seed, tab in enumerate(tabs):
        tab.open_game(won_game(CORPS, seed, lead=10 + seed))
        tab.page.locator("[data-key='A']").wait_for()  # the page's own keys come up for the name
    sign(first, "<HR>&LT;")
    sign(second, "SECOND")
    first.reload()
    shell.go_to_setup(first)
    first.type("H")
    assert [row.split() for row in first.text() if "*" in row] == [
        ["SECOND", "*", "11"],
        ["<HR>&LT;", "*", "10"],
    ]
    assert not first.page.locator("#words *").count()
    assert all(row.startswith("Automatic") for row in first.stored())


def test_a_damaged_hall_begins_again_and_a_refusal_is_told(tab_with):
    tab = tab_with(CORPS)
    tab.page.evaluate("(key) => localStorage.setItem(key, 'SFhIVgEAAAAA')", f"hexpress/{CORPS.stem}/hall")
    tab.open_game(won_game(CORPS))
    tab.page.locator("[data-key='A']").wait_for()
    tab.page.evaluate("() => { window.kept = Storage.prototype.setItem; Storage.prototype.setItem = null; }")
    tab.type("ME" + RETURN)
    assert tab.sees("Try again?") and "your result is NOT kept" in tab.notice
    tab.page.evaluate("() => { Storage.prototype.setItem = window.kept; }")
    tab.type("Y")
    assert tab.sees("ME ") and not tab.notice
    tab.reload()
    shell.go_to_setup(tab)
    tab.type("H")
    assert tab.sees("ME ")
