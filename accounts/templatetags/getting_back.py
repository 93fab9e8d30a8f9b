"""What the pages may promise about getting back in: by mail, or on another device."""

from django import template

from accounts import outbox
from accounts.returning import has_another_device

register = template.Library()

register.simple_tag(outbox.has_server, name="sends_mail")
register.simple_tag(outbox.server_is_failing, name="mail_is_failing")
register.simple_tag(has_another_device)
