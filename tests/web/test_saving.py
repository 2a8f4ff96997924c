"""Saved games in the browser, in files and in links, and by mail with a C64."""

import lzma

import pytest

from pipeline.layout.saves import digest, unpack_save
from pipeline.machines.emulator import ESCAPE
from pipeline.model.image import AUTOSAVE
from pipeline.scenario.folder import load_scenario
from pipeline.verify import shell
from pipeline.verify.lockstep import state_of
from tests.harness.media import D64, flipped
from tests.harness.player import Player
from tests.harness.scenarios import bundled, edit, template
from tests.harness.tabs import DESKTOP, Beside, Tab
from tests.kept.formats import ALONE, BY_MAIL, KEPT

CORPS = template("corps")


def game_of(scenario, seed=3):
    player = Player(scenario).start(seed)
    player.save()
    return player.saves[1]


def next_turn(tab):
    tab.type("FY")
    if tab.sees("news"):
        tab.type(" ")
    return tab.digest()


def stored_digests(tab):
    tab.button("Games")
    found = set()
    for button in tab.page.locator("#stored").get_by_text("Download").all():
        with tab.page.expect_download() as download:
            button.click()
        found.add(digest(unpack_save(download.value.path().read_bytes()).state))
    tab.type(ESCAPE)
    return found


def test_the_last_turn_and_all_four_slots_outlast_a_reload(tab_with):
    player, slots = Beside(CORPS, tab := tab_with(CORPS)).start_fast(), {}
    for slot in (1, 2, 3, 4):
        player.save(slot)
        player.back_to_battle()
        slots[slot] = player.digest()
        player.play_on()
    tab.reload()
    tab.button("Continue")
    assert tab.digest() == player.digest()
    assert sum("Automatic" in row for row in tab.stored()) == 1
    tab.button("Games")
    tab.page.locator("#stored li", has_text="Slot 2").get_by_text("Open").click()
    assert tab.digest() == slots[2]
    for slot, saved in slots.items():
        tab.reload()
        shell.go_to_setup(tab)
        shell.load(tab, slot)
        assert tab.digest() == saved


def test_the_game_s_own_menus_load_the_automatic_save_and_turn_it_off(tab_with):
    reached = next_turn(tab := tab_with(CORPS).begin())
    tab.type("G")
    assert tab.sees("Autosave: on")
    tab.type("AB")
    assert next_turn(tab) != reached
    tab.reload()
    shell.go_to_setup(tab)
    shell.load(tab, AUTOSAVE)
    assert tab.digest() == reached
    next_turn(tab)
    assert len(tab.stored()) == 1


def test_two_tabs_keep_their_own_games(new_profile, address_of):
    profile, address = new_profile(**DESKTOP), address_of(CORPS)
    first = Tab(profile, address).begin()
    (second := Tab(profile, address)).button("Continue")
    second.type(CORPS.rules.sample_orders)
    digests = {next_turn(first), next_turn(second)}

    third = Tab(profile, address)
    assert len(digests) == 2 and digests <= stored_digests(third)

    shell.save(first, 1)
    second.type("GS1")
    assert second.sees("Replace it?")
    unasked = next_turn(first)
    shell.save(first, 1)
    next_turn(first)
    second.type("Y")
    assert unasked in stored_digests(third)


def test_another_scenario_or_edition_leaves_the_games_alone(new_profile, address_of):
    profile = new_profile(**DESKTOP)
    old = Tab(profile, address_of(CORPS)).begin()
    shell.save(old, 1)
    game, kept = old.game(), old.page.evaluate("({ ...localStorage })")
    old.page.close()

    for scenario in (template("desert"), edit(template("corps"), "settings", allied_naval_support=20)):
        tab = Tab(profile, address_of(scenario))
        assert not tab.page.is_visible("#resume")
        shell.save(tab.begin(), 1)
    assert sum("another edition" in row for row in tab.stored()) == 2
    assert kept.items() < tab.page.evaluate("({ ...localStorage })").items()

    reworded = template("corps")
    reworded.prose.title = "Second printing"
    (tab := Tab(profile, address_of(reworded))).button("Continue")
    assert tab.digest() == digest(unpack_save(game).state)


REFUSE = (
    "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })"
)
FILL = """for (let size = 2 ** 22, n = 0; size >= 1; n++) {
    try { localStorage.setItem(n, "x".repeat(size)) } catch { size /= 2 }
}"""


