from django import template

from games.common.wording import translated

register = template.Library()
register.filter(translated)
