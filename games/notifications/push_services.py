"""Where the server may post. A browser names the address, so anyone can name any."""

import re

from django.conf import settings

#: Chrome and most others, Firefox, Safari, and Edge on Windows.
_HOSTS = (
    r"fcm\.googleapis\.com|jmt17\.google\.com"
    r"|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com"
    r"|[a-z0-9-]+\.notify\.windows\.com"
)
_PATH = r"/[A-Za-z0-9._~%/?=&+:-]*"
# The whole address is matched, so that no two parsers can disagree about its host.
_ADDRESS = re.compile(rf"https://(?:{_HOSTS})(?::443)?{_PATH}")


def is_a_push_service(address: str) -> bool:
    return bool(_ADDRESS.fullmatch(address))


def may_post_to(address: str) -> bool:
    """Tests name a service of their own, in a setting that no environment variable feeds."""
    own = getattr(settings, "FISH_TEST_PUSH_SERVICE", "")
    return is_a_push_service(address) or bool(own and re.fullmatch(re.escape(own) + _PATH, address))
