from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.translation import get_language

register = template.Library()


@register.simple_tag
def service_worker() -> str:
    """Its address. There is none under `runserver`, whose files change under the same names."""
    if not settings.COLLECT_STATIC:
        return ""
    return reverse("service-worker", query={"language": get_language()})
