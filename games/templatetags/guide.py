"""The parts that the rules and FAQ pages are made of."""

import json
from html import unescape
from typing import Any

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.utils.html import format_html, strip_tags
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.inclusion_tag("guide/pile.html")
def pile(cards: str, caption: str) -> dict[str, Any]:
    """A question mark is a card face down."""
    return {"cards": [card.strip("?") for card in cards.split()], "caption": caption}


@register.simple_block_tag(takes_context=True)
def variation(
    context: Context, content: str, title: str, button: str, name: str, **options: str
) -> SafeString:
    """Another way to play, with a button that starts it."""
    page = {key: context[key] for key in ("csrf_token", "variant", "entry", "come_back")}
    own = {"text": content, "title": title, "button": button, "name": name, "options": options}
    return render_to_string("guide/variation.html", page | own)


@register.simple_block_tag(takes_context=True)
def question(context: Context, content: str, anchor: str, title: str, **more: str) -> SafeString:
    """People link to an anchor, so keep it when the question is reworded.

    `ruling` is a part of the answer that is this site's own choice; `link` labels the route `to`.
    """
    answer = render_to_string("guide/answer.html", {"text": content, **more})
    context["answered"].append((anchor, str(title), " ".join(unescape(strip_tags(answer)).split())))
    own = {"anchor": anchor, "title": title, "answer": answer}
    return render_to_string("guide/question.html", own | more)


@register.simple_tag(takes_context=True)
def structured_questions(context: Context) -> SafeString:
    """The questions so far, as schema.org's FAQPage. Browsers run no script of this type."""
    if getattr(context["request"], "is_for_copy", False):  # It has no host, and no crawler.
        return SafeString()
    page = context["request"].build_absolute_uri(context["request"].path)
    entities = [
        {
            "@type": "Question",
            "name": title,
            "url": f"{page}#{anchor}",
            "acceptedAnswer": {"@type": "Answer", "text": answer},
        }
        for anchor, title, answer in context["answered"]
    ]
    data = {"@context": "https://schema.org", "@type": "FAQPage", "mainEntity": entities}
    text = json.dumps(data, ensure_ascii=False).replace("<", r"\u003c")
    return format_html('<script type="application/ld+json">{}</script>', mark_safe(text))
