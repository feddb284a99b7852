"""The names of everything in Redis. docs/contributors/architecture.md says what each holds."""

import hashlib
from datetime import date


def digest(*texts: str) -> str:
    """A fixed-length stand-in for secrets and for users' text, neither of which goes in a key."""
    joined = "".join(f"{len(text)}:{text}" for text in texts)
    return hashlib.sha256(joined.encode(errors="surrogatepass")).hexdigest()


class Keys:
    def __init__(self, prefix: str) -> None:
        self.prefix = prefix
        self.format = f"{prefix}:format"
        self.archive = f"{prefix}:archive"
        self.restoring = f"{prefix}:restoring"
        self.channel = f"{prefix}:news"
        self.due = f"{prefix}:due"
        self.outbox = f"{prefix}:outbox"
        self.uptime = f"{prefix}:uptime"
        self.maintenance = f"{prefix}:maintenance"
        self.first_day = f"{prefix}:first-day"
        self.journal = f"{prefix}:journal"
        self.revocations = f"{prefix}:revocations"
        self.bot_times = f"{prefix}:bot-times"
        self.advising = f"{prefix}:advising"
        self.lobby = f"{prefix}:lobby"
        self.lobby_index = f"{prefix}:index:lobby"
        self.public_index = f"{prefix}:index:public"
        self.online_bots = f"{prefix}:online-bots"
        self.online_bots_until = f"{prefix}:online-bots-until"
        self.categories = f"{prefix}:categories"
        self.expiry = f"{prefix}:expiry"
        self.expiry_scan = f"{prefix}:expiry-scan"
        self.deleting = f"{prefix}:deleting"
        self.name_scans = f"{prefix}:name-scans"
        self.player_search = f"{prefix}:player-search"
        self.counted_until = f"{prefix}:counted-until"
        self.lease = f"{prefix}:lease"
        self.ended = f"{prefix}:ended"
        self.waiting = f"{prefix}:waiting"
        self.waiting_slow = f"{prefix}:waiting-slow"
        self.online = f"{prefix}:online"
        self.away = f"{prefix}:away"
        self.open_reports = f"{prefix}:open-reports"
        self.banned = f"{prefix}:banned"
        self.closed_reports = f"{prefix}:closed-reports"
        self.questions = f"{prefix}:questions"
        self.reviews = f"{prefix}:reviews"

    def named(self, name: str) -> str:
        return f"{self.prefix}:{name}"

    def game(self, game_id: str) -> str:
        return f"{self.prefix}:game:{game_id}"

    def log(self, game_id: str) -> str:
        return f"{self.prefix}:log:{game_id}"

    def rematch(self, game_id: str) -> str:
        return f"{self.prefix}:rematch:{game_id}"

    def chat(self, game_id: str) -> str:
        return f"{self.prefix}:chat:{game_id}"

    def present(self, game_id: str) -> str:
        return f"{self.prefix}:present:{game_id}"

    def invite(self, code: str) -> str:
        return f"{self.prefix}:invite:{digest(code)}"

    def player(self, player_id: str) -> str:
        return f"{self.prefix}:player:{player_id}"

    def inbox(self, player_id: str) -> str:
        return f"{self.prefix}:inbox:{player_id}"

    def games_of(self, player_id: str) -> str:
        return f"{self.prefix}:games:{player_id}"

    def ended_index(self, player_id: str) -> str:
        return f"{self.prefix}:index:ended:{player_id}"

    def challenge_index(self, player_id: str) -> str:
        return f"{self.prefix}:index:challenges:{player_id}"

    def snapshots(self, player_id: str) -> list[str]:
        """Their hash, and the list of their ids."""
        return [f"{self.prefix}:{name}:{player_id}" for name in ("snapshots", "snapshot-ids")]

    def ticket(self, player_id: str, slow: bool) -> str:
        return f"{self.prefix}:{'slow-ticket' if slow else 'ticket'}:{player_id}"

    def slow_last(self, player_id: str) -> str:
        return f"{self.prefix}:slow-last:{player_id}"

    def no_shows(self, player_id: str) -> str:
        return f"{self.prefix}:no-shows:{player_id}"

    def chats_of(self, player_id: str) -> str:
        return f"{self.prefix}:chats:{player_id}"

    def friends(self, player_id: str) -> str:
        return f"{self.prefix}:friends:{player_id}"

    def blocks(self, player_id: str) -> str:
        return f"{self.prefix}:blocks:{player_id}"

    def blocked_by(self, player_id: str) -> str:
        return f"{self.prefix}:blocked-by:{player_id}"

    def report(self, report_id: str) -> str:
        return f"{self.prefix}:report:{report_id}"

    def reports_by(self, player_id: str) -> str:
        return f"{self.prefix}:reports-by:{player_id}"

    def evidence(self, game_id: str) -> str:
        return f"{self.prefix}:evidence:{game_id}"

    def action(self, action_id: str) -> str:
        return f"{self.prefix}:action:{action_id}"

    def audit(self, subject_id: str | None) -> str:
        return f"{self.prefix}:audit:{subject_id}" if subject_id else f"{self.prefix}:audit"

    def day(self, day: date, counted: str) -> str:
        return f"{self.prefix}:day:{day}:{counted}"

    def active(self, day: date) -> str:
        return f"{self.prefix}:active:{day}"

    def tournament(self, tournament_id: str) -> str:
        return f"{self.prefix}:tournament:{tournament_id}"

    def tournaments(self, status: str) -> str:
        return f"{self.prefix}:tournaments:{status.lower()}"

    def tournaments_of(self, player_id: str) -> str:
        return f"{self.prefix}:tournaments-of:{player_id}"

    def rate(self, name: str, caller: str) -> str:
        return f"{self.prefix}:rate:{name}:{digest(caller)}"

    def token(self, token_digest: str) -> str:
        return f"{self.prefix}:token:{token_digest}"

    def login(self, login: str) -> str:
        return f"{self.prefix}:login:{digest(login)}"

    def name(self, skeleton: str) -> str:
        return f"{self.prefix}:name:{digest(skeleton)}"

    def identity(self, issuer: str, subject: str) -> str:
        return f"{self.prefix}:identity:{digest(issuer, subject)}"

    def ratings(self, game: str) -> str:
        return f"{self.prefix}:ratings:{game}"

    def records(self, game: str) -> str:
        return f"{self.prefix}:established:{game}"

    def leaderboard(self, game: str, bots: bool, established: bool = False) -> str:
        name = "established-leaders" if established else "leaders"
        return f"{self.prefix}:{name}:{game}:{'bots' if bots else 'people'}"

    def receipt(self, receipt_id: str) -> str:
        return f"{self.prefix}:receipt:{receipt_id}"

    def receipts(self, holder: str) -> str:
        return f"{self.prefix}:receipts:{holder}"

    def committed(self, batch_id: str) -> str:
        return f"{self.prefix}:committed:{batch_id}"

    def question(self, question_id: str) -> str:
        return f"{self.prefix}:question:{question_id}"

    def reply(self, question_id: str) -> str:
        return f"{self.prefix}:reply:{question_id}"

    def review(self, name: str) -> str:
        return f"{self.prefix}:review:{name}"

    def queue(self, name: str) -> str:
        """RQ puts its own prefix before this."""
        return f"{self.prefix}-{name}"
