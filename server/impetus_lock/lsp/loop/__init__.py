"""Loop in the language server."""
