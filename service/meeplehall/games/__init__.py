"""The rules of the games. Nothing here does I/O, reads a clock or draws on global randomness."""
