from accounts import lifecycle
from tests.factories import make_users
from tests.ratings.helpers import store_game


def test_accounts_marked_as_bots_can_be_seen_ranked_among_themselves(db, client):
    address = "/leaderboards/?variant=go-fish&pool=bots&programs=true"
    assert "No account that is marked as a bot" in client.get(address).text
    ann, strong, weak = make_users("ann", "strong", "weak")
    for player, scores in [(ann, [9, 4]), (strong, [7, 6]), (weak, [4, 9])]:
        for _ in range(10):
            store_game([player, "hard" if player == ann else "easy"], scores)
    lifecycle.mark_as_bot(strong)
    lifecycle.mark_as_bot(weak)

    def ranks(query):
        rows = client.get(f"/api/v1/leaderboards/go-fish/?{query}").json()["results"]
        return [(row["rank"], row["username"]) for row in rows]

    assert ranks("pool=bots") == [(1, "ann"), (2, "strong"), (3, "weak")]
    assert ranks("programs=true") == [(1, "strong"), (2, "weak")]
    client.force_login(ann)
    page = client.get(address).context
    assert [(row.rank, row.username) for row in page["ranked"]] == ranks("programs=true")
    assert page["own"] is None
