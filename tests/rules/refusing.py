"""How a test expects a refusal."""

import re

import pytest

from meeplehall.refusals import ErrorCode, Refusal


def refused(code: ErrorCode, words: str):
    """Expects a refusal with this code, whose message has these words."""
    return pytest.raises(Refusal, match=re.escape(words), check=lambda no: no.code is code)


def illegal(words):
    return refused(ErrorCode.ILLEGAL_MOVE, words)


def invalid(words):
    return refused(ErrorCode.INVALID_INPUT, words)


def not_your_turn(words):
    return refused(ErrorCode.NOT_YOUR_TURN, words)


def wrong_phase(words):
    return refused(ErrorCode.WRONG_PHASE, words)
