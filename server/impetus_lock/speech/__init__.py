"""From a clip to its words: the only package that knows faster-whisper."""
