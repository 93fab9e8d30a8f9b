from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.http import HttpRequest

from accounts import sign_in_links
from accounts.mail import site_origin
from accounts.models import User


class Command(BaseCommand):
    help = "Print a link that logs a player in once, within a day. Moderators can see that you did."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="An account's name, or a guest's as the admin gives it.")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        user = User.objects.answering_to(name).first()
        if user is None:
            raise CommandError(f"Nobody is called {name!r}. Look for a guest in the admin.")
        try:
            link = sign_in_links.make_as_operator(None, user)
        except sign_in_links.NotAllowed as error:
            raise CommandError(str(error)) from None
        request = HttpRequest()
        request.META = {"SERVER_NAME": "localhost", "SERVER_PORT": "8000"}  # As `serve` listens.
        self.stdout.write(site_origin(request) + sign_in_links.path_of(link))
