"""What a banned or muted player is told. hall/admin/sanctions.py gives and lifts these."""

from meeplehall.hall.clock import now
from meeplehall.refusals import ErrorCode, Reason, Refusal
from meeplehall.store.accounts.accounts import Account, Sanction


def check_not_banned(account: Account, code: ErrorCode = ErrorCode.FORBIDDEN) -> None:
    """A ban that has run out holds until the leader lifts it, so that all checks agree."""
    if account.bans:
        ban = account.ban_at(now()) or account.bans[0]
        message = f"The operator has banned this account{_until(ban)}."
        raise Refusal(code, message, reason=Reason.BANNED, until=ban.until)


def check_not_muted(account: Account) -> None:
    if mute := account.mute_at(now()):
        message = f"The operator has muted this account{_until(mute)}."
        raise Refusal(ErrorCode.FORBIDDEN, message, reason=Reason.MUTED, until=mute.until)


def _until(sanction: Sanction) -> str:
    return f" until {sanction.until:%Y-%m-%d %H:%M:%S} UTC" if sanction.until else ""
