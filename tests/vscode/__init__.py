"""A package, so that its browser is gone before the async tests need the event loop."""
