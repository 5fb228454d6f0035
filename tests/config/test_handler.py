"""The threads in which requests are answered."""

import asyncio
import threading

import pytest
from django.core.signals import request_finished, request_started
from django.http import HttpResponse
from django.test import AsyncRequestFactory
from django.urls import path

from config.handler import THREADS_KEPT, PageHandler

pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db(transaction=True)]

CROWD = THREADS_KEPT + 3

threads = []
everybody_is_in = threading.Barrier(CROWD, timeout=30)


def note_thread(**kwargs):
    threads.append(threading.current_thread())


def view(request):
    note_thread()
    if "together" in request.GET:
        everybody_is_in.wait()
    return HttpResponse()


urlpatterns = [path("", view)]


@pytest.fixture
def handler(monkeypatch):
    monkeypatch.setattr(request_started, "receivers", list(request_started.receivers))
    threads.clear()
    request_finished.connect(note_thread)
    yield PageHandler()
    request_finished.disconnect(note_thread)


async def get(handler, address):
    received, sent = asyncio.Queue(), asyncio.Queue()
    received.put_nowait({"type": "http.request"})
    await handler(AsyncRequestFactory().get(address).scope, received.get, sent.put)
    assert sent.get_nowait()["status"] == 200


def crowd(handler):
    async def all_at_once():
        await asyncio.gather(*(get(handler, "/?together") for _ in range(CROWD)))

    threads.clear()
    asyncio.run(all_at_once())
    return set(threads)


def test_requests_in_turn_are_answered_and_closed_in_one_thread(handler):
    for _ in range(3):
        asyncio.run(get(handler, "/"))
    assert threads == threads[:1] * 6


def test_requests_at_once_have_a_thread_each_and_only_some_are_kept(handler):
    first, second = crowd(handler), crowd(handler)
    assert len(first) == len(second) == CROWD
    assert len(first & second) == THREADS_KEPT
