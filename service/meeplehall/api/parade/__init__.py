"""Parade in the API."""
