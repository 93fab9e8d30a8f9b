from django import template

from accounts import edits

register = template.Library()


@register.simple_tag
def seen(state: object) -> str:
    """The hidden field that `edits.has_changed` compares with the same state, read afresh."""
    return edits.seen_input(edits.mark(state))


register.filter(edits.mark)
