"""`{% kept name=value ... %}…{% endkept %}` renders its body once for each language and values.

Unlike that of Django's `{% cache %}`, the body sees nothing but the values that it is kept under:
no request, no reader and no model. So what it shows cannot be stale, or another reader's.
"""

from datetime import date, datetime
from functools import lru_cache

from django import template
from django.template.base import FilterExpression, Parser, Token, token_kwargs
from django.template.loader_tags import BlockNode
from django.utils.safestring import SafeString

from games.display.fragments import current_language

# For each use of the tag, in each process. The least recently shown goes first.
MOST_KEPT = 4096

_PLAIN = str | int | float | date | None

register = template.Library()


class KeptNode(template.Node):
    def __init__(self, values: dict[str, FilterExpression], nodelist: template.NodeList) -> None:
        self._values = values
        self._body = template.Template("")
        self.nodelist = self._body.nodelist = nodelist
        # It goes with its template, so in debug mode an edit shows at once.
        self._kept = lru_cache(MOST_KEPT, typed=True)(self._render_body)

    def render(self, context: template.Context) -> SafeString:
        values = [value.resolve(context) for value in self._values.values()]
        return self._kept(current_language(), *values)

    def _render_body(self, language: str, *values: object) -> SafeString:
        _check_plain(values)
        return self._body.render(template.Context(dict(zip(self._values, values, strict=True))))


@register.tag
def kept(parser: Parser, token: Token) -> KeptNode:
    arguments = token.split_contents()[1:]
    values = token_kwargs(arguments, parser)
    nodelist = parser.parse(["endkept"])
    parser.delete_first_token()
    if arguments:
        raise template.TemplateSyntaxError(f"'kept' takes name=value, not {arguments[0]!r}.")
    if nodelist.get_nodes_by_type(BlockNode):
        raise template.TemplateSyntaxError("'kept' cannot hold a block, which pages may change.")
    return KeptNode(values, nodelist)


def _check_plain(value: object) -> None:
    """A model equals its older self, and a datetime the same moment in any other time zone."""
    if isinstance(value, tuple):
        for each in value:
            _check_plain(each)
    elif isinstance(value, datetime) or not isinstance(value, _PLAIN):
        raise TypeError(f"'kept' takes text, numbers, dates and tuples of them, not {value!r}.")
