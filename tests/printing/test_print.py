"""`print`, for every rule set: the PDF is read back by another library, and drawn by a third."""

import io
import math
import re
import subprocess
from collections import Counter
from functools import cache

import pytest
from PIL import Image
from pypdf import PdfReader

from pipeline.games import RULE_SETS
from pipeline.machines import TARGETS
from pipeline.model.names import shortened
from pipeline.printing.art import SEA
from pipeline.printing.board import OVERLAP
from pipeline.printing.booklet import booklet, pieces_of, track_of
from pipeline.printing.document import MARGIN, PAPERS, SIDE_COLOURS
from pipeline.printing.tables import printed_tables
from pipeline.scenario.folder import bundled_names
from tests.harness.scenarios import bundled, each_rule_set, edit, template

POINTS = 72 / 25.4  # in a millimetre


class Printed:
    def __init__(self, scenario, paper="a4"):
        self.scenario, (self.data, _) = scenario, booklet(scenario, paper)
        self.pages = PdfReader(io.BytesIO(self.data), strict=True).pages
        self.texts = [self._placed(page) for page in self.pages]

    @staticmethod
    def _placed(page):
        """Each string that a page shows, and where it begins, in millimetres from the top left."""
        found, at, height = [], None, float(page.mediabox.height)
        for operands, operator in page.get_contents().operations:
            if operator == b"Td":
                at = float(operands[0]) / POINTS, (height - float(operands[1])) / POINTS
            elif operator == b"Tj":
                found.append((operands[0].get_original_bytes().decode("latin-1"), *at))
        return found

    def page_with(self, words):
        return next(n for n, texts in enumerate(self.texts) if any(words == text for text, *_ in texts))

    def words(self, first=0, last=None):
        return " ".join(text for texts in self.texts[first:last] for text, *_ in texts)

    def sheets(self):
        titles = ((re.match(r"Map sheet (\w+)", self.words(n, n + 1)), n) for n in range(len(self.pages)))
        return {title[1]: n for title, n in titles if title}

    def picture(self, page):
        command = ["pdftoppm", "-r", "40", "-f", str(page + 1), "-l", str(page + 1), "-singlefile"]
        drawn = subprocess.run(command, input=self.data, capture_output=True, check=True)
        return Image.open(io.BytesIO(drawn.stdout))


@cache
def printed(name, paper="a4"):
    return Printed(template(name) if name in RULE_SETS else bundled(name), paper)


each_scenario = pytest.mark.parametrize(
    ("name", "paper"),
    [
        *((name, "a4") for name in RULE_SETS),
        ("saipan", "letter"),
        *(pytest.param(name, paper, marks=pytest.mark.soak) for name in bundled_names() for paper in PAPERS),
    ],
)


@each_scenario
def test_every_hex_is_numbered_once_inside_the_cutting_marks_and_the_sheets_join(name, paper):
    pdf, edge = printed(name, paper), MARGIN + OVERLAP
    hex_map, size = pdf.scenario.map, pdf.scenario.rules.paper.hex_size
    names = {hex_map.name(at): at for at in hex_map.hexes}
    corners, seen = {}, set()
    for sheet, page in pdf.sheets().items():
        # Every number of one length lies alike in its hex, so each tells where the map's corner is.
        numbers = [(text, x, y) for text, x, y in pdf.texts[page] if text in names]
        tops = [y - size * (names[text][1] + names[text][0] % 2 / 2) for text, _, y in numbers]
        lefts = [x - size * math.sqrt(3) / 2 * names[text][0] for text, x, _ in numbers]
        assert max(tops) - min(tops) < 0.05 and max(lefts) - min(lefts) < size / 4
        corners[sheet] = max(lefts), tops[0]
        width, height = (float(length) / POINTS for length in pdf.pages[page].mediabox.upper_right)
        seen |= {
            text for text, x, y in numbers if MARGIN <= x <= width - edge and MARGIN <= y <= height - edge
        }
    assert seen == names.keys()
    for sheet, page in pdf.sheets().items():
        for other in re.findall(r"joins (\w+)", pdf.words(page, page + 1)):
            assert f"joins {sheet}" in pdf.words(pdf.sheets()[other], pdf.sheets()[other] + 1)
            if other[1:] == sheet[1:]:
                assert corners[other][1] == pytest.approx(corners[sheet][1], abs=0.05)


