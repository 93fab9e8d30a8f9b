"""The rules pages and the FAQ. Their words are in `games.guide`."""

import json
from collections.abc import Iterable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_safe

from games.guide import GUIDES, comparison, site
from games.guide.parts import Question

RULING_LABEL = "Our ruling"


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    context = {}
    for family in ("quartets", "teams"):
        guides = [guide for guide in GUIDES.values() if guide.variant.family == family]
        rows = comparison.compare([guide.variant for guide in guides])
        context[family] = {"guides": guides, "rows": rows}
    return render(request, "rules/overview.html", context)


@require_safe
def game_rules(request: HttpRequest, variant: str) -> HttpResponse:
    guide = GUIDES.get(variant)
    if guide is None:
        raise Http404
    context = {
        "guide": guide,
        "variant": guide.variant,
        "glance": {**comparison.essentials(guide.variant), **guide.glance},
        "structured_data": _faq_page(request, guide.questions),
    }
    return render(request, "rules/game.html", context)


@require_safe
def faq(request: HttpRequest) -> HttpResponse:
    questions = [question for guide in GUIDES.values() for question in guide.questions]
    questions += [question for topic in site.TOPICS.values() for question in topic]
    context = {
        "guides": GUIDES.values(),
        "topics": [(*heading, topic) for heading, topic in site.TOPICS.items()],
        "structured_data": _faq_page(request, questions),
    }
    return render(request, "rules/faq.html", context)


def _faq_page(request: HttpRequest, questions: Iterable[Question]) -> SafeString:
    """schema.org's FAQPage. Browsers never run a script of this type, so the CSP allows it."""
    page = request.build_absolute_uri(request.path)
    entities = [
        {
            "@type": "Question",
            "name": each.question,
            "url": f"{page}#{each.anchor}",
            "acceptedAnswer": {
                "@type": "Answer",
                "text": f"{each.answer} {RULING_LABEL}: {each.ruling}"
                if each.ruling
                else each.answer,
            },
        }
        for each in questions
    ]
    data = {"@context": "https://schema.org", "@type": "FAQPage", "mainEntity": entities}
    text = json.dumps(data, ensure_ascii=False).replace("<", r"\u003c")
    return format_html('<script type="application/ld+json">{}</script>', mark_safe(text))


urlpatterns = [
    path("rules/", overview, name="rules"),
    path("rules/<slug:variant>/", game_rules, name="variant-rules"),
    path("faq/", faq, name="faq"),
]
