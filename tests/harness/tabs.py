"""A game in a tab of Chromium, worked as a player works it."""

import io
import re
from base64 import b64decode

from PIL import Image

from pipeline.layout.saves import digest, unpack_save
from pipeline.machines.emulator import ESCAPE, RETURN, TEXT_COLUMNS, TEXT_ROWS
from pipeline.model.screen import HEX_BYTES, HEX_LINES, HEX_PITCH, hex_top
from pipeline.verify import shell
from tests.harness.player import Player

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
KEY_NAMES = {RETURN: "Enter", ESCAPE: "Escape"}
_WORDS_WHEN_IDLE = """(id) => new Promise((done) => {
    const element = document.getElementById(id);
    const look = () => element.ariaBusy === "false" && done(document.getElementById("words").textContent);
    new MutationObserver(look).observe(element, { attributes: true });
    look();
})"""


class Tab:
    def __init__(self, profile, address):
        self.page = profile.new_page()
        self.page.goto(address)
        self.text()

    def text(self):
        """Once the game wants a key."""
        return self.page.evaluate(_WORDS_WHEN_IDLE, "screen").split("\n")

    def type(self, keys):
        for key in keys:
            self.page.keyboard.press(KEY_NAMES.get(key, key.lower()))
            self.text()

    def sees(self, words):
        return shell.shows(self, words)

    def begin(self, seed=7, keys=""):
        """From the title into a battle, at the fast pace."""
        shell.go_to_setup(self)
        self.type(f"{keys}N{seed}{RETURN}PB")
        return self

    def reload(self):
        self.page.reload()
        self.text()

    def button(self, label):
        self.page.get_by_role("button", name=label).first.click()

    @property
    def notice(self):
        return self.page.text_content("#notice")

    def point(self, x, y):
        """The place on the page of one on the screen, which is counted in characters."""
        box = self.page.locator("#screen").bounding_box()
        return box["x"] + box["width"] * x / TEXT_COLUMNS, box["y"] + box["height"] * y / TEXT_ROWS

    def hex_point(self, column, row):
        """That of the middle of a hex of the view."""
        return self.point(column * HEX_PITCH + HEX_BYTES / 2, (hex_top(column, row) + HEX_LINES / 2) / 8)

    def picture(self, name="screen"):
        """All the pixels of a canvas, once the game wants a key."""
        self.text()
        if name == "map":
            self.page.evaluate(_WORDS_WHEN_IDLE, "side")
        address = self.page.evaluate("(id) => document.getElementById(id).toDataURL()", name)
        return Image.open(io.BytesIO(b64decode(address.partition(",")[2]))).convert("RGB")

    def download(self, label):
        with self.page.expect_download() as download:
            self.button(label)
        return download.value.path().read_bytes()

    def game(self):
        """The battle in progress, as a file."""
        self.text()
        self.button("Games")
        game = self.download("Download this game")
        self.page.keyboard.press("Escape")
        self.page.focus("#screen")
        return game

    def digest(self):
        return digest(unpack_save(self.game()).state)

    def open_game(self, game):
        self.button("Games")
        self.page.set_input_files("#file", {"name": "a.sav", "mimeType": "text/plain", "buffer": game})
        self.page.wait_for_selector("#games", state="hidden")
        self.page.focus("#screen")
        self.text()

    def stored(self):
        """What the list of saved games says of each, without the time."""
        self.text()
        self.button("Games")
        rows = self.page.locator("#stored span").all_text_contents()
        self.page.keyboard.press("Escape")
        self.page.focus("#screen")
        return [row.partition(". Saved")[0] for row in rows]


class Beside(Player):
    """A game on sim, whose keys also go to a tab. In a battle the two screens must agree after each."""

    def __init__(self, scenario, tab):
        super().__init__(scenario)
        self.tab = tab
        self.poke("host_autosaves", 1)
        self.poke("autosave_on", 1)

    def press(self, key):
        self.give(key)
        super().press(key)
        shown = self.tab.text()
        if self.peek("shell_stage") == self.symbols["IN_BATTLE"]:
            assert shown == self.text()

    def give(self, key):
        self.tab.page.keyboard.press(KEY_NAMES.get(key, key.lower()))

    def start_fast(self, seed=7, players=("human", "computer")):
        self.to_setup()
        self.press("P")
        return self.start(seed, players)

    def in_view(self, location):
        return self.tab.hex_point(location[0] - self.peek("view_x"), location[1] - self.peek("view_y"))


class ByMouse(Beside):
    """Clicks on the screen, where that offers the key. Otherwise on the page's own keys."""

    typed = ""  # by those

    def give(self, key):
        mouse, name = self.tab.page.mouse, {RETURN: "RETURN", " ": "SPACE"}.get(key, re.escape(key))
        offers = [
            (found.start() + 0.5, y + 0.5)
            for y, row in enumerate(self.tab.text())
            for found in re.finditer(rf"(?<!\S){name}(:| {{6}}\S| Yes| Move )", row)
        ]
        if key == ESCAPE:
            mouse.click(*self.tab.point(1, 1), button="right")
        elif offers:
            mouse.click(*self.tab.point(*offers[-1]))
        elif key == " " and self.sees("ny key"):
            mouse.click(*self.tab.point(20, 10))
        else:
            self.typed += key
            self.page_key(key).click()

    def page_key(self, key):
        found = self.tab.page.locator(f"[data-key='{KEY_NAMES.get(key, key)}']")
        if not found.is_visible():
            self.tab.button("Keys")
        return found

    def play_on(self):
        """By the menu of commands."""
        self.type(ESCAPE + "F")
        if self.sees("all your orders?"):
            self.press("Y")
        self.settle()


class ByTouch(ByMouse):
    """Taps the buttons under the screen."""

    def give(self, key):
        offer = self.tab.page.locator("#choices button", has_text=re.compile(rf"^{re.escape(key)}[: ]"))
        if key.isalnum() and offer.count():
            offer.first.tap()
        else:
            self.typed += key
            self.page_key(key).tap()
