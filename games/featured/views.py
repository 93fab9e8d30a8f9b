"""/watch/: the featured game on a page of its own."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe


@require_safe
def watch(request: HttpRequest) -> HttpResponse:
    return render(request, "featured/watch.html")


urlpatterns = [path("watch/", watch, name="watch")]
