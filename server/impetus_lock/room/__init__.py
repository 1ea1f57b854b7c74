"""The writing room's host: what an editor does for its plugin, done for a page in a browser."""
