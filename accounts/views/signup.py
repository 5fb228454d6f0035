"""allauth's sign-up, made safe for two people who want one name at once."""

from http import HTTPStatus

from allauth.account import views as allauth_views
from django.db import IntegrityError
from django.http import HttpResponse

from accounts import names
from accounts.forms import SignupForm


class SignupView(allauth_views.SignupView):
    def closed(self) -> HttpResponse:
        response: HttpResponse = super().closed()
        if self.request.method == "POST":
            response.status_code = HTTPStatus.FORBIDDEN
        return response

    def form_valid(self, form: SignupForm) -> HttpResponse:
        response: HttpResponse
        try:
            response = super().form_valid(form)
        except IntegrityError:
            form.add_error("username", names.TAKEN)
            response = self.form_invalid(form)
        return response
