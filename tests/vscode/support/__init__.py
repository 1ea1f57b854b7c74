"""Real VS Code for tests and benchmarks: code-server with the packaged extension, in Chromium."""
