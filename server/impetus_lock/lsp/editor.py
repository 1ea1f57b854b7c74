"""The editor at the other end: what it can do, and how to speak to it."""

from collections.abc import Callable
from typing import Literal, TypeVar

from lsprotocol import types

from impetus_lock.locale import Language, Phrase, language_of_locale
from impetus_lock.lsp.proto import ext
from impetus_lock.lsp.rpc.connection import EditorConnection
from impetus_lock.lsp.rpc.turns import Message
from impetus_lock.text.line_endings import to_lf
from impetus_lock.text.positions import Encoding

P = TypeVar("P")

_SAVE_NOTICE_SECONDS = 0.3
"""How long after writing a file an editor may say so."""
_ENCODINGS: dict[str, Encoding] = {"utf-8": "utf-8", "utf-32": "utf-32"}
_MESSAGE_TYPES = {"info": types.MessageType.Info, "warning": types.MessageType.Warning}


class Editor:
    def __init__(
        self,
        connection: EditorConnection,
        params: types.InitializeParams,
        encoding: str | None,
        locale: str | None,
    ) -> None:
        self.connection = connection
        self._told: set[Phrase] = set()
        name = params.client_info.name.lower() if params.client_info else ""
        workspace = params.capabilities.workspace or types.WorkspaceClientCapabilities()
        edit = workspace.workspace_edit
        # Neovim checks an edit's version without saying that it does.
        is_versioned = bool(edit and edit.document_changes) or "neovim" in name
        experimental = params.capabilities.experimental
        declared = experimental.get("impetus") if isinstance(experimental, dict) else None
        plugin = declared if isinstance(declared, dict) else {}
        self.pulls_edits = plugin.get("pullEdits") is True
        self.plays_sound = plugin.get("playsSound") is True
        self.draws_locks = plugin.get("drawsLocks") is True
        self.takes_labels = plugin.get("labels") is True
        self.shows_loop = plugin.get("loopView") is True
        self.keeps_versions = plugin.get("keepsVersions") is True
        self.takes_edits = self.pulls_edits or (bool(workspace.apply_edit) and is_versioned)
        self.carries_caret = "helix" in name
        self._is_neovim = "neovim" in name
        documents = params.capabilities.text_document or types.TextDocumentClientCapabilities()
        formats = (documents.hover and documents.hover.content_format) or ()
        self.reads_markdown = types.MarkupKind.Markdown in formats
        self.shows_inlay_hints = documents.inlay_hint is not None
        window = params.capabilities.window
        self.shows_progress = bool(window and window.work_done_progress) and not self.draws_locks
        self.has_configuration = bool(workspace.configuration)
        self.encoding = _ENCODINGS.get(encoding or "", "utf-16")
        self.own_language = language_of_locale(params.locale or locale)
        self.language: Language = self.own_language
        """The language of messages: the editor's own, unless a setting says otherwise."""

    def as_saved(self, reported: str) -> str:
        """Neovim ends a file's last line, and its plugin leaves that ending out of the text."""
        return reported + "\n" if self._is_neovim and self.pulls_edits else reported

    def as_reported(self, saved: str) -> str:
        """The nearest text that this editor can hold. Without the plugin, Neovim reports it all."""
        if not self._is_neovim:
            return saved
        lines = to_lf(saved).removesuffix("\n")
        return lines if self.pulls_edits else lines + "\n"

    async def reports_save(self, uri: str) -> bool:
        """Whether the messages that are waiting, or about to come, say that it has saved this."""

        def is_notice(message: Message) -> bool:
            match message:
                case {"method": types.TEXT_DOCUMENT_DID_SAVE, "params": {"textDocument": {**item}}}:
                    return item.get("uri") == uri
            return False

        return await self.connection.turns.comes_within(_SAVE_NOTICE_SECONDS, is_notice)

    def notify(self, notification: ext.NotificationType[P], params: P) -> None:
        self.connection.notify(notification.name, params)

    def show_progress(self, token: object, value: dict[str, str]) -> None:
        self.connection.notify(types.PROGRESS, {"token": token, "value": value})

    def say(self, phrase: Phrase, level: Literal["info", "warning"] = "info") -> None:
        message = {"type": _MESSAGE_TYPES[level], "message": phrase.to(self.language)}
        self.connection.notify(types.WINDOW_SHOW_MESSAGE, message)

    def warn_once(self, phrase: Phrase) -> None:
        if phrase not in self._told:
            self._told.add(phrase)
            self.say(phrase, "warning")

    def apply_edit(
        self, uri: str, version: int, edits: list[ext.TextEditJson], on_refusal: Callable[[], None]
    ) -> None:
        def replied(result: object) -> None:
            if not (isinstance(result, dict) and result.get("applied")):
                on_refusal()

        change = {"textDocument": {"uri": uri, "version": version}, "edits": edits}
        params = {"label": "Impetus Lock", "edit": {"documentChanges": [change]}}
        self.connection.request(types.WORKSPACE_APPLY_EDIT, params, replied)

    def create_progress(self, token: str, on_reply: Callable[[], None]) -> None:
        method = types.WINDOW_WORK_DONE_PROGRESS_CREATE
        self.connection.request(method, {"token": token}, lambda _: on_reply())

    def fetch_settings(self, on_reply: Callable[[object], None]) -> None:
        def replied(result: object) -> None:
            if isinstance(result, list) and result:
                on_reply(result[0])

        params = {"items": [{"section": "impetus"}]}
        self.connection.request(types.WORKSPACE_CONFIGURATION, params, replied)
