from django.apps import AppConfig
from django.core import checks


class OpsConfig(AppConfig):
    name = "fishsite.ops"

    def ready(self) -> None:
        from fishsite.ops.checklist import check_deployment

        checks.register(check_deployment, deploy=True)
