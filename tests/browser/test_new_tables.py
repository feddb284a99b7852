"""The ways to open a table, and what its invitation says."""

from playwright.sync_api import expect

from tests.support.playing import open_table


def test_a_choice_of_skill_and_rules_lasts_and_playing_takes_one_press(visit, service):
    page = visit(person=(ada := service.guest()))
    box = page.region("Carcassonne")
    box.get_by_label("The bot's skill").select_option("7")
    box.get_by_label("River").check()
    page.reload()
    expect(page.region("Parade").get_by_label("The bot's skill")).to_have_value("3")
    page.press("Play a bot", box)
    game = ada.look(page.game)
    assert game["seats"][1]["player"]["name"] == "Skill 7 bot"
    assert [rule for rule, is_on in game["rules"].items() if is_on] == ["river"]


def test_a_table_with_a_bank_says_that_it_forfeits_and_so_does_its_invitation(visit, service):
    desk = visit("new/parade", person=(ada := service.guest()))
    desk.sees("There is no clock.")
    desk.page.get_by_label("Time in reserve").select_option("900")
    desk.page.get_by_label("When time is up").select_option("FORFEIT")
    desk.sees("15 minutes for the whole game. A player whose time runs out forfeits", ".note")
    desk.press("Open the table")
    game = ada.look(desk.game)

    link = desk.page.get_by_label("Invite link").input_value()
    phone = visit(phone=True)
    phone.page.get_by_label("Invite code").fill(f" {link} ")
    phone.press("Use code")
    phone.sees("Ada invites you to Parade", "h1")
    phone.sees("15 minutes each for the game · Running out of time forfeits")
    desk.go(link).press("Go to your table")
    desk.sees("1/2 players", ".waiting-room")

    ada.do("CancelGame", gameId=game["id"])
    phone.reload().sees("This table is closed", "h1")
    expect(phone.all("main form")).to_have_count(0)


def test_an_invitation_that_cannot_be_taken_says_why(visit, service):
    ada, bo, cy = service.guests(3)
    game = open_table(ada)
    ada.do("Challenge", gameId=game["id"], playerId=bo.id)
    page = visit(f"join/{game['inviteCode']}", person=cy)
    page.sees("held for other players")
    bo.do("AnswerChallenge", gameId=game["id"], accept=True)
    page.sees("This table has already started", "h1")
    page.go("join/NOSUCH%E").sees("No table has this code", "h1")


def test_pass_and_play_seats_its_people_and_bots_and_starts(visit, service):
    phone = visit(person=(ada := service.guest()), phone=True)
    phone.press("Pass and play", phone.region("Parade"))
    people, bots = (phone.all(f"select[name={name}]") for name in ("people", "bots"))
    bots.select_option("4")
    people.select_option("4")
    expect(bots).to_have_value("2")
    phone.press("Start the game")
    game = ada.look(phone.game)
    assert game["status"] == "PLAYING"
    assert [seat["player"]["id"] == ada.id for seat in game["seats"]] == [True] * 4 + [False] * 2


def test_a_built_in_bot_that_is_challenged_sits_down_at_once(visit, service):
    page = visit("challenge/bot_easy/carcassonne", person=(ada := service.guest()))
    page.press("Send the challenge")
    game = ada.look(page.game)
    assert (game["phase"], game["seats"][1]["player"]["id"]) == ("PLACE_TILE", "bot_easy")
    page.go("challenge/nobody").sees("There is no such player")
