from django import template
from django.http import HttpRequest

from accounts.mail import is_this_machine

register = template.Library()


@register.filter
def is_to_this_computer(request: HttpRequest) -> bool:
    return is_this_machine(request.get_host())
