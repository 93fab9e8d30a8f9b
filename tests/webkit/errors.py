"""WebKit's driver cannot read the console, so the test's server gives each page a listener."""

from django.http import HttpResponse

SCRIPT = """
window.errors = [];
addEventListener("error", (event) => errors.push(event.message ?? event.target.outerHTML), true);
addEventListener("unhandledrejection", ({ reason }) => errors.push(`${reason} ${reason?.stack}`));
addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
console.error = (...words) => errors.push(words.join(" "));
"""


def listening(get_response):
    def middleware(request):
        if request.path == "/errors.js":
            return HttpResponse(SCRIPT, "text/javascript")
        response = get_response(request)
        if response.get("Content-Type", "").startswith("text/html"):
            tag = b'<script src="/errors.js"></script>'
            response.content = response.content.replace(b"<head>", b"<head>" + tag)
        return response

    return middleware
