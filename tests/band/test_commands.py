"""``impetus band``, as a writer would run it."""

import pytest

from impetus_lock.band.devices import watch_app
from impetus_lock.cli import main
from tests.band.bluez import Peripheral

pytestmark = pytest.mark.slow


@pytest.fixture
def band(capsys):
    def run(*arguments, status=0):
        assert main(["band", *arguments]) == status
        return "".join(capsys.readouterr())

    return run


def test_from_scanning_to_forgetting(band, bluez, bangle, tag, watch):
    bluez.add(Peripheral("C0:00:00:00:00:03", "Kettle\x1b"))
    assert band("scan", "--seconds", "1").splitlines()[:-1] == [
        "C0:00:00:00:00:01   -40 dBm  Bangle.js 0001",
        "C0:00:00:00:00:02   -50 dBm  iTAG",
    ]
    assert "Kettle\n" in band("scan", "--all", "--seconds", "1")
    assert "Paired with Bangle.js 0001" in band("pair", bangle.address.lower())

    assert "took the command" in band("test")
    assert watch.messages == ["Hello from Impetus Lock"]
    assert "when an editor is open.\nBattery: 80%" in band("status")

    band("forget")
    assert "No band is paired" in band("status")
    assert "No band is paired" in band("test", status=1)


def test_a_tag_is_tried_in_chinese(band, tag, monkeypatch):
    monkeypatch.setenv("LANG", "zh_CN.UTF-8")

    assert "仅震动" in band("pair", tag.address)
    assert "手环已收到指令" in band("test")
    assert tag.levels == [0, 2, 0, 2, 0]


def test_pairing_asks_for_the_app(band, bangle, watch):
    watch.do("leave")

    assert "Open Impetus Lock on the watch" in band("pair", bangle.address, status=1)
    assert "No band is paired" in band("status")
    assert band("app") == watch_app()


def test_a_band_out_of_range_fails_the_test(band, tag):
    band("pair", tag.address)
    tag.in_range = False

    assert "The band did not answer" in band("test", "--seconds", "0.5", status=1)


def test_no_adapter(band, bluez, tag):
    band("pair", tag.address)
    bluez.has_adapter = False

    for arguments in (["scan"], ["pair", "C0:00:00:00:00:09"], ["test"]):
        assert "No Bluetooth LE adapter was found" in band(*arguments, status=1)


def test_no_bluetooth_service(band, bus):
    assert "Bluetooth service does not answer" in band("scan", status=1)


@pytest.mark.parametrize("damage", [b"{", b"[]", b"\xff", b'{"kind": "toaster"}'])
def test_a_damaged_pairing_is_named_and_mended(band, tag, impetus_home, damage):
    band("pair", tag.address)
    (impetus_home / "band" / "paired.json").write_bytes(damage)

    assert "paired.json is damaged" in band("status", status=1)
    band("pair", tag.address)
    assert "iTAG" in band("status")
