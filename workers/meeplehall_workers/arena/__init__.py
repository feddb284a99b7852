"""Bots against bots, offline, through the plain rules."""
