from bs4 import BeautifulSoup
from django.test import Client


def tags_of(address, client=None, **headers):
    """A page's Open Graph tags, and its own title as `page`. A crawler sends no cookie."""
    response = (client or Client()).get(address, headers=headers)
    assert response.status_code == 200
    head = BeautifulSoup(response.text.partition("</head>")[0], "html.parser")
    tags = {tag["property"][3:]: tag["content"] for tag in head.select("meta[property]")}
    return tags | {"page": f"{head.title.text} {head.select_one('[name=description]')['content']}"}


def may_be_framed(response):
    refusals = (
        response.get("X-Frame-Options") == "DENY",
        "frame-ancestors 'none'" in response["Content-Security-Policy"],
    )
    assert refusals[0] == refusals[1]
    return not any(refusals)
