"""A user's own files on each kind of disk: put there and read back by other tools, or as Atari DOS 2 does."""

import subprocess
import sys
from pathlib import Path

from pipeline.machines.process import private_environment
from pipeline.support.tools import find_tool


def tool(name, *arguments, folder, typed=b""):
    beside_python = Path(sys.executable).with_name(name)
    program = beside_python if beside_python.exists() else find_tool(name)
    command, environment = [program, *arguments], private_environment(folder)
    return subprocess.run(
        command, cwd=folder, env=environment, input=typed, capture_output=True, check=True
    ).stdout


def put_file(image, name, data):
    (image.parent / name).write_bytes(data)
    if image.suffix == ".dsk":
        tool("a2til", image.name, folder=image.parent, typed=f'put "{name}"\nbye\n'.encode())
    elif image.suffix == ".d64":
        tool("c1541", image.name, "-write", name, f"{name.lower()},s", folder=image.parent)
    else:
        image.write_bytes(_with_dos_2_file(image.read_bytes(), name, data))
    (image.parent / name).unlink()


def get_file(image, name):
    """The disk must be sound, too."""
    if image.suffix == ".dsk":
        assert b"volume is sound" in tool("a2til", "check", image.name, folder=image.parent)
        return tool("a2til", "cat", "-b", image.name, name, folder=image.parent)
    if image.suffix == ".d64":
        tool("d64-fsck", image.name, folder=image.parent)
        tool("c1541", image.name, "-read", f"{name.lower()},s", "read.out", folder=image.parent)
        return (image.parent / "read.out").read_bytes()
    return dos_2_files(image.read_bytes())[name.ljust(11).encode()]


def _sectors(image):
    sectors = [bytearray(), *(bytearray(image[at : at + 128]) for at in range(16, len(image), 128))]
    free = [n for n in range(720) if sectors[360][10 + n // 8] << n % 8 & 0x80]
    assert len(free) == int.from_bytes(sectors[360][3:5], "little")
    return sectors, free


def dos_2_files(image):
    """Each sector names its file and the next, and the VTOC counts what is free."""
    sectors, free = _sectors(image)
    directory, files = b"".join(sectors[361:369]), {}
    for number in range(64):
        entry = directory[16 * number :][:16]
        if entry[0] & 0xC0 == 0x40:
            data, count, at = b"", 0, int.from_bytes(entry[3:5], "little")
            while at:
                assert at not in free
                assert sectors[at][125] >> 2 == number
                data, count = data + sectors[at][: sectors[at][127]], count + 1
                at = int.from_bytes(sectors[at][125:127]) & 0x3FF
            assert count == int.from_bytes(entry[1:3], "little")
            files[entry[5:]] = data
    return files


def dos_2_free_bytes(image):
    return len(_sectors(image.read_bytes())[1]) * 125


def _with_dos_2_file(image, name, data):
    """DOS takes the first entry that is deleted or unused, and the first free sectors."""
    sectors, free = _sectors(image)
    number = next(n for n in range(64) if sectors[361 + n // 8][n % 8 * 16] in (0, 0x80))
    parts = [data[at : at + 125] for at in range(0, len(data), 125)]
    for place, following, part in zip(free, [*free[1 : len(parts)], 0], parts, strict=False):
        sectors[place][:] = (
            part.ljust(125, b"\0") + (number << 10 | following).to_bytes(2) + bytes([len(part)])
        )
        sectors[360][10 + place // 8] ^= 0x80 >> place % 8
    sectors[360][3:5] = (len(free) - len(parts)).to_bytes(2, "little")
    entry = (
        b"\x42" + len(parts).to_bytes(2, "little") + free[0].to_bytes(2, "little") + name.ljust(11).encode()
    )
    sectors[361 + number // 8][number % 8 * 16 : number % 8 * 16 + 16] = entry
    return image[:16] + b"".join(sectors)
