"""Goals, and the one command bus that keys, gestures, voice and the command line share."""
