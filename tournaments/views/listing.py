from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import current_player
from tournaments.models import OPEN
from tournaments.queries import finding

MOST_IN_A_LIST = 20
MOST_PAST_CLASSES = 10


@require_safe
@never_cache
def tournaments(request: HttpRequest) -> HttpResponse:
    past = Paginator(finding.finished(), MOST_IN_A_LIST).get_page(request.GET.get("page"))
    context: dict[str, object] = {"past": past}
    if past.number == 1:
        own = []
        if me := current_player(request):
            # No other list leads back to a class's event.
            classes = finding.own(me.id).filter(private=True).exclude(status__in=OPEN)
            own = [*finding.own(me.id).filter(status__in=OPEN)[:MOST_IN_A_LIST]]
            context["past_classes"] = classes[:MOST_PAST_CLASSES]
        listed = [tournament.id for tournament in own]
        context |= {
            "own": own,
            "running": finding.running().exclude(pk__in=listed)[:MOST_IN_A_LIST],
            "upcoming": finding.upcoming().exclude(pk__in=listed)[:MOST_IN_A_LIST],
        }
    return render(request, "tournaments/list.html", context)
