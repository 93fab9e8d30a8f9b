"""/metrics: this server's figures for Prometheus, for whoever has the token."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from django.conf import settings
from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import PLATFORM_COLLECTOR, CollectorRegistry, Metric, ProcessCollector
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.exposition import choose_encoder

from games.common.metrics import of_all_processes
from games.models import OPEN_STATUSES, Table


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    token, sent = settings.METRICS_TOKEN, request.headers.get("Authorization", "")
    if not token or not constant_time_compare(sent, f"Bearer {token}"):
        raise Http404
    encode, content_type = choose_encoder(request.headers.get("Accept", ""))
    return HttpResponse(encode(_Everything()), content_type=content_type)


class _Everything(CollectorRegistry):
    def collect(self) -> Iterator[Metric]:
        yield from of_all_processes().collect()
        yield _tables()
        if settings.RUN_DIR:  # The client leaves these out when there are several processes.
            yield from PLATFORM_COLLECTOR.collect()
            yield from _of_each_process()


def _tables() -> Metric:
    tables = GaugeMetricFamily("fish_tables", "Open tables, on the whole site.", labels=["status"])
    with suppress(Error):  # The other figures matter most while the database is away.
        for status in OPEN_STATUSES:
            tables.add_metric([status.value], Table.objects.filter(status=status).count())
    return tables


def _of_each_process() -> Iterable[Metric]:
    families: dict[str, Metric] = {}
    for file in settings.RUN_DIR.glob("*.pid"):
        for own in ProcessCollector(pid=file.read_text, registry=None).collect():
            family = families.setdefault(own.name, Metric(own.name, own.documentation, own.type))
            for sample in own.samples:
                family.add_sample(sample.name, {"process": file.stem}, sample.value)
    return families.values()
