from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import ApiView
from games.api.schema import route
from games.api.shapes.common import page_of
from games.api.shapes.variants import Variant
from games.engine import VARIANTS


class VariantList(ApiView):
    @route("variants_list", "The games, with their seats and options", {200: page_of(Variant)})
    def get(self, request: Request) -> Response:
        results = Variant(list(VARIANTS.values()), many=True).data
        return Response(
            {"results": results, "next": None}, headers={"Cache-Control": "max-age=300"}
        )
