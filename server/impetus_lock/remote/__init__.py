"""What every call to a model or a service shares: its address, key, deadline and failures."""
