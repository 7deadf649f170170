"""The folders that earlier releases wrote, and ways to change a copy of one."""

import json
import struct
import zlib
from pathlib import Path

FORMAT_1 = Path(__file__).resolve().parents[1] / "data" / "format-1"
JOURNAL = "killdice.journal"
FIRST_LINE = b"killdice journal 1\n"


def commands_in(stored):
    """The words of the command that made each folder."""
    lines = (stored / "commands.txt").read_text().splitlines()
    return {folder: words for folder, *words in map(str.split, lines)}


def snapshot(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def split_numbers(data, count):
    """The bytes of the first `count` LEB128 numbers, the last one's value, and the rest."""
    end = value = 0
    for _ in range(count):
        start = end
        while data[end] & 0x80:
            end += 1
        end += 1
        value = sum((byte & 0x7F) << 7 * i for i, byte in enumerate(data[start:end]))
    return data[:end], value, data[end:]


def read_records(folder):
    rest, records = (folder / JOURNAL).read_bytes()[len(FIRST_LINE):], []
    while rest:
        length, = struct.unpack("<I", rest[:4])
        records.append(rest[8:8 + length])
        rest = rest[8 + length:]
    return records


def write_records(folder, records):
    journal = FIRST_LINE
    for record in records:
        size = struct.pack("<I", len(record))
        journal += size + struct.pack("<I", zlib.crc32(size + record)) + record
    (folder / JOURNAL).write_bytes(journal)


def interrupt(folder, entries):
    """Leaves a folder as if its job had been stopped after so many entries."""
    manifest = json.loads((folder / "manifest.json").read_text())
    for name in manifest["files"]:
        (folder / name).unlink()
    manifest.update(complete=False, files=dict.fromkeys(manifest["files"]))
    (folder / "manifest.json").write_text(json.dumps(manifest))
    write_records(folder, read_records(folder)[:entries + 1])


def leb128(number):
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + leb128(number >> 7)


def identity_on(stream, manifest):
    """That of a job of a rules file with no --set or expression. FNV-1a can be run backwards."""
    prime, size = 0x100000001B3, 1 << 64

    def number(value):
        return struct.pack("<Q", value)

    def text(value):
        return number(len(value)) + value.encode()

    names_metric = manifest["precision"] or manifest["command"] not in ("run", "sweep")
    after = (number(int(manifest["rules"]["identity"], 16)) + text("") + text(manifest["engine"])
             + number(int(manifest["seed"])) + number(manifest["trials"] or 0)
             + (text(manifest["metric"]) if names_metric else b"")
             + struct.pack("<d", manifest["precision"] or 0))
    digest = int(manifest["job"], 16)
    for byte in reversed(number(manifest["stream"]) + after):
        digest = digest * pow(prime, -1, size) % size ^ byte
    for byte in number(stream) + after:
        digest = (digest ^ byte) * prime % size
    return f"{digest:016x}"


def a_stream_earlier(entry):
    _, fingerprint, rest = split_numbers(entry, 1)
    return leb128(fingerprint - 1) + rest


def move_back_a_stream(folder):
    """Relabels a rules file's folder as if the stream before its own had played it."""
    manifest = json.loads((folder / "manifest.json").read_text())
    stream = manifest["stream"] - 1
    job = identity_on(stream, manifest)
    heading, *entries = read_records(folder)
    heading = heading.replace(manifest["job"].encode(), job.encode())
    write_records(folder, [heading, *map(a_stream_earlier, entries)])
    (folder / "manifest.json").write_text(json.dumps({**manifest, "stream": stream, "job": job}))
