from django import template

from games.moderation.forms import ban_state, name_state

register = template.Library()
register.filter(ban_state)
register.filter(name_state)
