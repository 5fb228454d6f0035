"""Action buttons on an admin change page, each with an optional confirmation page."""

from collections.abc import Callable
from typing import Any, ClassVar, cast

from django import forms
from django.contrib import messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods
from django_stubs_ext import StrOrPromise

from accounts.admin.bases import AnyCaseAdmin, M
from accounts.models import Player
from accounts.staff import staff_log

MOST_LOG_ENTRIES = 50
# A page of a list. “Select all” on a large site would keep one request busy for minutes.
MOST_SELECTED = 100


class Button:
    """One thing that staff can do, to one player, game, report or flag."""

    slug: str
    label: StrOrPromise
    permission: ClassVar[str]
    # What will happen. With none, the button acts at once, so it must be one that can be undone.
    warning: StrOrPromise = ""
    is_dangerous = False
    # Whose account or games it is about.
    subject: object = ""
    # On a page with two players, whose it is.
    side = ""
    # A page to show afterwards, for a result that is too secret for a message's cookie.
    result_template = ""

    def allows(self, staff: Player) -> bool:
        return staff.has_perm(self.permission)

    def is_available(self) -> bool:
        """Whether there is anything for it to do."""
        raise NotImplementedError

    def form(self, data: Any) -> forms.Form:
        return forms.Form(data)

    def run(self, data: dict[str, Any], by: Player) -> str | None:
        """Returns a message for the moderator, or None if somebody else has done it already."""
        raise NotImplementedError


class CaseAdmin(AnyCaseAdmin[M]):
    """A change page with buttons, evidence and the staff log."""

    def buttons(self, obj: M) -> list[Button]:
        return []

    def evidence(self, request: HttpRequest, obj: M) -> dict[str, Any]:
        """More context for the page."""
        return {}

    def log_subjects(self, obj: M) -> list[Model]:
        """Whose log the page shows."""
        return [obj]

    def allows(self, staff: Player, obj: M, button: Button) -> bool:
        return button.allows(staff)

    def after_run(self, obj: M, button: Button, by: Player) -> None:
        """Called once a button has done something."""

    def get_urls(self) -> list[URLPattern]:
        view = require_http_methods(["GET", "HEAD", "POST"])(self.button_view)
        route = "<path:object_id>/do/<slug:slug>/"
        name = f"{self.opts.app_label}_{self.opts.model_name}_do"
        return [path(route, self.admin_site.admin_view(view), name=name), *super().get_urls()]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        obj, staff = context["original"], staff_of(request)
        allowed = (each for each in self.buttons(obj) if self.allows(staff, obj, each))
        context |= {
            "subtitle": None,
            "buttons": [each for each in allowed if each.is_available()],
            "log": staff_log.about(self.log_subjects(obj))[:MOST_LOG_ENTRIES],
            **self.evidence(request, obj),
        }
        return super().render_change_form(request, context, *args, **kwargs)

    def button_view(self, request: HttpRequest, object_id: str, slug: str) -> HttpResponse:
        obj, button = self._find(request, object_id, slug)
        page = reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_change", args=[obj.pk])
        if not button.is_available():
            return self._redirect_with_result(request, page, None)
        form = button.form(request.POST if request.method == "POST" else None)
        if form.is_valid():
            try:
                done = button.run(form.cleaned_data, staff_of(request))
            except ValidationError as error:
                form.add_error(None, error)
            else:
                if done:
                    self.after_run(obj, button, staff_of(request))
                if done and button.result_template:
                    return self._render(request, button.result_template, button, back=page)
                return self._redirect_with_result(request, page, done)
        return self._confirm(request, button, [button.subject], form=form, back=page)

    def act_on_each(
        self,
        request: HttpRequest,
        rows: QuerySet[M],
        make: Callable[[M], Button],
        summary: Callable[[int], str],
    ) -> HttpResponse | None:
        """A list's action, which runs one button for each row."""
        staff = staff_of(request)

        def run_each(allowed: list[M]) -> str:
            count = 0
            for row in allowed:
                if (button := make(row)).is_available() and button.run({}, staff):
                    self.after_run(row, button, staff)
                    count += 1
            return summary(count)

        return self.act_on_all(request, rows, make, run_each)

    def act_on_all(
        self,
        request: HttpRequest,
        rows: QuerySet[M],
        make: Callable[[M], Button],
        act: Callable[[list[M]], str | None],
    ) -> HttpResponse | None:
        """A list's action. `act` gets the rows whose button is allowed, and says what it did."""
        if rows.count() > MOST_SELECTED:
            too_many = _("Nothing was changed. Select at most %(count)d at a time.")
            messages.error(request, too_many % {"count": MOST_SELECTED})
            return redirect(request.get_full_path())
        pairs = [(row, make(row)) for row in rows]
        pairs = [(row, each) for row, each in pairs if self.allows(staff_of(request), row, each)]
        # As with Django's own deletion, the list posts `index`, and the confirmation does not.
        if "index" in request.POST and pairs and pairs[0][1].warning:
            again = [("action", request.POST["action"])]
            again += [(ACTION_CHECKBOX_NAME, row.pk) for row, _button in pairs]
            subjects = [button.subject for _row, button in pairs]
            return self._confirm(request, pairs[0][1], subjects, again=again, back=request.path)
        self.message_user(
            request, act([row for row, _button in pairs]) or _("Nothing was changed.")
        )
        return None

    def _find(self, request: HttpRequest, object_id: str, slug: str) -> tuple[M, Button]:
        if not self.has_view_permission(request):
            raise PermissionDenied
        obj = self.get_object(request, unquote(object_id)) if object_id.isprintable() else None
        button = obj and next((each for each in self.buttons(obj) if each.slug == slug), None)
        if not (obj and button):
            raise Http404
        if not self.allows(staff_of(request), obj, button):
            raise PermissionDenied
        return obj, button

    def _confirm(
        self, request: HttpRequest, button: Button, subjects: list[object], **more: Any
    ) -> HttpResponse:
        more["subjects"] = dict.fromkeys(filter(None, subjects))
        return self._render(request, "admin/moderation/confirm.html", button, **more)

    def _render(
        self, request: HttpRequest, template: str, button: Button, **more: Any
    ) -> HttpResponse:
        context = self.admin_site.each_context(request) | more
        context |= {"opts": self.opts, "title": button.label, "button": button}
        return TemplateResponse(request, template, context)

    def _redirect_with_result(
        self, request: HttpRequest, page: str, done: str | None
    ) -> HttpResponse:
        if done:
            messages.success(request, done)
        else:
            messages.warning(
                request, _("That has been dealt with already. The log below says how.")
            )
        return redirect(page)


def staff_of(request: HttpRequest) -> Player:
    return cast(Player, request.user)
