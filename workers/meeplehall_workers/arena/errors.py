"""How the arena gives up. Each message is written for the person who ran it."""


class ArenaError(Exception):
    pass


class BadEntrant(ArenaError):
    """An entrant that cannot be understood or loaded."""


class BotFailed(ArenaError):
    """A bot that raised, crashed or broke the rules."""
