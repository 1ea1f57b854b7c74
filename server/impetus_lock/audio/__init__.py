"""The three sounds: the only package that knows miniaudio."""
