"""/metrics: this process's figures for Prometheus, for whoever has the token."""

from contextlib import suppress

from django.conf import settings
from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client.exposition import choose_encoder
from prometheus_client.registry import REGISTRY

from games.common.metrics import TABLES
from games.models import OPEN_STATUSES, Table


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    token, sent = settings.METRICS_TOKEN, request.headers.get("Authorization", "")
    if not token or not constant_time_compare(sent, f"Bearer {token}"):
        raise Http404
    TABLES.clear()
    with suppress(Error):  # The other figures matter most while the database is away.
        for status in OPEN_STATUSES:
            count = Table.objects.filter(status=status).count()
            TABLES.labels(status.value).set(count)
    encode, content_type = choose_encoder(request.headers.get("Accept", ""))
    return HttpResponse(encode(REGISTRY), content_type=content_type)
