"""The HTTP intervention service, and the provider that is its client."""
