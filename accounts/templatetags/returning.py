from django import template

from accounts.returning import has_another_device

register = template.Library()

register.simple_tag(has_another_device)
