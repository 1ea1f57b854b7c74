"""Who may reach the room, and what a page may reach through it."""

import json
from contextlib import closing
from http.client import HTTPConnection
from itertools import count
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.model_server import ModelServer, says
from tests.support.waiting import PATIENCE

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)><b>bold"


@pytest.fixture
def room(start_room, chapter):
    chapter.write_text("Private words.")
    return start_room(chapter)


def get(room, path, **headers):
    with closing(HTTPConnection("127.0.0.1", room.port)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.headers, response.read()


def socket_to(room, path=None, origin="own"):
    origin = f"http://127.0.0.1:{room.port}" if origin == "own" else origin
    path = path or urlsplit(room.address).path
    return connect(f"ws://127.0.0.1:{room.port}{path}socket", origin=origin, proxy=None)


class Client:
    def __init__(self, socket, **initialize):
        self._socket, self._ids = socket, count(1)
        self.ask("initialize", locale="en", capabilities={}, **initialize)

    def tell(self, method, **params):
        self._socket.send(json.dumps({"jsonrpc": "2.0", "method": method, "params": params}))

    def ask(self, method, **params):
        request = {"jsonrpc": "2.0", "id": next(self._ids), "method": method, "params": params}
        self._socket.send(json.dumps(request))
        while (reply := json.loads(self._socket.recv(PATIENCE))).get("id") != request["id"]:
            pass
        return reply

    def open(self, path):
        item = {"uri": path.as_uri(), "languageId": "markdown", "version": 1, "text": "Other."}
        self.tell("textDocument/didOpen", textDocument=item, room={"draft": str(uuid4())})

    def command(self, name, path, **argument):
        arguments = [{"uri": path.as_uri(), **argument}]
        return self.ask("workspace/executeCommand", command=name, arguments=arguments)


def test_it_listens_on_loopback_with_a_new_secret_each_time(room, start_room, chapter):
    listening = [each.laddr.ip for each in room.process.net_connections()]
    assert listening == ["127.0.0.1"]
    secrets = {urlsplit(each.address).path for each in (room, start_room(chapter))}
    assert len(secrets) == 2 and min(map(len, secrets)) > 30


def test_nothing_is_served_without_the_secret_or_to_another_host_or_origin(room):
    path = urlsplit(room.address).path
    status, headers, _ = get(room, path)
    policy = headers["Content-Security-Policy"]
    assert status == 200 and "default-src 'none'" in policy and "unsafe" not in policy
    assert headers["Referrer-Policy"] == "no-referrer"
    for wrong in ("/", "/room.js", "/wrong/", path[:-2] + "/", "/%E5%AF%86/"):
        assert get(room, wrong)[0] == 403
    assert get(room, path, Host=f"elsewhere.example:{room.port}")[0] == 403
    assert get(room, path, Origin="http://elsewhere.example")[0] == 403
    assert get(room, f"{path}..%2Fbuild.py")[0] == 404
    others = [{"origin": origin} for origin in (None, "null", "http://127.0.0.1:1")]
    for options in [{"path": "/wrong/"}, *others]:
        with pytest.raises(InvalidStatus, match="403"), socket_to(room, **options):
            pass


def test_a_page_reaches_only_the_books_chapters(room, chapter):
    (diary := chapter.with_name("diary.md")).write_text("Not in the book.")
    with socket_to(room) as socket:
        client = Client(socket)
        assert client.ask("room/read", uri=chapter.as_uri())["result"]["text"] == "Private words."
        client.open(diary)
        for refused in (
            client.ask("room/read", uri=diary.as_uri()),
            client.ask("room/mergeDisk", uri=diary.as_uri()),
            client.ask("room/renameChapter", uri=diary.as_uri(), name="mine"),
            client.ask("room/orderChapters", uris=[chapter.as_uri(), diary.as_uri()]),
            client.ask("room/addChapter", name="diary"),
            client.command("impetus.history", diary),
        ):
            assert "error" in refused
    assert diary.read_text() == "Not in the book."


def test_a_page_cannot_choose_a_provider(room, chapter, impetus_home):
    config = (impetus_home / "config.toml").read_text()
    with ModelServer(says("Never asked.")) as model, socket_to(room) as socket:
        settings = {"mode": "off", "provider": model.provider()}
        client = Client(socket, initializationOptions=settings)
        client.tell("workspace/didChangeConfiguration", settings={"impetus": settings})
        for name in ("provider.baseUrl", "provider", "voice.baseUrl", "voice.model"):
            assert "error" in client.ask("room/changeSetting", name=name, value=model.url)
        client.open(chapter)
        reply = client.command("impetus.agent", chapter, instruction="Read it out.")
        assert "needs a model" in reply["error"]["message"] and model.calls == []
    assert (impetus_home / "config.toml").read_text() == config


def test_markup_stays_text_and_nothing_is_fetched_from_elsewhere(
    start_room, visit, context, configure, tmp_path
):
    fetched = []
    context.on("request", lambda request: fetched.append(request.url))
    (tmp_path / "book.toml").write_text(f'title = "{MARKUP}"\n"{MARKUP}" = 1')
    text = f"{MARKUP}\n\n![a](b.png)\n\n> Muse: {MARKUP} <!-- lock:1 -->\n\n"
    (tmp_path / f"{MARKUP}.md").write_text(text)
    with ModelServer(says(MARKUP)) as model:
        configure({"provider": model.provider()})
        room = start_room(tmp_path)
        tab = visit(room).ready()
        tab.type(MARKUP)
        expect(tab.page.locator(".lock-words")).to_have_text(MARKUP)
        tab.click("Agent")
        tab.page.get_by_label("Instruction").fill(MARKUP)
        tab.click("Ask")
        tab.sees("The model says")
    tab.click("Export", "Release the locks", "Versions", "Compare", "History", "Chapters")
    expect(tab.page.locator(".chapters .name")).to_have_text(MARKUP)
    assert tab.page.locator("b, img:not(.cm-widgetBuffer)").count() == 0
    assert fetched and all(url.startswith(room.address) for url in fetched)
