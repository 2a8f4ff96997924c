"""Small random changes to bytes, text, trees and XML. Each takes its dice, so a case can be made again."""

import json
import re
from copy import deepcopy
from xml.etree import ElementTree

NUMBERS = [
    "0", "1", "2", "-1", "7", "15", "16", "27", "39", "127", "128", "255", "256", "999", "65535", "65536",
    "1048576", "2147483648", "4294967295", "18446744073709551615", "9" * 5000, "1.5", "1e308", "nan", "-inf",
]  # fmt: skip
WORDS = [
    "", " ", "-", "Y", "N", "x", "A1", "ZZ99", "7,15", "1 2 3", "(3)", "[2]", "N-S", "allied", "axis", "T14",
    "#REF!", "=1+1", '="', "'", '"', "\\", "#", "1-Jan", "total", "notes", "\n", "\t", "\0", "\x1b[2J",
    "\x7f", "\x85", "\u2028", "\u202e", "\u0301", "\u00b2", "\u0663", "\u00df", "\u0130", "\ufdfa",
    "\U0001f600", "..", "/", "x" * 300, "y" * 5000,
]  # fmt: skip
VALUES = [
    0, 1, 2, -1, 15, 16, 255, 256, 65535, 1 << 31, 1 << 70, 0.5, -2.5, 1e308, float("nan"), float("inf"),
    True, False, [], [1], [[1, 2], "a"], {}, {"from": 1}, {"from": 9, "to": 2}, {"column": "x"}, [{}],
]  # fmt: skip


def word(dice):
    return dice.choice(dice.choice([NUMBERS, WORDS]))


def _rearranged(dice, parts):
    """With a part dropped, doubled, moved or copied over another, or with the end cut off."""
    parts, here, there = list(parts), dice.randrange(len(parts)), dice.randrange(len(parts))
    match dice.randrange(5):
        case 0:
            del parts[here]
        case 1:
            parts.insert(there, parts[here])
        case 2:
            parts[here], parts[there] = parts[there], parts[here]
        case 3:
            parts[here] = parts[there]
        case 4:
            del parts[here:]
    return parts


def in_place(dice, data, span=None):
    """The same number of bytes, with a few changed within a range."""
    changed = bytearray(data)
    for _ in range(dice.choice([1, 1, 2, 4, 16]) if data else 0):
        start = dice.choice(span or range(len(data)))
        for at in range(start, min(start + dice.choice([1, 1, 1, 2, 4]), len(data))):
            edge = dice.choice([0, 1, 10, 27, 127, 128, 254, 255])
            near = dice.choice([changed[at] ^ 1 << dice.randrange(8), changed[at] + dice.choice([-1, 1])])
            changed[at] = dice.choice([edge, near % 256, dice.randrange(256)])
    return bytes(changed)


def of_bytes(dice, data):
    if len(data) < 2 or dice.random() < 0.7:
        return in_place(dice, data)
    size = max(1, len(data) // dice.choice([2, 7, 100]))
    return b"".join(_rearranged(dice, [data[at : at + size] for at in range(0, len(data), size)]))


def of_text(dice, text):
    """With lines rearranged or words replaced: by others of the same text, or by awkward ones."""
    for _ in range(dice.choice([1, 1, 2, 5])):
        found = list(re.finditer(r"\w+" if dice.random() < 0.8 else r"\W", text))
        if not found or dice.random() < 0.2:
            text = "\n".join(_rearranged(dice, text.split("\n")))
            continue
        old = dice.choice(found)
        alike = [other[0] for other in found if other[0].isdigit() == old[0].isdigit()]
        text = text[: old.start()] + dice.choice([word(dice), dice.choice(alike)]) + text[old.end() :]
    return text


def _slots(tree):
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        yield tree, key
        if isinstance(value, dict) or (isinstance(value, list) and len(value) < 100):
            yield from _slots(value)


def of_tree(dice, tree, keys=()):
    """Lists and dicts, with entries dropped, renamed (perhaps to one of `keys`) or given other values."""
    tree = deepcopy(tree)
    for _ in range(dice.choice([1, 1, 2, 3])):
        if not (slots := list(_slots(tree))):
            break
        (parent, key), (other, its_key) = dice.choice(slots), dice.choice(slots)
        kind = dice.randrange(6)
        if kind == 0:
            del parent[key]
        elif kind == 1 and isinstance(parent, dict):
            parent[dice.choice([word(dice), str(its_key), dice.choice(keys or [""])])] = parent.pop(key)
        else:
            parent[key] = deepcopy(dice.choice([other[its_key], dice.choice(VALUES), word(dice)]))
    return tree


def toml_text(tree):
    """A tree as TOML, with inline tables."""

    def written(value):
        if isinstance(value, dict):
            return f"{{{', '.join(f'{written(key)} = {written(one)}' for key, one in value.items())}}}"
        if isinstance(value, list):
            return f"[{', '.join(map(written, value))}]"
        text = repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)
        return text.replace("\x7f", "\\u007f")

    return "".join(f"{written(key)} = {written(value)}\n" for key, value in tree.items())


def of_xml(dice, data):
    """Well-formed XML, mostly, with other attributes, text or children."""
    root = ElementTree.fromstring(data)
    by_tag = {}
    for element in root.iter():
        by_tag.setdefault(element.tag, []).append(element)
    for _ in range(dice.choice([1, 1, 2, 4])):
        element, other = (dice.choice(dice.choice(list(by_tag.values()))) for _ in range(2))
        new = re.sub("[\0\x1b]", "\n", word(dice))
        kind, names = dice.randrange(8), list(element.attrib)
        if kind < 3 and names:
            name = dice.choice(names)
            numbered = re.sub("[0-9]+", lambda _: dice.choice(NUMBERS), element.get(name))
            element.set(name, dice.choice([new, numbered]))
        elif kind == 3 and names:
            del element.attrib[dice.choice(names)]
        elif kind == 4:
            element.attrib |= other.attrib
        elif kind == 5:
            element.append(deepcopy(other))
        elif len(element):
            element[:] = _rearranged(dice, element)
        else:
            element.text = dice.choice([new, of_text(dice, element.text or "")])
    return ElementTree.tostring(root)
