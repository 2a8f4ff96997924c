"""One cell: from whatever a person or a spreadsheet wrote to a field's value, and back."""

import datetime
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache

from pipeline.model.declarations import COMPASS, Field, Value
from pipeline.model.findings import BadValueError, Findings, allowed, quoted
from pipeline.model.hexgrid import hex_name, named_hex
from pipeline.scenario.lettering import in_font
from pipeline.support.errors import Place
from pipeline.support.text import tidy

USUAL_SIDES = ("allied", "axis")  # in declarations, these stand for the first side and the second
_LONGEST_NAME = 300
_NONE = frozenset(("", "-", "--", "\u2013", "\u2014", "n/a", "n.a."))
_FLAGS = {
    **dict.fromkeys(("y", "yes", "true", "1", "x", "wahr", "ja", "vrai", "oui", "waar", "verdadero"), 1),
    **dict.fromkeys(("n", "no", "false", "0", "falsch", "nein", "faux", "non", "onwaar", "falso"), 0),
}
_WHOLE = r"([+-]?\d{1,9})(?:[.,](?:0{0,2}|0{4,}))?"  # but not 1,000, which may be a thousand
_SCIENTIFIC = r"\d([.,]\d{1,15})?[Ee]\+0[0-8]"
_MONTH = "(jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]|janv|févr|mars|avr)"
_DATE = (
    rf"(?i)\d\d?(-|\. ?|/){_MONTH}\.?([-/ ]\d{{2,4}})?|{_MONTH}[-/]\d\d?"
    r"|\d\d?(?P<mark>[-/.])\d\d?(?P=mark)(\d\d|\d{4})( .*)?"
    r"|\d{4}[-/]\d\d?[-/]\d\d?([ T].*)?|\d\d\.\d\d\.|4\d{4}"
)
NO_VALUE = "#NO VALUE"  # stands for a formula that no spreadsheet has worked out
_FORMULA_ERROR = (
    r"#(REF!|VALUE!|DIV/0!|NAME\?|N/A|NUM!|NULL!|SPILL!|CALC!|BEZUG!|WERT!|ZAHL!|NV|NO VALUE|##+)"
    r"|(Err|Fehler):\d+"
)
_TRUTH = "true|false|wahr|falsch"
# Text that a spreadsheet might take for a formula, a date, a time or a number.
_CHANGED_BY_SPREADSHEETS = rf"(?i)[-=+@\d(].*|[.,$]\d.*|{_TRUTH}|{_MONTH}\w*[-/. ]+\d.*"
# Of that, what they leave alone: a plain whole number, a list of them, a number before an ordinary word.
_KEPT_BY_SPREADSHEETS = (
    r"(?i)(0|[1-9]\d{0,8})( \d+)*"
    rf"|(?!.*(?<![a-z]){_MONTH}|.*\d ?(e[-+]?\d+|[ap]m?|eur)$|{_TRUTH}).*[a-z].*"
)


class DateText(str):
    """A workbook's cell that is a date or a time."""


def folded(name: object) -> str:
    """A name without its letter case, spaces and punctuation."""
    if len(text := str(name)) > _LONGEST_NAME:  # it names nothing, and long runs of accents normalise slowly
        return text
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text))).casefold()


def cell_text(raw: object) -> str:
    """A cell as tidy text. Spreadsheets hold whole numbers as floats, which formulas leave a little off."""
    if isinstance(raw, str):
        return tidy(raw)
    if isinstance(raw, float) and abs(raw) < 1e15 and abs(raw - round(raw)) < 1e-9:
        return str(round(raw))
    return "" if raw is None else str(raw)


def is_empty(raw: object) -> bool:
    return cell_text(raw).casefold() in _NONE


def is_formula_error(text: str) -> bool:
    return text.startswith(("#", "Err:", "Fehler:")) and bool(re.fullmatch(_FORMULA_ERROR, text))


def whole_number(text: str) -> int | None:
    """The number in 7, 07, 7.0, 7,0 or 7.00E+00."""
    if text.isascii() and text.isdigit() and len(text) < 10:
        return int(text)
    if re.fullmatch(_SCIENTIFIC, text):
        text = cell_text(float(text.replace(",", ".")))
    match = re.fullmatch(_WHOLE, text.removeprefix("'").replace("\u2212", "-"))
    return int(match[1]) if match else None


def _is_guarded(text: str) -> bool:
    """Whether a leading apostrophe only keeps the rest from a spreadsheet, as in '1/1 but not 't Harde."""
    bare = text.lstrip("'")
    risky = (_CHANGED_BY_SPREADSHEETS, _DATE, "#.*", _FORMULA_ERROR)
    return "" != bare != text and (bare.casefold() in _NONE or any(re.fullmatch(p, bare) for p in risky))


