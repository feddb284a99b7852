"""The example on the GraphiQL page plays a whole game, as its comments say."""

import re

from graphql import parse, print_ast, separate_operations


def test_the_example_operations_play_a_game_in_their_order(service):
    page = service.http.get("/graphql", headers={"Accept": "text/html"}).text
    text = re.search(r'<script id="example".*?>(.*?)</script>', page, re.S)[1]
    examples = map(print_ast, separate_operations(parse(text)).values())
    sign_in, open_table, add_bot, play_card, look, discard, watch = examples

    ada = service.anonymous(service.anonymous().ask(sign_in)["token"])
    game_id = ada.do(open_table)["id"]
    ada.do(add_bot, gameId=game_id)
    with ada.socket() as socket:
        for update in socket.subscribe(watch, gameId=game_id):
            game = update["game"]
            if game["phase"] == "PLAY_CARD" and game["activeSeats"] == [0]:
                ada.do(play_card, gameId=game_id, card=game["myHand"][0])
            elif game["phase"] == "DISCARD_CARDS" and len(game["activeSeats"]) == 2:
                ada.do(discard, gameId=game_id, cards=game["myHand"][:2])
    assert ada.ask(look, gameId=game_id)["result"]["winners"]
