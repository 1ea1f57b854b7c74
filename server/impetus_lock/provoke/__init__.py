"""What to say: story facts, decks and the provider interface."""
