"""The ways in which an operation reaches the schema, and its results a client."""
