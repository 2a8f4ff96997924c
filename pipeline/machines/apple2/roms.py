"""The ROMs that MAME's Apple II Plus runs on: our stand-ins, or the user's own."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.art.font import FIRST_CHARACTER, glyphs
from pipeline.machines.apple2.graphics import GRAPHICS
from pipeline.machines.firmware import Rom, find_roms, search_roms
from pipeline.support.resources import ASM

_CHARACTERS, _MONITOR = "341-0036.chr", "341-0020-00.f8"
_CARD, _SEQUENCER = "341-0027-a.p5", "341-0028-a.rom"
_SERIAL_CARD = "341-0065-a.bin"
_BASIC = {
    "341-0011.d0": 0x6F05F949,
    "341-0012.d8": 0x1F08087C,
    "341-0013.e0": 0x2B8D9A89,
    "341-0014.e8": 0x5719871A,
    "341-0015.f0": 0x9A04EECF,
}
_CHIP = 2048

# By the file name that MAME looks for. The checksums are those of `mame -listroms apple2p`.
MACHINE_ROMS = {
    **{name: Rom(f"Applesoft ROM {name}", _CHIP, [crc]) for name, crc in _BASIC.items()},
    _MONITOR: Rom(f"Autostart ROM {_MONITOR}", _CHIP, [0x079589C4]),
}
DISK_ROMS = {_CARD: Rom(f"Disk II boot ROM {_CARD}", 256, [0xCE7144F6])}
OPTIONAL_ROMS = {  # no program can read these, so many collections lack them
    _CHARACTERS: Rom(f"character ROM {_CHARACTERS}", _CHIP, [0x64F415C6]),
    _SEQUENCER: Rom(f"Disk II sequencer ROM {_SEQUENCER}", 256, [0xB72A2C70]),
}

_CLEAR, _HOLD, _SHIFT_0, _SENSE, _LOAD, _SHIFT_1 = 0x0, 0x8, 0x9, 0xA, 0xB, 0xD


# Reading keeps the time of Apple's sequencer to the clock, since a program's faults show only at some phases:
# a 1 is shifted in 3 clocks after its pulse, and a 0 after each 8 more without one. A finished nibble stays
# until the second bit of the next is known, and those two bits are then replayed.
_PULSE_SEEN, _REPLAY_11, _REPLAY_10 = 8, 11, 13


def _assembling(state: int, pulse: bool) -> tuple[int, int]:
    """States 0 to 7 count the clocks since a shift."""
    steps = {
        _PULSE_SEEN: (_PULSE_SEEN + 1, _HOLD),
        _PULSE_SEEN + 1: (_PULSE_SEEN + 2, _HOLD),
        _PULSE_SEEN + 2: (0, _SHIFT_1),
        _REPLAY_11: (_REPLAY_11 + 1, _SHIFT_1),
        _REPLAY_11 + 1: (2, _SHIFT_1),
        _REPLAY_10: (_REPLAY_10 + 1, _SHIFT_1),
        _REPLAY_10 + 1: (_PULSE_SEEN if pulse else 3, _SHIFT_0),
    }
    if state in steps:
        return steps[state]
    if pulse:
        return _PULSE_SEEN, _HOLD
    return (0, _SHIFT_0) if state >= 7 else (state + 1, _HOLD)


def _holding(state: int, pulse: bool) -> tuple[int, int]:
    """State 0 waits for a first pulse; 1 to 12 count the clocks since, and 13 to 15 those since a second."""
    if state == 0:
        return int(pulse), _HOLD
    if state == 15:
        return _REPLAY_11, _CLEAR
    if pulse and state < 12:
        return 13, _HOLD
    return (_REPLAY_10, _CLEAR) if state == 12 else (state + 1, _HOLD)


def _writing(state: int, loading: bool, top_bit: bool) -> tuple[int, int]:
    """Bit 3 of the state is the write current, which turns round to record a one."""
    level, phase = state & 8, state & 7
    if phase == 7 and top_bit:
        level ^= 8
    return level | (phase + 1) & 7, (_LOAD if loading else _SHIFT_0) if phase == 2 else _HOLD


def _sequencer() -> bytes:
    """A Disk II state machine, clocked eight times a bit. Each byte is the next state and a command."""
    rom = bytearray()
    for address in range(256):
        state = address >> 4 & 12 | (address & 1) << 1 | address >> 5 & 1
        top_bit, loading, writing, no_pulse = (bool(address & bit) for bit in (2, 4, 8, 16))
        if writing:
            following, command = _writing(state, loading, top_bit)
        elif loading:
            following, command = 0, _SENSE
        else:
            following, command = (_holding if top_bit else _assembling)(state, not no_pulse)
        rom.append(following << 4 | command)
    return bytes(rom)


def _characters() -> bytes:
    """The text screen's 64 characters, from our font."""
    font = glyphs(GRAPHICS.glyph_width)
    return bytes(line >> 1 for code in range(256) for line in font[code % 64 ^ FIRST_CHARACTER])


def _serial_card() -> bytes:
    """No program: only the bytes by which a Super Serial Card is known, in the page that its slot shows."""
    signature = {0x705: 0x38, 0x707: 0x18, 0x70B: 0x01, 0x70C: 0x31}
    return bytes(signature.get(address, 0) for address in range(_CHIP))


@cache
def _programs() -> dict[str, bytes]:
    from pipeline.toolchain.assembler import assemble, link

    folder = ASM / "firmware"
    with TemporaryDirectory() as work:
        output = Path(work) / "firmware"
        link(assemble(sorted(folder.glob("*.s"))), folder / "firmware.cfg", output)
        return {
            _CARD: output.with_suffix(".card").read_bytes(),
            _MONITOR: output.with_suffix(".monitor").read_bytes(),
        }


def rom_set(folder: Path | None, *, disk: bool) -> dict[str, bytes]:
    """Each ROM by MAME's name for it: from the user's folder if there is one, else the stand-ins."""
    roms = {_CHARACTERS: _characters(), _SEQUENCER: _sequencer(), _SERIAL_CARD: _serial_card()}
    if folder is None:
        return roms | dict.fromkeys(_BASIC, bytes(_CHIP)) | _programs()
    needed = MACHINE_ROMS | (DISK_ROMS if disk else {})
    found = find_roms(folder, list(needed.values())) | search_roms(folder, list(OPTIONAL_ROMS.values()))
    return roms | {
        name: found[rom.name] for name, rom in (needed | OPTIONAL_ROMS).items() if rom.name in found
    }
