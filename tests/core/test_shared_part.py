from core.sockets.shared import SharedPart

TEMPLATE = "site/redirect.html"
WAY_HOME = "site/errors/way_home.html"


def test_part_is_read_again_only_when_it_is_too_old():
    part = SharedPart(iter(range(3)).__next__)
    assert part.recent(3600) is None
    assert [part.get(max_age).content for max_age in (3600, 3600, 0)] == [0, 0, 1]


def test_html_is_reused_until_the_state_changes():
    part = SharedPart(iter(["a", "A", "b"]).__next__, state=str.lower)
    first, same, changed = (part.get().render(TEMPLATE, "en", url="/") for _read in range(3))
    assert same is first
    assert changed is not first


def test_each_language_and_variant_has_its_own_html():
    version = SharedPart(list).get()
    assert "/one/" in version.render(TEMPLATE, "en", url="/one/")
    assert "/two/" in version.render(TEMPLATE, "en", url="/two/")
    assert version.render(WAY_HOME, "ru") != version.render(WAY_HOME, "en")
