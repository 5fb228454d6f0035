from django import template
from django.conf import settings
from django.http import HttpRequest

from core import network

register = template.Library()

register.filter("site_url", network.site_of)
register.filter("site_host", network.host_of)
register.filter("is_local", network.is_local)


@register.inclusion_tag("site/local_address.html")
def local_address_notice(request: HttpRequest) -> dict[str, bool]:
    """Goes beside whatever hands out the site's address. It is empty if that works for others."""
    return {
        "is_local": network.is_local(network.site_of(request)),
        "has_public_url": bool(settings.PUBLIC_URL),
        "serves_network": network.serves_network(),
    }