@pytest.mark.parametrize(
    ("script", "words"), [(REFUSE, "refuses"), (FILL, "is full")], ids=["refused", "full"]
)
def test_storage_that_fails_is_told_and_the_file_offered(new_profile, address_of, script, words):
    (profile := new_profile(**DESKTOP)).add_init_script(script)
    tab = Tab(profile, address_of(CORPS)).begin()
    assert words in tab.notice and "NOT saved" in tab.notice
    assert unpack_save(tab.download("Download the game")).state == Player(CORPS).start().state()
    shell.start_saving(tab, 1)
    assert tab.sees("The game is NOT saved")


def test_a_link_carries_the_game_and_a_damaged_one_is_refused(new_profile, address_of):
    address = address_of(CORPS)
    sender = Tab(new_profile(**DESKTOP), address).begin()
    sent = next_turn(sender)
    sender.button("Games")
    sender.button("Make a link")
    sender.page.wait_for_selector("#copied:not(:empty)")
    name, _, game = sender.page.input_value("#link").partition("#")
    assert name == "game.html"

    receiver = Tab(new_profile(**DESKTOP), f"{address}#{game[:-20]}")
    receiver.page.wait_for_selector("#notice:has-text('The link is damaged')")
    receiver.page.goto(f"{address}#{game}")
    receiver.page.wait_for_selector("#notice", state="hidden")
    assert receiver.digest() == sent and receiver.page.evaluate("location.href") == address


def test_a_damaged_or_foreign_file_is_refused_and_the_battle_kept(tab_with):
    tab, sound = tab_with(CORPS).begin(), game_of(CORPS)
    before = tab.text(), tab.digest()
    for game, words in (
        (flipped(sound, 100), "is damaged"),
        (sound[:200], "is damaged"),
        (b"", "is not of this game"),
        (b"<script>" * 10_000, "is not of this game"),
        (game_of(template("desert")), "is for another rule set"),
        (game_of(bundled("arnhem")), "is of another scenario"),
    ):
        tab.open_game(game)
        assert words in tab.notice and "Nothing was loaded" in tab.notice
    assert (tab.text(), tab.digest()) == before


def test_a_password_guards_a_game_that_is_opened(tab_with):
    player = Beside(CORPS, tab := tab_with(CORPS)).start_fast(players=("human", "human"))
    player.type("PKEY\rKEY\r")
    player.settle()
    tab.reload()
    tab.button("Continue")
    tab.type("BWRONG\r" + ESCAPE)
    assert not tab.page.is_visible("#map")
    tab.type("BKEY\r")
    assert tab.text()[19:] == player.text()[19:]


@pytest.mark.parametrize("rules", ["carrier", "island"])
def test_a_game_on_a_disk_of_the_first_release_opens(tab_with, hexpress, tmp_path, rules):
    kept = KEPT / "1" / rules
    (tmp_path / "old.d64").write_bytes(lzma.decompress((kept / f"{rules}.d64.xz").read_bytes()))
    told = hexpress("mail", "--source=old.d64", f"--slot={ALONE}", "--target=old.sav").out
    tab = tab_with(load_scenario(kept / "scenario"))
    tab.open_game((tmp_path / "old.sav").read_bytes())
    assert not tab.notice and tab.page.get_attribute("#resume", "hidden") is not None
    assert digest(unpack_save((tmp_path / "old.sav").read_bytes()).state) in told
    assert (
        "there already"
        in hexpress("mail", "--source=old.d64", f"--slot={BY_MAIL}", "--target=old.sav", code=1).err
    )


def test_from_the_page_to_a_c64_and_back(tab_with, built_image, at_setup, hexpress, tmp_path):
    arnhem, disk = bundled("arnhem"), built_image("arnhem", D64)
    player = Beside(arnhem, tab := tab_with(arnhem)).start_fast()
    player.type(arnhem.rules.sample_orders)
    (tmp_path / "sent.sav").write_bytes(tab.game())
    hexpress("mail", "--source=sent.sav", "--target", disk)

    c64 = at_setup(disk)
    shell.load(c64, 1)
    assert digest(state_of(c64)) == player.digest()
    player.give = c64.type
    player.tab = c64
    player.play_on()
    shell.save(c64, 2)
    c64.close()

    hexpress("mail", "--source", disk, "--slot=2", "--target=reply.sav")
    tab.open_game((tmp_path / "reply.sav").read_bytes())
    assert tab.digest() == player.digest() and player.peek("turn") > 0
