"""A private Valkey or Redis server, for a service that is given no URL."""
