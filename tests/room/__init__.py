"""The writing room: its host, and its page in a real Chromium."""