def guarded(name: str) -> str:
    """A name as a table file must have it, to be read back the same and never run as a formula."""
    misread = is_empty(name) or is_formula_error(name) or _is_date(name, name) or _is_guarded(name)
    return f"'{name}" if name and (misread or name[0] in "=+-@#") else name


def guarded_in_csv(cell: str) -> str:
    """A CSV file has no text cells, so a spreadsheet that opens it would make a number of 007 or 1/1."""
    changed = re.fullmatch(_CHANGED_BY_SPREADSHEETS, cell) and not re.fullmatch(_KEPT_BY_SPREADSHEETS, cell)
    return f"'{cell}" if changed else cell


def range_of(field: Field, sides: Iterable[str] = USUAL_SIDES) -> str:
    """What a field allows, in words."""
    if field.kind == "text":
        shown = f", of which the game shows {field.width}" * bool(field.short)
        return f"up to {field.longest or field.width} characters{shown}"
    if field.kind == "number":
        return f"{field.low} to {field.high}"
    if field.kind == "flag":
        return "Y or N"
    if field.kind == "list":
        return f"up to {field.width} different numbers from {field.low} to {field.high}, with spaces between"
    if field.kind == "arcs":
        return f"any of {' '.join(COMPASS)}, or a clockwise span such as SW-N"
    if field.kind == "hex":
        return "a hex, such as B1 or FF9"
    if field.kind == "side":
        return " or ".join(sides)
    return ", ".join(field.choices) + (f", or 0 to {field.high}" if field.numbered else "")


@cache
def _choice_numbers(choices: tuple[str, ...]) -> dict[str, int]:
    return {folded(choice): number for number, choice in enumerate(choices)}


