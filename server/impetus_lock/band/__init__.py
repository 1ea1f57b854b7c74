"""The wristband. Only ``radio`` knows bleak, and it is loaded when a band is first needed."""
