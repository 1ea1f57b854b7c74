"""Models behind an OpenAI-compatible API. Only this package knows openai and instructor."""
