"""Play Parade against a built-in bot, in the terminal. Start `meeplehall serve` first."""

import asyncio

import click

from meeplehall.client import BotLevel, Client
from meeplehall.games.parade import Options, PlayCard, leavers


def listed(cards):
    return ", ".join(map(str, cards)) or "nothing"


def ask(view, moves):
    print(f"\nThe bot has {listed(sorted(view.collected[1]))}")
    print(f"You have    {listed(sorted(view.collected[0]))}")
    print(f"Parade      {listed(view.parade)}")
    for number, move in enumerate(moves, 1):
        if isinstance(move, PlayCard):
            print(f"  {number}. play {move.card}, take {listed(leavers(view.parade, move.card))}")
        else:
            print(f"  {number}. discard {listed(move.cards)}")
    return moves[click.prompt("Your move", type=click.IntRange(1, len(moves))) - 1]


async def play():
    async with Client() as client:
        await client.sign_in_as_guest("You")
        game = await client.create_game(Options())
        await client.add_bot(game.id, BotLevel.MEDIUM)
        print("The lowest score wins. A colour counts 1 a card if you lead it by two.")
        async for now in client.watch(game.id):
            # Both discard at once, so an update can offer a move that has been made since.
            if now.moves and (await client.game(game.id)).moves == now.moves:
                await client.play(now, ask(now.view, now.moves))
        print("\nYou score {}, and the bot {}.".format(*now.result.scores))


if __name__ == "__main__":
    try:
        asyncio.run(play())
    except ConnectionError as error:
        raise SystemExit(error) from None
