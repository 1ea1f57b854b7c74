"""What outlives a process: the history, the folders, and manuscripts on disk."""