@each_scenario
def test_the_pages_are_of_the_paper_and_no_ink_reaches_their_edges(name, paper):
    pdf = printed(name, paper)
    for page in pdf.pages:
        size = sorted(float(length) / POINTS for length in page.mediabox.upper_right)
        assert size == pytest.approx(PAPERS[paper], abs=0.1)
    for page in {*range(len(pdf.pages))} - {*list(pdf.sheets().values())[1:-1]}:
        picture = pdf.picture(page)
        left, top, right, bottom = picture.convert("L").point(lambda grey: grey < 250).getbbox()
        assert min(left, top, picture.width - right, picture.height - bottom) >= 5 / 25.4 * 40, page


@each_scenario
def test_it_has_the_briefing_the_counters_the_track_and_the_tables(name, paper):
    pdf = printed(name, paper)
    scenario, counters = pdf.scenario, pdf.page_with("Counters")
    track = pdf.page_with(f"{scenario.rules.paper.period} and reinforcement track")
    front = pdf.words(0, pdf.page_with("The map"))
    assert " ".join(scenario.prose.briefing.split()) in " ".join(front.split())
    assert all(f"{scenario.stem}.{target.extension}" in front for target in TARGETS) and "CALL-151" in front

    units = [piece for piece in pieces_of(shortened(scenario)) if piece.counter is not None]
    cut_out = Counter(text for texts in pdf.texts[counters:track] for text, *_ in texts)
    assert len(units) >= len(scenario.units())
    assert cut_out >= Counter(filter(None, (text for piece in units for text in (piece.name, piece.factors))))

    rest = {text for texts in pdf.texts[track:] for text, *_ in texts}
    assert len(track_of(scenario)) > 1 and rest >= {str(turn.number) for turn in track_of(scenario)}
    for chart in printed_tables(scenario):
        assert rest >= {chart.title, *(str(cell) for row in chart.rows for cell in row)} - {""}


@each_rule_set
def test_the_map_and_the_counters_are_in_colour(rules):
    pdf = printed(rules.name)

    def colours(page):
        return {colour for _, colour in pdf.picture(page).getcolors(1 << 20)}

    assert colours(pdf.page_with("Counters")) >= {*SIDE_COLOURS}
    assert sum(max(colour) - min(colour) > 40 for colour in colours(pdf.page_with("The map"))) > 3


@each_rule_set
def test_a_rule_set_leaves_out_only_real_tables(rules):
    assert {*rules.paper.left_out} <= {table.name for table in rules.tables}


def test_the_islands_combat_table_is_laid_out_as_the_sheets_print_it():
    pdf = printed("saipan", "letter")
    words = pdf.words(pdf.page_with("Combat results"))
    assert "Clear -7 -6,5 -4,3 -2 -1 0 +1 +2,3 +4,5 +6,7 +8,9 +10 Die 1 A1 A1 A1 \xb7 \xb7 D1" in words
    assert "6 Marines" in words and "15 Jun Support 12:0 US: 6 new" in words
    assert SEA in {colour for _, colour in pdf.picture(pdf.sheets()["A1"]).getcolors(1 << 20)}


def test_a_scenarios_own_words_stay_words():
    scenario, odd = template("island"), r"{nb}) \ (**"
    scenario.prose.title = scenario.prose.briefing = f"{odd} __x__ [a](b)"
    pdf = Printed(edit(scenario, "units", name=odd[:10]))
    assert pdf.words(0, 1).count(scenario.prose.title) == 2 and odd[:10] in pdf.words(1)


def test_the_command_writes_the_same_bytes_again_and_a_file_for_each_variation(hexpress, tmp_path):
    hexpress("new", "--like", "island", "--out", "mine")
    told = hexpress("print", "--scenario", "mine", "--paper", "A4").out
    assert (tmp_path / "images/landing.pdf").read_bytes() == printed("island").data
    assert f"landing.pdf: {len(printed('island').pages)} pages" in told
    hexpress("print", "--scenario", "mine", "--variation", "no-ships", "--out", "other")
    assert (tmp_path / "other/landing+no-ships.pdf").read_bytes() != printed("island").data


def test_an_unknown_paper_is_refused(hexpress, tmp_path):
    told = hexpress("print", "--scenario", "saipan", "--paper", "a3", code=1).err
    assert '--paper: "a3" is not known; allowed: a4, letter' in told and not list(tmp_path.iterdir())


def test_the_squad_record_pad_has_a_page_for_each_side_with_all_its_squads():
    scenario = bundled("strong-point")
    pads = [text for page in Printed(scenario).pages if "Squad Record Pad" in (text := page.extract_text())]
    assert len(pads) == 2
    for side, text in enumerate(pads):
        squads = [each.name for each in pieces_of(scenario) if each.side == side and each.counter is not None]
        assert squads and re.findall(r"\b\d{3} \w+", text) == squads
