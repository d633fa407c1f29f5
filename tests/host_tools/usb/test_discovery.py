import sys
from types import SimpleNamespace

import psutil
import pytest
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from picopoker.errors import InputError
from picopoker_host.usb import discovery

PICO = (0x2E8A, 0x0005, "Board in FS mode")
ARDUINO = (0x2341, 0x0043, "Arduino Uno")
BUILT_IN = (None, None, "n/a")


@pytest.fixture
def attach(monkeypatch, tmp_path):
    monkeypatch.setattr(discovery, "_LABELS", tmp_path)
    monkeypatch.setattr(discovery, "_VOLUMES", tmp_path)

    def attach(*devices, drives=()):
        ports, disks = [], [SimpleNamespace(mountpoint=tmp_path)]
        for number, identifiers in enumerate(devices):
            ports.append(ListPortInfo(f"port{number}", skip_link_detection=True))
            ports[-1].vid, ports[-1].pid, ports[-1].description = identifiers
        for number, board_id in enumerate(drives):
            (folder := tmp_path / f"drive{number}").mkdir()
            (folder / "INFO_UF2.TXT").write_text(f"UF2 Bootloader v3.0\r\nBoard-ID: {board_id}\r\n")
            disks.append(SimpleNamespace(mountpoint=folder))
        monkeypatch.setattr(list_ports, "comports", lambda: ports)
        monkeypatch.setattr(psutil, "disk_partitions", lambda: disks)

    return attach


def test_the_pico_is_picked_from_among_other_devices(attach):
    attach(BUILT_IN, ARDUINO, PICO)
    assert discovery.find_port() == "port2"


@pytest.mark.parametrize(
    ("devices", "drives", "cause"),
    [
        (
            [BUILT_IN],
            [],
            "found no Pico W: plug it in with a cable that carries data, or name it with --port$",
        ),
        ([ARDUINO], [], r"port0 \(Arduino Uno\) is something else"),
        ([PICO, PICO], [], r"several boards are attached \(port0, port1\)"),
        ([], ["RPI-RP2"], "in BOOTSEL mode: run `picopoker firmware`"),
        ([], ["SAMD21G18A-Feather-v0"], "found no Pico W"),
        ([(0x2E8A, 0x000A, "Pico")], [], "does not run MicroPython"),
        ([(0x239A, 0x8120, "Pico W - CircuitPython CDC control")], [], "does not run MicroPython"),
    ],
)
def test_each_reason_for_no_port_has_its_own_message(attach, devices, drives, cause):
    attach(*devices, drives=drives)
    with pytest.raises(InputError, match=cause):
        discovery.find_port()


def test_a_boot_drive_that_nothing_mounted(attach, tmp_path):
    attach()
    (tmp_path / "RPI-RP2").touch()
    with pytest.raises(InputError, match="not mounted"):
        discovery.find_port()


@pytest.mark.parametrize(("board_id", "name"), [("RPI-RP2", "Pico W"), ("RP2350", "Pico 2 W")])
def test_a_boot_drive_tells_the_model(attach, board_id, name):
    attach(drives=[board_id])
    assert discovery.find_boot_drive().model.name == name


@pytest.mark.parametrize(("drives", "cause"), [([], "hold BOOTSEL"), (["RPI-RP2", "RP2350"], "--drive")])
def test_firmware_needs_exactly_one_boot_drive(attach, drives, cause):
    attach(PICO, drives=drives)
    with pytest.raises(InputError, match=cause):
        discovery.find_boot_drive()


def test_macos_has_the_drive_under_volumes_even_when_psutil_misses_it(attach, monkeypatch, tmp_path):
    attach()
    (tmp_path / "RPI-RP2").mkdir()  # left behind by an unclean eject
    (folder := tmp_path / "RPI-RP2 1").mkdir()
    (folder / "INFO_UF2.TXT").write_text("Board-ID: RPI-RP2\n")
    monkeypatch.setattr(sys, "platform", "darwin")
    assert discovery.find_boot_drive().folder == folder


def test_macos_may_forbid_the_terminal_removable_drives(monkeypatch, tmp_path):
    def forbid(_):
        raise PermissionError(1, "Operation not permitted")

    monkeypatch.setattr(discovery.Path, "read_bytes", forbid)
    assert discovery.boot_drive_at(tmp_path / "Backup") is None
    with pytest.raises(InputError, match="Removable Volumes"):
        discovery.boot_drive_at(tmp_path / "RPI-RP2")


@pytest.mark.parametrize(
    ("system", "example"), [("win32", "E:"), ("darwin", "/Volumes/RPI-RP2"), ("linux", "/media/RPI-RP2")]
)
def test_a_drive_that_is_not_found_can_be_named_in_the_system_s_way(attach, monkeypatch, system, example):
    attach()
    monkeypatch.setattr(sys, "platform", system)
    with pytest.raises(InputError, match=f"--drive {example}$"):
        discovery.find_boot_drive()


@pytest.mark.parametrize(
    ("port", "description"),
    [("COM12", "USB Serial Device (COM12)"), ("/dev/cu.usbmodem1101", "Board in FS mode")],
)
def test_the_port_is_found_by_any_name(attach, port, description):
    attach((None, None, "Standard Serial over Bluetooth link"), (*PICO[:2], description))
    list_ports.comports()[1].device = port
    assert discovery.find_port() == port
