"""What an operator can do to a club: rename it, hide it, hand it over, end its nights, delete it.

Each is done as its owner would do it. No page shows a link that would let the reader into a club.
"""

from collections.abc import Callable, Iterable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, Max, Model, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from accounts.models import Decision
from games.admin.read_only import ReadOnlyAdmin, ReadOnlyInline
from games.clubs import clubs, members, nights
from games.clubs.access import Visit
from games.clubs.names import clean_name
from games.common.refusals import Refusal
from games.models import CURRENT_ROLES, Club, ClubGame, Member, Night, Role


def _as_owner(club: Club) -> Visit:
    return Visit(club, club.members.select_related("user").get(role=Role.OWNER))


class NameForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_name(self) -> str:
        try:
            return clean_name(self.cleaned_data["name"])
        except Refusal as refusal:
            raise forms.ValidationError(refusal.detail) from None


class NightInline(ReadOnlyInline):
    model = Night
    fields = ("name", "format", "starts_at", "ended_at")
    ordering = ("-starts_at",)


@admin.register(Club)
class ClubAdmin(ReadOnlyAdmin):
    list_display = ("name", "public", "owner", "size", "last_night", "created_at")
    list_filter = ("public",)
    search_fields = ("name", "=id", "=members__user__username", "=nights__id")
    search_help_text = "A club's name or id, a member's name, or a night's id."
    ordering = ("-created_at",)
    form = NameForm
    readonly_fields = ("id", "public", "owner", "size", "games", "time_zone", "created_at")
    fields = ("name", *readonly_fields)
    inlines = (NightInline,)
    actions = ("make_private", "renew_link", "end_nights")

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return self.has_operate_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return request.user.has_perm("games.delete_club")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        def of_each(rows: QuerySet[Any], figure: Count | Max) -> Subquery:
            own = rows.filter(club=OuterRef("pk")).values("club")
            return Subquery(own.annotate(figure=figure).values("figure"))

        opened = Q(opens_at__lte=timezone.now())
        return Club.objects.annotate(
            size=of_each(Member.objects.filter(role__in=CURRENT_ROLES), Count("pk")),
            last_night=of_each(Night.objects.filter(opened), Max("starts_at")),
        )

    def owner(self, club: Club) -> str:
        user = _as_owner(club).owner().user
        page = reverse("admin:accounts_user_change", args=[user.pk])
        return format_html('<a href="{}">{}</a>', page, user.display_name)

    @admin.display(description="members", ordering="size")
    def size(self, club: Any) -> str:
        listed = reverse("admin:games_member_changelist")
        return format_html('<a href="{}?q={}">{}</a>', listed, club.pk, club.size)

    @admin.display(ordering="last_night")
    def last_night(self, club: Any) -> object:
        return club.last_night

    def games(self, club: Club) -> int:
        return ClubGame.objects.filter(season__club=club).count()

    def save_model(self, request: HttpRequest, obj: Club, form: Any, change: bool) -> None:
        if form.has_changed():
            clubs.describe(_as_owner(obj), obj.name, obj.time_zone)
            names = {"name": form.initial["name"], "new_name": obj.name}
            kind = Decision.Kind.CLUB_RENAMED
            Decision.objects.create(moderator_id=request.user.pk, kind=kind, **names)

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        """Django would list every one of thousands of results, and ask for leave to delete each."""
        lost = [f"{club}, with its nights and ladders. Its replays stay." for club in objs]
        return lost, {"clubs": len(lost)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Club) -> None:
        clubs.disband(_as_owner(obj))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Club]) -> None:
        for club in queryset:
            self.delete_model(request, club)

    @admin.action(description="Make the selected clubs private", permissions=["operate"])
    def make_private(self, request: HttpRequest, queryset: QuerySet[Club]) -> None:
        public = queryset.filter(public=True)
        self._do(request, public, "Made private", lambda visit: clubs.set_public(visit, False))

    @admin.action(description="Renew the selected clubs’ links", permissions=["operate"])
    def renew_link(self, request: HttpRequest, queryset: QuerySet[Club]) -> None:
        self._do(request, queryset, "Link renewed", clubs.renew_invite)

    @admin.action(description="End the selected clubs’ open nights", permissions=["operate"])
    def end_nights(self, request: HttpRequest, queryset: QuerySet[Club]) -> None:
        def end(visit: Visit) -> None:
            for night in nights.to_come(visit.club).filter(opens_at__lte=timezone.now()):
                nights.end(visit, night)

        self._do(request, filter(nights.open_night, queryset), "Nights ended", end)

    def _do(
        self, request: HttpRequest, chosen: Iterable[Club], done: str, act: Callable[[Visit], None]
    ) -> None:
        chosen = list(chosen)
        for club in chosen:
            act(_as_owner(club))
            self.log_change(request, club, f"{done}.")
        self.message_user(request, f"{done}: {len(chosen)}.")


@admin.register(Member)
class MemberAdmin(ReadOnlyAdmin):
    list_display = fields = ("user", "club", "role", "joined_at")
    list_filter = ("role",)
    list_select_related = ("user", "club")
    search_fields = ("=club__id", "=user__username", "=user__nickname")
    search_help_text = "A club's id, or a member's name."
    ordering = ("joined_at",)
    actions = ("make_owner",)

    @admin.action(description="Make the selected member the owner", permissions=["operate"])
    def make_owner(self, request: HttpRequest, queryset: QuerySet[Member]) -> None:
        member, *others = queryset.filter(role__in=CURRENT_ROLES)[:2] or [None]
        if member is None or others:
            self.message_user(request, "Select one current member.", messages.ERROR)
            return
        try:
            members.set_role(_as_owner(member.club), member.pk, Role.OWNER)
        except Refusal as refusal:
            self.message_user(request, refusal.detail, messages.ERROR)
        else:
            self.log_change(request, member, "Made the owner.")
            self.message_user(request, f"The owner is now {member.user.display_name}.")
