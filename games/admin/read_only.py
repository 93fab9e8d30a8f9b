"""Rows are read-only in the admin, since only the services may change them."""

from django.contrib import admin
from django.contrib.auth import get_permission_codename
from django.db.models import Model
from django.http import HttpRequest


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


class ReadOnlyAdmin(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    show_full_result_count = False

    def has_operate_permission(self, request: HttpRequest) -> bool:
        """The actions go with Django's "change" permission."""
        return request.user.has_perm(f"games.{get_permission_codename('change', self.opts)}")

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django allows a filter on any column, and `?deal__hands__0__0=2C` would find a card."""
        return lookup.partition("__")[0] in self.list_filter and "deal" not in lookup


class ReadOnlyInline(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return True  # Whoever may see the page may see its parts.
