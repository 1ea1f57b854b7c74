"""An emulated BlueZ and its peripherals, on a private D-Bus, for unmodified bleak to talk to."""

import asyncio
import threading
from contextlib import suppress

from bleak.uuids import normalize_uuid_16
from dbus_fast import Message, MessageType, Variant
from dbus_fast.aio import MessageBus

PACKET_BYTES = 20
ADAPTER = "/org/bluez/hci0"
UART, UART_WRITE, UART_NOTIFY = (f"6e40000{n}-b5a3-f393-e0a9-e50e24dcca9e" for n in (1, 2, 3))
ALERT, LINK_LOSS, BATTERY, ALERT_LEVEL, BATTERY_LEVEL = map(
    normalize_uuid_16, (0x1802, 0x1803, 0x180F, 0x2A06, 0x2A19)
)
_FLAGS = {UART_NOTIFY: ["notify"], BATTERY_LEVEL: ["read"]}


class Peripheral:
    """A device with no services. It advertises while it is in range and not connected."""

    services = ()
    """Pairs of a service and its characteristics."""

    def __init__(self, address, name):
        self.address, self.name = address, name
        self.path = f"{ADAPTER}/dev_{address.replace(':', '_')}"
        self.in_range = True
        self.is_connected = False
        self.is_subscribed = False
        self.connections = 0
        self.bluez = None

    def characteristics(self):
        """By object path: the service's path and UUID, and the characteristic's UUID."""
        return {
            f"{service_path}/char{s * 16 + c:04x}": (service_path, service, uuid)
            for s, (service, uuids) in enumerate(self.services, 1)
            for service_path in [f"{self.path}/service{s * 16:04x}"]
            for c, uuid in enumerate(uuids, 1)
        }

    def linked(self, is_connected):
        self.is_connected, self.is_subscribed = is_connected, False
        self.connections += is_connected

    def drop(self):
        self.bluez.call(self.bluez.link, self, False)


class Tag(Peripheral):
    """A key finder."""

    services = ((LINK_LOSS, [ALERT_LEVEL]), (ALERT, [ALERT_LEVEL]), (BATTERY, [BATTERY_LEVEL]))

    def __init__(self, address="C0:00:00:00:00:02", name="iTAG"):
        super().__init__(address, name)
        self.battery = 64
        self.levels = []

    def written(self, service, data):
        assert service == ALERT
        self.levels += data


class Bangle(Peripheral):
    """Carries bytes to and from a ``Watch``."""

    services = ((UART, [UART_WRITE, UART_NOTIFY]),)

    def __init__(self, watch, address="C0:00:00:00:00:01", name="Bangle.js 0001"):
        super().__init__(address, name)
        self.watch = watch
        self.interfere = lambda direction, packet: packet
        """Returns what arrives of a packet that goes "in" or "out"."""
        self._unread = b""
        watch.on_send = self.notify

    def linked(self, is_connected):
        super().linked(is_connected)
        self._flush()
        self.watch.do("connect" if is_connected else "disconnect")

    def written(self, service, data):
        self._unread += self.interfere("in", data)
        # The console acts only on whole lines, and a call to Node for each packet is slow.
        if self._unread.endswith(b"\n"):
            self._flush()

    def _flush(self):
        unread, self._unread = self._unread, b""
        self.watch.receive(unread)

    def notify(self, data):
        self.bluez.loop.call_soon_threadsafe(self._notify, data)

    def _notify(self, data):
        path = list(self.characteristics())[1]
        for start in range(0, len(data), PACKET_BYTES):
            packet = self.interfere("out", data[start : start + PACKET_BYTES])
            if self.is_subscribed and packet:
                self.bluez.changed(path, "GattCharacteristic1", Value=Variant("ay", packet))


