"""VICE's command line: the C64's firmware, its drive or recorder, and its television standard."""

from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.machines.emulator import EmulatorError, Options
from pipeline.machines.firmware import Rom, find_roms, search_roms
from pipeline.machines.process import LOOPBACK, Process
from pipeline.support.resources import ASM
from pipeline.support.tools import find_tool

OPEN_ROMS = Path("/usr/share/open-roms/C64")
SYSTEM_ROMS = {
    "kernal": Rom("C64 KERNAL ROM", 8192, (0xDBE3E7C7, 0xA5C687B3, 0xDCE782FA)),
    "basic": Rom("C64 BASIC ROM", 8192, (0xF833D117,)),
    "chargen": Rom("C64 character ROM", 4096, (0xEC4272EE,)),
}


@dataclass(frozen=True)
class Drive:
    option: str  # VICE's, for the ROM
    type: int  # VICE's number for it
    roms: tuple[Rom, ...]


DRIVE_1541 = Drive(
    "-dos1541",
    1541,
    (
        Rom("1541 ROM for $C000", 8192, (0x29AE9752,)),
        Rom("1541 ROM for $E000", 8192, (0x361C9F37, 0x3A235039, 0x9126E74A, 0xB29BAB75, 0x9A48D3F0)),
    ),
)
DRIVES = (  # the first whose ROMs are at hand is used
    Drive("-dos1541II", 1542, (Rom("1541-II ROM", 16384, (0x899FA3C5,)),)),
    DRIVE_1541,
    Drive("-dos1571", 1571, (Rom("1571 ROM", 32768, (0x5755BAE3,)),)),
)

_FIRST_DEVICE = 8
_RPM = 30000  # in hundredths
_NAMES_BEFORE_3_10 = {"trapdevice1": "virtualdev1"} | {
    f"{new}{device}": f"{old}{device}"
    for new, old in (("busdevice", "iecdevice"), ("trapdevice", "virtualdev"))
    for device in (4, 8, 9, 10, 11)
}
_HELP_SECONDS = 60
_SWIFTLINK = ("-acia1", "-acia1base", "0xDE00", "-acia1mode", "1", "-acia1irq", "1", "-myaciadev", "0")


def is_tape(image: Path) -> bool:
    return image.suffix.lower() == ".tap"


def _kept(work: Path, name: str, data: bytes) -> str:
    path = work.resolve() / f"{name}.rom"
    path.write_bytes(data)
    return str(path)


@cache
def stand_in_dos() -> bytes:
    """Our own ROM for a 1541."""
    from pipeline.toolchain.assembler import assemble, link

    folder = ASM / "firmware" / "1541"
    with TemporaryDirectory() as work:
        link(assemble(sorted(folder.glob("*.s"))), folder / "dos.cfg", output := Path(work) / "dos")
        return output.with_suffix(".rom").read_bytes()


def _free_roms() -> dict[str, bytes]:
    if not OPEN_ROMS.is_dir():
        raise EmulatorError(
            "Open ROMs is not installed; install the package open-roms, or give --roms a folder of C64 ROMs"
        )
    return {rom.name: (OPEN_ROMS / option).read_bytes() for option, rom in SYSTEM_ROMS.items()}


def _own_roms(folder: Path, *, with_drive: bool) -> tuple[dict[str, bytes], Drive]:
    """The character ROM shows only BASIC's screen, so the free one may stand in for it."""
    found = search_roms(folder, [SYSTEM_ROMS["chargen"], *(rom for drive in DRIVES for rom in drive.roms)])
    wanted = [SYSTEM_ROMS["kernal"], SYSTEM_ROMS["basic"]]
    if SYSTEM_ROMS["chargen"].name not in found:
        if OPEN_ROMS.is_dir():
            found[SYSTEM_ROMS["chargen"].name] = (OPEN_ROMS / "chargen").read_bytes()
        else:
            wanted.append(SYSTEM_ROMS["chargen"])
    drive = next((each for each in DRIVES if all(rom.name in found for rom in each.roms)), DRIVE_1541)
    return found | find_roms(folder, [*wanted, *(drive.roms if with_drive else ())]), drive


def no_drive(device: int, *, virtual: bool = False) -> list[str]:
    """With `virtual`, VICE answers on the serial bus itself."""
    bus = f"{'-' if virtual else '+'}busdevice{device}"
    return [bus, f"+drive{device}truedrive", f"+trapdevice{device}", f"-drive{device}type", "0"]


def true_drive(device: int, drive: Drive = DRIVE_1541, speed: float = 1) -> list[str]:
    return [
        f"+busdevice{device}", f"-drive{device}truedrive", f"+trapdevice{device}",
        f"-drive{device}type", str(drive.type), f"-drive{device}rpm", str(round(_RPM * speed)),
    ]  # fmt: skip


def firmware_arguments(image: Path, work: Path, options: Options) -> list[str]:
    is_true = not is_tape(image) and not options.virtual_drive
    found, drive = _own_roms(options.roms, with_drive=is_true) if options.roms else (_free_roms(), DRIVE_1541)
    arguments = [] if options.device == _FIRST_DEVICE else no_drive(_FIRST_DEVICE)
    for option, rom in SYSTEM_ROMS.items():
        arguments += [f"-{option}", _kept(work, option, found[rom.name])]
    if not is_true:
        return arguments + no_drive(options.device, virtual=not is_tape(image))
    dos = b"".join(found[rom.name] for rom in drive.roms) if options.roms else stand_in_dos()
    arguments += [drive.option, _kept(work, "drive", dos)]
    return arguments + true_drive(options.device, drive, options.drive_speed)


def machine_arguments(options: Options) -> list[str]:
    """A machine that owes nothing to the user's settings, and leaves them alone."""
    protection = f"-attach{options.device}{'ro' if options.write_protected else 'rw'}"
    arguments = ["-default", "+saveres", "-pal" if options.pal else "-ntsc", "+trapdevice1", protection]
    if options.serial:
        arguments += [*_SWIFTLINK, "-rsdev1", f"{LOOPBACK}:{options.serial}", "+rsdev1ip232"]
    return arguments


@cache
def _renamed_options(program: str) -> dict[str, str]:
    """The options that this VICE's help gives under an older name. One that it does not know is fatal."""
    with TemporaryDirectory(prefix="hexpress-vice-") as work:
        process = Process([program, "-console", "-help"], Path(work), pipes=True)
        with closing(process), process.deadline(_HELP_SECONDS, "listing its options"):
            offered = process.stdout.read().decode("latin-1").split()
    names = _NAMES_BEFORE_3_10.items()
    return {sign + new: sign + old for new, old in names for sign in "-+" if sign + old in offered}


def vice_command(name: str, *arguments: str) -> list[str]:
    """The command for one of VICE's emulators, with each option as that one spells it."""
    renamed = _renamed_options(program := find_tool(name))
    return [program, *(renamed.get(word, word) for word in arguments)]
