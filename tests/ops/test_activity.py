from django.utils.html import strip_tags

from tests.factories import play_on, started_table, waiting_table


def test_the_admins_first_page_says_how_busy_the_site_is(client, ann, bob):
    play_on(started_table([ann, bob]), moves=10_000)
    started_table([ann, bob])
    for _ in range(3):
        waiting_table([ann, None])
    ann.is_staff = True
    ann.save()
    client.force_login(ann)
    text = " ".join(strip_tags(client.get("/admin/").text.replace("<", " <")).split())
    assert "Games in play 1 Tables waiting 3" in text
    assert "Games finished 1 1 People who played 2 2 New accounts 2 2" in text
