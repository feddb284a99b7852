"""Calls that outlast an outage, as a client's do."""

from uuid import uuid4

from tests.support.people import Person
from tests.support.playing import legal_moves
from tests.support.waiting import eventually

UPDATES = """
subscription($id: ID!, $version: Int, $revision: String) {
  gameUpdates(gameId: $id, afterVersion: $version, afterRevision: $revision) { version revision }
}"""


class Patient(Person):
    """Sends a request again, with the same id, for as long as it gets UNAVAILABLE."""

    @classmethod
    def guest_of(cls, api):
        return cls.of(api, cls(api).ok("SignInAsGuest", name="Ada"))

    def send(self, operation, **variables):
        variables = {"requestId": uuid4().hex} | variables

        def settled():
            answer = Person.send(self, operation, **variables)
            return None if code_in(answer) == "UNAVAILABLE" else answer

        return eventually(settled)

    @property
    def hasty(self):
        """The same person, who tries once."""
        return Person(self.service, self.token, self.player)


def code_in(answer):
    if "errors" in answer:
        return answer["errors"][0]["extensions"]["code"]
    [value] = answer["data"].values()
    return ((value or {}).get("error") or {}).get("code")


def a_move(game, choice=0):
    """An operation and its variables, which can be sent any number of times."""
    operation, variables = legal_moves(game)[choice]
    return operation, variables | {"requestId": uuid4().hex}


def watch(socket, game, version=None, revision=None):
    """Yields each update and, if an error ends them, its code."""
    for answer in socket.answers(UPDATES, id=game["id"], version=version, revision=revision):
        if code_in(answer) == "UNAVAILABLE":  # Only the start of a subscription can get this.
            yield from watch(socket, game, version, revision)
        else:
            yield code_in(answer) or answer["data"]["gameUpdates"]
