from django.contrib.auth import get_user
from django.contrib.auth.models import AnonymousUser
from django.test import Client, RequestFactory

from accounts.credentials import identify_all
from accounts.guests import sign_in_guest
from accounts.models import User
from accounts.tokens import BadToken

PASSWORD = "three red herrings"


def make_account(name="ann", **fields):
    return User.objects.create_user(name, password=PASSWORD, **fields)


def client_of(user, **options):
    client = Client(**options)
    client.force_login(user)
    return client


def who(client):
    """The user whom the client's session signs in."""
    return get_user(visit(client))


def visit(client=None, **meta):
    request = RequestFactory().post("/", **meta)
    request.session = (client or Client()).session
    request.user = AnonymousUser()
    return request


def become_guest(client, name=""):
    request = visit(client)
    guest = sign_in_guest(request, name)
    request.session.save()
    client.cookies["sessionid"] = request.session.session_key
    return guest


def sign_up(client, name, url="/accounts/signup/", headers=None, **fields):
    data = {"username": name, "password1": PASSWORD, "password2": PASSWORD} | fields
    return client.post(url, data, headers=headers)


def log_in(client, name, password=PASSWORD, headers=None):
    return client.post("/accounts/login/", {"login": name, "password": password}, headers=headers)


def streamed(response):
    """The body of a streaming response."""
    return b"".join(response)


def identify(headers):
    """Who sent these headers (names in lower case), or None for a visitor. Raises `BadToken`."""
    (found,) = identify_all([headers])
    if isinstance(found, BadToken):
        raise found
    return found