class Spelling:
    """How one scenario spells its values and its columns: that depends on the names of its sides."""

    def __init__(self, sides: tuple[str, str] = USUAL_SIDES, names: tuple[str, str] = USUAL_SIDES) -> None:
        self.sides = sides
        spellings = (("1", "2"), USUAL_SIDES, names, sides)  # later ones win
        self._side_numbers = {folded(name): n for pair in spellings for n, name in enumerate(pair)}

    def column(self, field: Field) -> str:
        """A field's name, with the scenario's own word for a side."""
        first, _, rest = field.name.partition("_")
        return (
            f"{self.sides[USUAL_SIDES.index(first)]}_{rest}" if rest and first in USUAL_SIDES else field.name
        )

    def columns(self, fields: Iterable[Field]) -> dict[str, Field]:
        """Fields by each folded name that they answer to."""
        return {folded(name): field for field in fields for name in (field.name, self.column(field))}

    def field(self, name: str, fields: Iterable[Field], what: str = "column") -> Field:
        """The field that a name means."""
        if field := self.columns(fields).get(folded(name)):
            return field
        raise self.unknown(what, name, [*map(self.column, fields)])

    def unknown(self, what: str, name: str, names: list[str]) -> BadValueError:
        """Once the sides are renamed, the nearest name may be the other side's, so both are offered."""
        both = [f"{side}_{name.partition('_')[2].lower()}" for side in self.sides]
        advice = f"did you mean {' or '.join(both)}?" if set(both) <= set(names) else allowed(name, names)
        return BadValueError(f"unknown {what} {quoted(name)}; {advice}")

    def read(self, field: Field, raw: object, place: Place, findings: Findings) -> Value:
        """A cell's value. Raises BadValueError; notes go to `findings`."""
        if isinstance(raw, list | dict):
            raise self._bad(field, "must be a single value")
        text = cell_text(raw)
        if text.casefold() in _NONE:
            if field.required or field.fallback:
                raise self._bad(field, "is empty")
            return field.default
        if is_formula_error(text):
            raise self._bad(field, f"is {text}: a formula that failed, or that no spreadsheet has worked out")
        if field.kind == "text":
            return self._name(field, raw, text, place, findings)
        if field.kind == "hex":
            if (location := named_hex(text)) is None:
                raise self._bad(field, f"is {quoted(text)}")
            return location[0] + 256 * location[1]
        if field.kind == "list":
            return self._list(field, text)
        if field.kind == "arcs":
            return self._arcs(field, text)
        number = whole_number(text[2:-1] if text.startswith('="') else text)
        if field.kind == "number":
            if number is None:
                raise self._bad(field, f"is {quoted(text)}, {_why_no_number(raw, text)}")
            if not field.low <= number <= field.high:
                raise self._bad(field, f"is {number}, out of range")
            return number
        return self._word(field, text, number)

    def read_from(self, field: Field, cells: Mapping[str, object], place: Place, findings: Findings) -> Value:
        """A field's value in a row of cells, taken from its fallback column if need be."""
        raw = cells.get(field.name)
        if (
            field.fallback
            and is_empty(raw)
            and folded(cells.get(field.fallback)) in map(folded, field.choices)
        ):
            raw = cells[field.fallback]
        return self.read(field, raw, place, findings)

    def write(self, field: Field, value: Value) -> str | int:
        """A value as files spell it."""
        if not isinstance(value, int):
            return value or ""
        if field.kind == "hex":
            return hex_name((value % 256, value // 256))
        if field.kind == "arcs":
            return " ".join(point for bit, point in enumerate(COMPASS) if value >> bit & 1)
        words = {"flag": "NY", "side": self.sides, "choice": field.choices}.get(field.kind)
        return words[value] if words and value < len(words) else value

    def _bad(self, field: Field, what: str) -> BadValueError:
        return BadValueError(f"{self.column(field)} {what}; allowed: {range_of(field, self.sides)}")

    def _list(self, field: Field, text: str) -> str:
        written = [whole_number(word) for word in re.split("[,;]? |[,;]", text.removeprefix("'"))]
        found = sorted({n for n in written if n is not None and field.low <= n <= field.high})
        if not len(written) == len(found) <= field.width:
            raise self._bad(field, f"is {quoted(text)}")
        return " ".join(map(str, found))

    def _arcs(self, field: Field, text: str) -> int:
        bits = 0
        for span in re.split("[,; ]+", re.sub(" ?(-|\u2013|TO) ?", "-", text.upper())):
            ends = span.split("-")
            if len(ends) > 2 or not set(ends) <= set(COMPASS):
                raise self._bad(field, f"is {quoted(text)}")
            first, last = COMPASS.index(ends[0]), COMPASS.index(ends[-1])
            for step in range((last - first) % len(COMPASS) + 1):
                bits |= 1 << (first + step) % len(COMPASS)
        return bits

    def _word(self, field: Field, text: str, number: int | None) -> int:
        words = {"flag": _FLAGS, "side": self._side_numbers}.get(field.kind) or _choice_numbers(field.choices)
        if field.numbered and number is not None and field.low <= number <= field.high:
            return number
        # Folding drops punctuation, which in something like 1.5 or -1 would change the meaning.
        word = str(number) if number is not None else folded(text) if text[0].isalpha() else text.casefold()
        if word in words:
            return words[word]
        if field.kind == "flag" or number is not None:
            raise self._bad(field, f"is {quoted(text)}")
        valid = self.sides if field.kind == "side" else field.choices
        raise BadValueError(f"{self.column(field)} is {quoted(text)}; {allowed(text, valid)}")

    def _name(self, field: Field, raw: object, text: str, place: Place, findings: Findings) -> str:
        if text[0] == "'" and _is_guarded(text):
            text = text[1:]
        elif text.startswith('="') and text.endswith('"'):
            text = tidy(text[2:-1])
        elif _is_date(raw, text):
            raise BadValueError(
                f"{field.name} is {quoted(text)}: a spreadsheet has turned a name such as 1/1 into a date; "
                "format the column as text, or put an apostrophe first ('1/1), and type the name again"
            )
        return fitted(field.name, text, field.longest or field.width, place, findings)


def _is_date(raw: object, text: str) -> bool:
    if isinstance(raw, datetime.date | datetime.time | DateText):
        return True
    return len(text) > 4 and not text.isalpha() and bool(re.fullmatch(_DATE, text))


def _why_no_number(raw: object, text: str) -> str:
    if _is_date(raw, text):
        return "a date (format the cell as a number)"
    if re.fullmatch(r"\d{1,3}[.,]\d{3}", text):
        return "which may be a decimal or have a thousands separator (write plain digits)"
    if text.startswith("="):
        return "a formula without its value (open and save the file in a spreadsheet)"
    return "not a whole number"


def fitted(what: str, text: str, width: int, place: Place, findings: Findings) -> str:
    """A name in the characters of the font, if it fits its field."""
    try:
        plain = in_font(text)
    except BadValueError as error:
        advice = ". The file was read as Windows-1252; save it as UTF-8" * (place.file in findings.code_paged)
        raise BadValueError(f"{error}{advice}") from error
    if len(plain) > width:
        raise BadValueError(f"{what} {quoted(plain)} has {len(plain)} characters; allowed: up to {width}")
    if plain != text:
        findings.respelt(place, what, text, plain)
    return plain


def default_values(fields: Iterable[Field]) -> dict[str, Value]:
    """A value for each field: its default, or the least that it allows."""
    return {
        f.name: f.default if not (f.required or f.fallback) else "" if f.kind == "text" else f.low
        for f in fields
    }
