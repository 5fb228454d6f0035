from accounts.models import Follow, Player
from core.exists import row_exists


def test_one_row_must_have_all_the_values(alice, bob, carol):
    Follow.objects.create(follower=alice, followed=bob)
    Follow.objects.create(follower=bob, followed=carol)
    assert row_exists(Follow, follower_id=alice.id)
    assert row_exists(Follow, follower_id=alice.id, followed_id=bob.id)
    assert not row_exists(Follow, follower_id=alice.id, followed_id=carol.id)
    assert not row_exists(Follow, follower_id=carol.id)


def test_value_is_never_read_as_sql(alice):
    assert row_exists(Player, username="alice")
    assert not row_exists(Player, username="' OR ''='")
