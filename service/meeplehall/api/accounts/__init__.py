"""Players, and their accounts."""
