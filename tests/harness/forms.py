"""Django's client as a browser without scripts: it sends the forms that pages really have."""

from copy import deepcopy
from dataclasses import dataclass, replace
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup
from django.test import Client


@dataclass(frozen=True)
class Form:
    browser: "Browser"
    page: str
    action: str
    fields: dict

    @property
    def path(self):
        return urlsplit(self.action).path

    def typing(self, values):
        """None unticks a box."""
        fields = {name: v for name, v in (self.fields | values).items() if v is not None}
        return replace(self, fields=fields)

    def send(self, follow=False):
        headers = {"Referer": f"http://testserver{self.page}", "Accept": "text/html"}
        return self.browser.post(self.action, self.fields, headers=headers, follow=follow)

    def send_and_lose_the_answer(self):
        cookies = deepcopy(self.browser.cookies)
        response = self.send()
        self.browser.cookies = cookies
        return response


class Browser(Client):
    def __init__(self, user=None, **defaults):
        super().__init__(enforce_csrf_checks=True, **defaults)
        if user:
            self.force_login(user)

    def form(self, page, button="", to=""):
        """The first form on the page that has such a button, and posts to that path."""
        response = self.get(page, follow=True)
        assert response.status_code == 200, (page, response.status_code)
        return self.form_in(response, button, to)

    def form_in(self, response, button="", to=""):
        """`button` is a part of its words, or its `name=value`."""
        page = response.wsgi_request.get_full_path()
        soup = BeautifulSoup(response.text, "html.parser")
        for each in soup.select("button:not([type=button])"):
            form = soup.find(id=each["form"]) if each.get("form") else each.find_parent("form")
            if form is None or form.get("method") != "post":
                continue
            action = urljoin(page, each.get("formaction") or form.get("action", ""))
            is_named = button in each.text or button == f"{each.get('name')}={each.get('value')}"
            is_wanted = urlsplit(action).path == to if to else "languages" not in action
            if is_named and is_wanted:
                pressed = {each["name"]: each.get("value", "")} if each.get("name") else {}
                return Form(self, page, action, _values(soup, form) | pressed)
        raise AssertionError(f"{page} has no button {button!r} that posts to {to or 'anywhere'}")


def _values(soup, form):
    outside = soup.select(f"input[form='{form.get('id')}']")
    values = {}
    for field in form.select("input[name], select[name], textarea[name]") + outside:
        if field.name == "select":
            values[field["name"]] = (field.select_one("[selected]") or field.option)["value"]
        elif field.name == "textarea":
            values[field["name"]] = field.text.removeprefix("\n")
        elif field.get("type") not in ("radio", "checkbox"):
            values[field["name"]] = field.get("value", "")
        elif field.has_attr("checked"):
            values[field["name"]] = field.get("value", "on")
    return values
