import json
import re
from html import unescape

from django.utils.html import strip_tags


def words_of(html):
    """What a reader sees of a page's main part, on one line."""
    main = html[html.index("<main") : html.index("</main>")]
    spaced = re.sub(r"</(td|th|dt|dd|p|h\d|li)>", r" \g<0>", main)
    return " ".join(unescape(strip_tags(spaced)).split())


def structured_questions(html):
    (text,) = re.findall(r'<script type="application/ld\+json">(.*?)</script>', html, re.DOTALL)
    data = json.loads(text)
    assert (data["@context"], data["@type"]) == ("https://schema.org", "FAQPage")
    return data["mainEntity"]
