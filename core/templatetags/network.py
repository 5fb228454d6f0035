from django import template
from django.conf import settings
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext as _

from core import network
from core.templatetags.plain_text import with_code

register = template.Library()

register.filter("site_url", network.site_of)
register.filter("site_host", network.host_of)


@register.simple_tag
def local_address_notice(request: HttpRequest) -> str:
    """Goes beside whatever hands out the site's address. It is empty if that works for others."""
    if not network.is_local(network.site_of(request)):
        return ""
    if settings.PUBLIC_URL:
        advice = _("To share it, set `KLETKA_URL` to an address that others can open.")
    elif network.serves_network():
        advice = _("To share it, open the site at this computer’s address on your network.")
    else:
        advice = _("To share it on your network, start the site with `--host 0.0.0.0`.")
    return format_html(
        '<p class="notice warning local-address">{} {}</p>',
        _("The site’s address works only on this computer."),
        with_code(advice),
    )
