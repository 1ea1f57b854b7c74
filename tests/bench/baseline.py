"""A pygls server that does nothing of its own: pygls keeps the document, and hover is empty."""

from lsprotocol import types
from pygls.lsp.server import LanguageServer

server = LanguageServer("baseline", "1")


@server.feature(types.TEXT_DOCUMENT_HOVER)
def hover(params: types.HoverParams) -> None:
    return None


if __name__ == "__main__":
    server.start_io()
