"""The editor agent: a model reads the book through tools, and proposes changes to it."""
