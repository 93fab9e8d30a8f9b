from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games.engine import VARIANTS
from games.guide import comparison
from games.guide.examples import EXAMPLES
from games.guide.numbers import NUMBERS

# The FAQ's sections about the site itself. Each has a template in guide/questions/.
TOPICS = {
    "playing-here": _("Playing here"),
    "ratings": _("Ratings"),
    "clubs": _("Clubs"),
    "bots": _("Bots"),
    "clocks-and-leaving": _("Clocks and leaving"),
}


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    context = {}
    for family in ("quartets", "teams"):
        variants = [variant for variant in VARIANTS.values() if variant.family == family]
        context[family] = {"variants": variants, "rows": comparison.compare(variants)}
    return render(request, "guide/overview.html", context)


@require_safe
def game_rules(request: HttpRequest, variant: str) -> HttpResponse:
    if variant not in VARIANTS:
        raise Http404
    game = VARIANTS[variant]
    context = {"variant": game, "glance": comparison.essentials(game), "example": EXAMPLES[variant]}
    return render(request, f"guide/games/{variant}.html", {**NUMBERS, **context, "answered": []})


@require_safe
def faq(request: HttpRequest) -> HttpResponse:
    context = {"variants": VARIANTS.values(), "topics": TOPICS}
    return render(request, "guide/faq.html", {**NUMBERS, **context, "answered": []})


urlpatterns = [
    path("rules/", overview, name="rules"),
    path("rules/<slug:variant>/", game_rules, name="variant-rules"),
    path("faq/", faq, name="faq"),
]
