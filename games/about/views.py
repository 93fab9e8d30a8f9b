from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from accounts import entry
from games.about import stored

# Not /tables/: chat apps fetch an invitation for its preview, and each table says `noindex`.
_NOT_FOR_CRAWLERS = (
    *("/accounts/", "/admin/", "/api/v1/", "/challenges/", "/friends/", "/moderation/"),
    *("/safety/", "/players/", "/replays/", "/leaderboards/", "/lobby/", "/clubs/", "/events/"),
    *("/tv/", "/embed/", "/previews/"),
)
# These fetch a link that someone has shared, to show its preview, and keep no index.
_PREVIEWERS = (
    *("Twitterbot", "facebookexternalhit", "LinkedInBot", "Slackbot", "Discordbot"),
    *("TelegramBot", "WhatsApp", "redditbot", "Mastodon"),
)
_PREVIEWED = ("/replays/", "/players/", "/clubs/", "/previews/")


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "stored": stored.stored(),
        "cookies": stored.cookies(),
        "backups": settings.DAILY_BACKUPS,
        "safety_copy_days": settings.SAFETY_COPY_DAYS,
    }
    return render(request, "about/privacy.html", context)


@require_safe
def contact(request: HttpRequest) -> HttpResponse:
    context = {"email": settings.CONTACT_EMAIL, "run_by": settings.RUN_BY}
    return render(request, "about/contact.html", context)


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    """It keeps players' names out of search engines, and all of a site that is not open."""
    paths = _NOT_FOR_CRAWLERS if entry.open_to_all() else ("/",)
    lines = ["User-agent: *", "Allow: /tables/", "Allow: /static/", "Allow: /clubs/join/"]
    lines += [f"Disallow: {each}" for each in paths]
    if entry.open_to_all():
        lines += ["", *(f"User-agent: {each}" for each in _PREVIEWERS)]
        lines += [f"Disallow: {each}" for each in paths if each not in _PREVIEWED]
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain")


urlpatterns = [
    path("privacy/", privacy, name="privacy"),
    path("contact/", contact, name="contact"),
    path("robots.txt", robots),
]
