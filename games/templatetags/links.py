from urllib.parse import urlsplit

from django import template
from django.http import HttpRequest

register = template.Library()


@register.filter
def is_to_this_computer(request: HttpRequest) -> bool:
    return urlsplit(request.build_absolute_uri("/")).hostname in ("localhost", "127.0.0.1", "::1")
