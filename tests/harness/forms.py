"""Django's client as a browser without scripts: it sends the forms that pages really have."""

from copy import deepcopy
from dataclasses import dataclass, replace
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup
from django.test import Client


class NoSuchForm(AssertionError):
    pass


@dataclass(frozen=True)
class Form:
    browser: "Browser"
    page: str
    action: str
    fields: dict
    button: str = ""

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
        return self.form_in(self.get(page, follow=True), button, to)

    def form_in(self, response, button="", to=""):
        """`button` is a part of its words, or `name=value` of it or of a hidden field."""
        name, _, value = button.partition("=")
        for form in self.forms_in(response):
            is_named = form.fields.get(name) == value if value else button in form.button
            if is_named and (form.path == to if to else form.path != "/languages/"):
                return form
        raise NoSuchForm(f"{response.wsgi_request.path} has no {button!r} for {to or 'any path'}")

    def forms_in(self, response):
        """One for each button that posts."""
        page = response.wsgi_request.get_full_path()
        soup = BeautifulSoup(response.text, "html.parser")
        for each in soup.select("button:not([type=button]), input[type=submit]"):
            form = soup.find(id=each["form"]) if each.get("form") else each.find_parent("form")
            if form is not None and form.get("method") == "post":
                action = urljoin(page, each.get("formaction") or form.get("action", ""))
                pressed = {each["name"]: each.get("value", "")} if each.get("name") else {}
                words = each.text or each.get("value", "")
                yield Form(self, page, action, _values(soup, form) | pressed, words)


def _values(soup, form):
    outside = soup.select(f"input[form='{form.get('id')}']")
    values = {}
    for field in form.select("input[name], select[name], textarea[name]") + outside:
        if field.name == "select":
            chosen = [option["value"] for option in field.select("[selected]")]
            is_single = not field.has_attr("multiple")
            values[field["name"]] = [*chosen, field.option["value"]][0] if is_single else chosen
        elif field.name == "textarea":
            values[field["name"]] = field.text.removeprefix("\n")
        elif field.get("type") not in ("radio", "checkbox", "submit"):
            values[field["name"]] = field.get("value", "")
        elif field.has_attr("checked"):
            values[field["name"]] = field.get("value", "on")
    return values
