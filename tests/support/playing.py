"""Playing through the API as a client without rules does: from the listed moves alone."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

from tests.support.waiting import eventually

COLORS = ["RED", "BLUE", "PURPLE", "GREEN", "GREY", "ORANGE"]
DECK = [{"color": color, "value": value} for color in COLORS for value in range(11)]
SHORT_PILE = ["E", "U", "B", "V", "N", "K"]


def shuffled_deck(seed):
    return Random(seed).sample(DECK, len(DECK))


def open_table(host, kind="Parade", rules=None, **table):
    return host.do(f"Create{kind}Game", table={"firstSeat": 0} | table, rules=rules or {})


def start_game(people, kind="Parade", rules=None, **table):
    """The host's sight of a game that these people have filled, in this order."""
    game = open_table(people[0], kind, rules, seats=len(people), **table)
    for guest in people[1:]:
        guest.do("JoinGame", inviteCode=game["inviteCode"])
    return people[0].look(game)


def legal_moves(game):
    """Each as an operation and its variables."""
    match game["phase"]:
        case "PLAY_CARD":
            moves = [("PlayCard", {"card": play["card"]}) for play in game["legalPlays"]]
        case "DISCARD_CARDS":
            moves = [("DiscardCards", {"cards": pair}) for pair in game["legalDiscards"]]
        case "PLACE_TILE":
            moves = [("PlaceTile", placement) for placement in game["legalPlacements"]]
        case "PLACE_MEEPLE":
            options = game["legalMeeples"]
            moves = [("PlaceMeeple", {"at": o["at"], "figure": o["figure"]}) for o in options]
            moves += [("SkipMeeple", {}), *[("RecallAbbot", {})] * game["canRecallAbbot"]]
    return [(operation, {"gameId": game["id"]} | variables) for operation, variables in moves]


def make_a_move(person, game, rng=None, **more):
    moves = legal_moves(game)
    operation, variables = rng.choice(moves) if rng else moves[0]
    return person.do(operation, **variables, **more)


def play_on(people, game, *, until=lambda game: False, moves=1000, seed=0):
    """Random moves for all seats, until play ends, `until` holds or `moves` are made."""
    rng, game = Random(seed), people[0].look(game)
    for _ in range(moves):
        if not game["activeSeats"] or until(game):
            break
        mover = people[game["activeSeats"][0]]
        game = make_a_move(mover, mover.look(game) if "myHand" in game else game, rng)
    return game


def play_my_seat(person, game):
    """Moves at each of the caller's turns, and returns the finished game."""
    with person.socket() as socket:
        for update in socket.subscribe("GameUpdates", gameId=game["id"]):
            game = update["game"]
            is_new = game["phase"] != "DISCARD_CARDS" or len(person.look(game)["myHand"]) == 4
            if game["mySeat"] in game["activeSeats"] and is_new:
                make_a_move(socket, game)
    return game


def once(person, game, **wanted):
    """The game, as soon as these fields have these values."""

    def check():
        now = person.look(game)
        return now if wanted.items() <= now.items() else None

    return eventually(check)


def at_once(*calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return [result.result() for result in [pool.submit(call) for call in calls]]
