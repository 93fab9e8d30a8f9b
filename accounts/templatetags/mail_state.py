"""What the pages about passwords may promise."""

from django import template

from accounts import outbox

register = template.Library()

register.simple_tag(outbox.has_server, name="sends_mail")
register.simple_tag(outbox.server_is_failing, name="mail_is_failing")
