"""A GraphQL backend for playing Parade and Carcassonne online."""
