"""Text with no knowledge of locks: buffers, changes, blocks, sentences and words."""
