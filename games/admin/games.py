"""What an operator can do to games: close a table, and void a game's rating.

No page shows a deal or a move, so an operator who also plays learns nothing.
"""

from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from games.admin.read_only import ReadOnlyAdmin, ReadOnlyInline
from games.models import OPEN_STATUSES, Game, Rating, RatingChange, Result, Seat, Table
from games.ratings import recount
from games.replays import replays
from games.tables.outcome import ending


class SeatInline(ReadOnlyInline):
    model = Seat
    fields = ("number", "user", "bot_level", "stand_in", "resigned")
    ordering = ("number",)


class ResultInline(ReadOnlyInline):
    model = Result
    fields = (
        *("seat", "user", "bot_level", "bot_rating", "score"),
        *("outcome", "leaver", "departure", "capped", "took_over"),
    )
    ordering = ("seat",)


class RatingChangeInline(ReadOnlyInline):
    model = RatingChange
    fields = ("rating", "before", "after")


@admin.register(Table)
class TableAdmin(ReadOnlyAdmin):
    list_display = ("id", "variant", "status", "host", "private", "created_at", "active_at")
    list_filter = ("status", "variant", "private")
    list_select_related = ("host",)
    search_fields = ("=id", "=seats__user__username")
    search_help_text = "A table's id, or the name of a player at it."
    ordering = ("-created_at",)
    fields = (
        *("id", "status", "variant", "seat_count", "options", "host", "private"),
        *("turn_seconds", "history", "pool", "unrated_reason"),
        *("created_at", "started_at", "active_at"),
    )
    inlines = (SeatInline,)
    actions = ("close",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).defer("deal")

    def view_on_site(self, table: Table) -> str:
        return reverse("table", args=[table.pk])

    @admin.action(description="Close the selected tables (unrated)", permissions=["operate"])
    def close(self, request: HttpRequest, queryset: QuerySet[Table]) -> None:
        tables = list(queryset.filter(status__in=OPEN_STATUSES))
        for table in tables:
            ending.close_table(table.pk)
            self.log_change(request, table, "Closed.")
        self.message_user(request, f"Tables closed: {len(tables)}.")


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin):
    list_display = (
        *("table_id", "variant", "players", "verdict"),
        *("finished_at", "rated", "pool", "voided"),
    )
    list_filter = ("rated", "voided", "variant", "pool", "ending")
    search_fields = ("=table__id", "=results__user__username")
    search_help_text = "A game's id, or the name of a player in it."
    ordering = ("-finished_at",)
    fields = (
        *("replay", "variant", "verdict", "finished_at", "ending", "cause", "moves"),
        *("private", "rated", "pool", "voided", "assisted"),
    )
    readonly_fields = ("replay", "verdict")
    inlines = (ResultInline, RatingChangeInline)
    actions = ("void", "restore")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        results = Prefetch("results", Result.objects.select_related("user").order_by("seat"))
        games = super().get_queryset(request).select_related("table").defer("table__deal")
        return games.prefetch_related(results)

    def players(self, game: Game) -> str:
        return ", ".join(player["name"] for player in replays.players_of(game))

    @admin.display(description="result")
    def verdict(self, game: Game) -> str:
        return str(replays.verdict_of(game)["text"])

    def replay(self, game: Game) -> str:
        return format_html('<a href="{}">{}</a>', reverse("replay", args=[game.pk]), game.pk)

    @admin.action(description="Void the selected games’ ratings", permissions=["operate"])
    def void(self, request: HttpRequest, queryset: QuerySet[Game]) -> None:
        self._rule(request, queryset, voided=True, verb="voided")

    @admin.action(description="Restore the selected games’ ratings", permissions=["operate"])
    def restore(self, request: HttpRequest, queryset: QuerySet[Game]) -> None:
        self._rule(request, queryset, voided=False, verb="restored")

    def _rule(self, request: HttpRequest, games: QuerySet[Game], voided: bool, verb: str) -> None:
        changed = recount.set_voided(games, voided)
        for game in changed:
            self.log_change(request, game, f"Rating {verb}.")
        self.message_user(request, f"Games whose rating was {verb}: {len(changed)}.")


@admin.register(Rating)
class RatingAdmin(ReadOnlyAdmin):
    list_display = ("user", "variant", "pool", "value", "games", "played_at")
    list_filter = ("variant", "pool")
    search_fields = ("=user__username",)
    ordering = ("-value",)
    fields = ("user", "variant", "pool", "value", "games", "wins", "ties", "losses", "played_at")
