"""Settings: their defaults, and how the sources are layered and checked."""
