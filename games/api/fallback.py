from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect, JsonResponse
from django.urls import resolve
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    """Any other address under /api/, answered in the API's own way."""
    if resolve(f"{request.path_info}/").func is not no_such_route:
        # 308, unlike Django's usual 301, keeps a POST's method and body.
        with_slash = request.get_full_path(force_append_slash=True)
        return HttpResponsePermanentRedirect(with_slash, preserve_request=True)
    error = {"code": "not_found", "detail": _("There is no such route. /api/docs/ lists them.")}
    return JsonResponse(error, status=404)