class BlueZ:
    """Runs in a thread of its own. Peripherals are added before the code under test starts."""

    def __init__(self, bus_address):
        self.has_adapter = True
        self._is_powered = True
        self.peripherals = []
        self.loop = asyncio.new_event_loop()
        self._scanning = set()
        self._thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._start(bus_address), self.loop).result()

    def add(self, peripheral):
        peripheral.bluez = self
        self.peripherals.append(peripheral)
        return peripheral

    def call(self, function, *arguments):
        if threading.current_thread() is self._thread:
            function(*arguments)
        else:
            self.loop.call_soon_threadsafe(function, *arguments)

    def close(self):
        asyncio.run_coroutine_threadsafe(self._stop(), self.loop).result()
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()
        self.loop.close()

    def power(self, is_on):
        self._is_powered = is_on
        self.call(lambda: self.changed(ADAPTER, "Adapter1", Powered=Variant("b", is_on)))

    def link(self, peripheral, is_connected):
        if peripheral.is_connected != is_connected:
            peripheral.linked(is_connected)
            state = Variant("b", is_connected)
            self.changed(peripheral.path, "Device1", Connected=state, ServicesResolved=state)

    def changed(self, path, interface, **properties):
        body = [f"org.bluez.{interface}", properties, []]
        properties_changed = ("org.freedesktop.DBus.Properties", "PropertiesChanged", "sa{sv}as")
        if self._bus.connected:
            self._bus.send(Message.new_signal(path, *properties_changed, body))

    async def _start(self, bus_address):
        self._bus = await MessageBus(bus_address).connect()
        self._bus.add_message_handler(self._answer)
        await self._bus.request_name("org.bluez")
        self._advertising = asyncio.create_task(self._advertise())

    async def _stop(self):
        self._advertising.cancel()
        self._bus.disconnect()
        with suppress(EOFError, OSError):
            await self._bus.wait_for_disconnect()

    async def _advertise(self):
        while True:
            await asyncio.sleep(0.02)
            for rank, peripheral in enumerate(self.peripherals):
                if self._scanning and peripheral.in_range and not peripheral.is_connected:
                    self.changed(peripheral.path, "Device1", RSSI=Variant("n", -40 - 10 * rank))

    def _answer(self, call):
        if call.message_type != MessageType.METHOD_CALL:
            return None
        if call.member == "GetManagedObjects":
            return Message.new_method_return(call, "a{oa{sa{sv}}}", [dict(self._objects())])
        if call.path == ADAPTER:
            if call.member == "StartDiscovery":
                self._scanning.add(call.sender)
            elif call.member == "StopDiscovery":
                self._scanning.discard(call.sender)
            return Message.new_method_return(call)
        peripheral = next(p for p in self.peripherals if call.path.startswith(p.path))
        if call.member == "Disconnect" or (call.member == "Connect" and peripheral.in_range):
            self.link(peripheral, call.member == "Connect")
        elif not peripheral.is_connected:
            return Message.new_error(call, "org.bluez.Error.Failed", "Not connected")
        elif call.member == "StartNotify":
            peripheral.is_subscribed = True
        elif call.member == "ReadValue":
            return Message.new_method_return(call, "ay", [bytes([peripheral.battery])])
        elif len(call.body[0]) > PACKET_BYTES:
            return Message.new_error(call, "org.bluez.Error.Failed", "Failed to initiate write")
        else:
            peripheral.written(peripheral.characteristics()[call.path][1], call.body[0])
        return Message.new_method_return(call)

    def _objects(self):
        if not self.has_adapter:
            return
        roles = ("as", ["central"])
        yield ADAPTER, _object("Adapter1", Powered=("b", self._is_powered), Roles=roles)
        for peripheral in self.peripherals:
            device = _object(
                "Device1",
                Adapter=("o", ADAPTER),
                Address=("s", peripheral.address),
                Name=("s", peripheral.name),
                Alias=("s", peripheral.name),
                UUIDs=("as", [service for service, _ in peripheral.services]),
                Connected=("b", peripheral.is_connected),
                ServicesResolved=("b", peripheral.is_connected),
            )
            yield peripheral.path, device
            for path, (parent, service, uuid) in peripheral.characteristics().items():
                owner = ("o", peripheral.path)
                yield parent, _object("GattService1", UUID=("s", service), Device=owner)
                characteristic = _object(
                    "GattCharacteristic1",
                    UUID=("s", uuid),
                    Service=("o", parent),
                    Flags=("as", _FLAGS.get(uuid, ["write-without-response"])),
                    MTU=("q", PACKET_BYTES + 3),
                )
                yield path, characteristic


def _object(interface, **properties):
    return {f"org.bluez.{interface}": {name: Variant(*v) for name, v in properties.items()}}
