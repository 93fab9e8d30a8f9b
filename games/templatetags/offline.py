from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.translation import get_language

register = template.Library()


@register.simple_tag(takes_context=True)
def service_worker(context: template.Context) -> str:
    """Its address. There is none under `runserver`, whose files change under the same names."""
    request = context.get("request")  # Some error pages have none.
    in_readers_language = request is not None and not request.path.startswith("/api/")
    if not (settings.COLLECT_STATIC and in_readers_language):
        return ""
    return reverse("service-worker", query={"language": get_language()})
