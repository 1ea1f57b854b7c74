"""``make bench``: the server's speed, as ratios to a do-nothing server in the same run."""
