from django.test import Client

from accounts.tokens import create_token
from games.tables import commands
from tests.factories import play_on, started_table

V1 = "/api/v1/"


class Api(Client):
    """`Api(user).post("tables/", {…})` sends a token and JSON. With no user, it is a stranger."""

    def __init__(self, user=None, **options):
        headers = {"Authorization": f"Bearer {create_token(user, 'test')}"} if user else {}
        super().__init__(headers=headers, enforce_csrf_checks=True, **options)

    def generic(self, method, path, *args, **kwargs):
        path = path if path.startswith(("/", "http")) else V1 + path
        return super().generic(method, path, *args, **kwargs)

    def post(self, path, data="", content_type="application/json", **kwargs):
        return super().post(path, data, content_type, **kwargs)

    def everything(self, path):
        """The rows of a list, page after page."""
        while path:
            page = self.get(path).json()
            yield from page["results"]
            path = page["next"]


def refusal(response):
    """The status and code of an error, which must have the API's one shape."""
    assert response["Content-Type"] == "application/json"
    assert set(response.json()) == {"code", "detail"}
    assert response.json()["detail"]
    return response.status_code, response.json()["code"]


def first_ask(view):
    ask = view["legal"]["ask"]
    action = {"type": "ask", "target": ask["targets"][0], ask["by"]: ask["wanted"][0]}
    return {"seq": view["seq"], "action": action}


def abandoned_game(players, variant="go-fish", **settings):
    """A game for the archive, far quicker than one played out. Only the host is a person."""
    table = play_on(started_table(players, variant, **settings), 2)
    return commands.perform(table.id, players[0].pk, "leave")
