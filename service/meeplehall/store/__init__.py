"""Redis: the only code that knows a key, a script or a queue."""
