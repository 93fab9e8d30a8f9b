"""What a player should work on, for the pages that show it."""

from django import template

from games.learn import lapses

register = template.Library()
register.simple_tag(lapses.commonest, name="commonest_lapse")
