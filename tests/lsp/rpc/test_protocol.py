"""Standard LSP, seen through pytest-lsp with the capabilities of real editors.

pytest-lsp checks each message against the specification and against what the editor supports.
"""

import asyncio
from collections.abc import Callable

import pytest
import pytest_lsp
from lsprotocol import types
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

from tests.support.positions import splices_of
from tests.support.programs import IMPETUS
from tests.support.story import AFTER, BEFORE, LOCK, LOCKED_STORY, lock_lines, prose_of
from tests.support.wire import PATIENCE

pytestmark = [
    pytest.mark.slow,
    pytest.mark.filterwarnings("error::pytest_lsp.LspSpecificationWarning"),
]

URI = "untitled:chapter"
DOCUMENT = types.TextDocumentIdentifier(URI)
IN_THE_LOCK = types.Position(2, 12)
EDITORS = [
    "visual-studio-code",
    "neovim",
    "emacs",
]


class Session:
    """A client with ``LOCKED_STORY`` open, which notes edits and applies none."""

    def __init__(self, client: LanguageClient) -> None:
        self.client = client
        self.edits: list[types.WorkspaceEdit] = []

        @client.feature(types.WORKSPACE_APPLY_EDIT)
        def note_edit(params: types.ApplyWorkspaceEditParams) -> types.ApplyWorkspaceEditResult:
            self.edits.append(params.edit)
            return types.ApplyWorkspaceEditResult(applied=False)

        @client.feature(types.CLIENT_REGISTER_CAPABILITY)
        def accept_registration(params: types.RegistrationParams) -> None:
            pass

    async def start(self, editor: str) -> None:
        self.offered = client_capabilities(editor)
        params = types.InitializeParams(
            self.offered,
            client_info=types.ClientInfo(editor),
            initialization_options={"sound": False},
        )
        self.result = await self.client.initialize_session(params)
        item = types.TextDocumentItem(URI, "markdown", 1, LOCKED_STORY)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    @property
    def severities(self) -> list[types.DiagnosticSeverity]:
        return [diagnostic.severity for diagnostic in self.client.diagnostics.get(URI, ())]

    def delete_the_lock(self) -> str:
        line = types.Range(types.Position(2, 0), types.Position(3, 0))
        self.client.text_document_did_change(
            types.DidChangeTextDocumentParams(
                types.VersionedTextDocumentIdentifier(version=2, uri=URI),
                [types.TextDocumentContentChangePartial(range=line, text="")],
            )
        )
        return LOCKED_STORY.replace(LOCK + "\n", "")

    def edited(self, text: str, edits) -> str:
        plain = self.client.protocol._converter.unstructure(list(edits))
        for splice in splices_of(text, plain, self.result.capabilities.position_encoding):
            text = splice.applied_to(text)
        return text


async def until(condition: Callable[[], object]) -> None:
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.01)


@pytest_lsp.fixture(config=ClientServerConfig(server_command=[*IMPETUS, "lsp", "--stdio"]))
async def client(lsp_client: LanguageClient):
    yield
    async with asyncio.timeout(PATIENCE):
        await lsp_client.shutdown_session()


@pytest.fixture(params=EDITORS)
async def session(request, impetus_home, client):
    session = Session(client)
    await session.start(request.param)
    return session


async def test_the_server_announces_what_it_does(session):
    capabilities = session.result.capabilities
    sync = capabilities.text_document_sync
    encodings = getattr(session.offered.general, "position_encodings", None) or ["utf-16"]
    commands = {"impetus.setMode", "impetus.stuck", "impetus.retry", "impetus.status"}

    assert capabilities.position_encoding in encodings
    assert sync.open_close
    assert sync.change == types.TextDocumentSyncKind.Incremental
    if session.offered.text_document.synchronization.will_save_wait_until:
        assert sync.will_save_wait_until
    assert capabilities.hover_provider
    assert capabilities.code_action_provider
    assert commands <= set(capabilities.execute_command_provider.commands)


async def test_a_broken_lock_gets_a_versioned_repair_and_a_warning(session):
    broken = session.delete_the_lock()
    await until(lambda: session.edits and types.DiagnosticSeverity.Warning in session.severities)

    (change,) = session.edits[0].document_changes
    assert change.text_document.version == 2
    assert lock_lines(session.edited(broken, change.edits)) == [LOCK]


async def test_a_save_is_given_the_repair_that_was_refused(session):
    broken = session.delete_the_lock()
    await until(lambda: session.edits)

    edits = await session.client.text_document_will_save_wait_until_async(
        types.WillSaveTextDocumentParams(DOCUMENT, types.TextDocumentSaveReason.Manual)
    )

    saved = session.edited(broken, edits or [])
    assert lock_lines(saved) == [LOCK]
    assert prose_of(saved) == prose_of(BEFORE + AFTER)


async def test_hover_explains_a_lock_and_nothing_else(session):
    hover = session.client.text_document_hover_async

    assert "Muse" in str((await hover(types.HoverParams(DOCUMENT, IN_THE_LOCK))).contents)
    assert await hover(types.HoverParams(DOCUMENT, types.Position(0, 3))) is None


async def test_code_actions_offer_the_commands(session):
    start = types.Position(0, 0)
    actions = await session.client.text_document_code_action_async(
        types.CodeActionParams(DOCUMENT, types.Range(start, start), types.CodeActionContext([]))
    )

    titles = " ".join(action.title for action in actions)
    assert all(word in titles for word in ("stuck", "Muse", "Loki"))
