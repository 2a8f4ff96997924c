"""Bringing any picture down to the size of the screen and a few colours."""

from collections.abc import Mapping
from itertools import combinations_with_replacement

from PIL import Image

from pipeline.art.palette import RGB
from pipeline.model.screen import PICTURE_LINES

_ASPECT = 2.0  # of the picture area on a monitor
_STRETCH = 1.15  # a picture this near to that shape is stretched; any other gets black bars
FLAT_COLOURS = 48  # a picture with more is taken for a photograph: smoothed, and dithered
_GRAIN = 0.06  # how much the contrast within a dither counts against it


def difference(a: RGB, b: RGB) -> int:
    """How unlike two colours look."""
    return 3 * (a[0] - b[0]) ** 2 + 4 * (a[1] - b[1]) ** 2 + 2 * (a[2] - b[2]) ** 2


def is_flat(picture: Image.Image) -> bool:
    return picture.getcolors(FLAT_COLOURS) is not None


def on_black(picture: Image.Image) -> Image.Image:
    """A picture from `read_picture`, in RGB."""
    flattened = Image.new("RGB", picture.size)
    flattened.paste(picture, mask=picture)
    flattened.info = picture.info
    return flattened


def fit(picture: Image.Image, width: int, shape: float | None = None) -> Image.Image:
    """The whole of an RGB picture on a black screen of this width.

    `shape` is how much wider it is than the screen, at the same height. Without it, its pixels are square.
    """
    if shape is None:
        shape = picture.width / picture.height / _ASPECT
        shape = 1 if 1 / _STRETCH < shape < _STRETCH else shape
    size = max(1, round(width * min(shape, 1))), max(1, round(PICTURE_LINES / max(shape, 1)))
    resized = picture.resize(size, Image.Resampling.NEAREST if is_flat(picture) else Image.Resampling.LANCZOS)
    screen = Image.new("RGB", (width, PICTURE_LINES))
    screen.paste(resized, ((width - size[0]) // 2, (PICTURE_LINES - size[1]) // 2))
    screen.info = picture.info
    return screen


def rgb_pixels(picture: Image.Image) -> list[RGB]:
    data = picture.convert("RGB").tobytes()
    return list(zip(data[0::3], data[1::3], data[2::3], strict=True))


def _shades(picture: Image.Image) -> tuple[list[RGB], bytes]:
    """The colours, with a photograph's brought down to a number that can be searched; and each pixel's."""
    indexed = picture.quantize(FLAT_COLOURS, dither=Image.Dither.NONE)
    channels = iter(indexed.getpalette() or ())
    return list(zip(channels, channels, channels, strict=True)), indexed.tobytes()


def best_colours(picture: Image.Image, colours: Mapping[int, RGB], count: int) -> dict[int, RGB]:
    """The few of a machine's colours that serve a picture best."""
    palette, pixels = _shades(picture)
    shades = [(shade, pixels.count(n)) for n, shade in enumerate(palette) if n in pixels]
    errors = {value: [n * difference(shade, rgb) for shade, n in shades] for value, rgb in colours.items()}
    nearest = {min(errors, key=lambda value: errors[value][n]) for n in range(len(shades))}
    if len(nearest) <= count and is_flat(picture):
        return {value: colours[value] for value in sorted(nearest)}
    chosen: list[int] = []
    # Add the colour that helps most, and once there are enough, reconsider each in turn.
    for _ in range(3 * count):
        chosen = chosen[-(count - 1) :]
        least = [min((errors[value][n] for value in chosen), default=1 << 62) for n in range(len(shades))]
        chosen.append(min(errors, key=lambda value: sum(map(min, least, errors[value]))))
    return {value: colours[value] for value in sorted(chosen)}


def match_colours(picture: Image.Image, colours: Mapping[int, RGB], chequered: bool = True) -> bytes:
    """Each pixel's value among these colours. A photograph is dithered, chequered or by line."""
    pairs = [(v, v) for v in colours] if is_flat(picture) else list(combinations_with_replacement(colours, 2))
    blends = []
    for first, second in pairs:
        a, b = colours[first], colours[second]
        blend = (a[0] + b[0]) // 2, (a[1] + b[1]) // 2, (a[2] + b[2]) // 2
        blends.append((blend, _GRAIN * difference(a, b), (first, second)))
    (palette, pixels), width = _shades(picture), picture.width
    best = [
        min((difference(shade, blend) + grain, pair) for blend, grain, pair in blends)[1] for shade in palette
    ]
    values, others = (bytearray(pixels.translate(bytes(each).ljust(256))) for each in zip(*best, strict=True))
    for y, start in enumerate(range(0, len(pixels), width)):
        if chequered or y % 2:
            dots = slice(start + (y + 1) % 2, start + width, 2 if chequered else 1)
            values[dots] = others[dots]
    return bytes(values)
