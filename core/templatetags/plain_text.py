import re

from django import template
from django.template.defaultfilters import linebreaks_filter, stringfilter, urlize
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

register = template.Library()

_HEADING = re.compile(r"^#+ +(.+)$", re.MULTILINE)


@register.filter
def as_prose(text: str) -> SafeString:
    """Paragraphs, with addresses as links and a line that starts with "# " as a heading."""
    # Splitting on a group puts the headings at the odd indexes.
    parts = (
        format_html("<h2>{}</h2>", part) if index % 2 else linebreaks_filter(urlize(part.strip()))
        for index, part in enumerate(_HEADING.split(text))
        if part.strip()
    )
    return mark_safe("\n".join(parts))


@register.filter
@stringfilter
def with_code(text: str) -> SafeString:
    """Shows what stands between backticks as code."""
    return mark_safe(re.sub("`([^`]+)`", r"<code>\1</code>", escape(text)))
