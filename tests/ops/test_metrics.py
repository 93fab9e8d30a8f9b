def test_metrics_are_closed_to_all_but_the_holder_of_the_token(client, settings, db):
    def status(sent):
        return client.get("/metrics", headers={"Authorization": sent}).status_code

    assert status("Bearer ") == 404
    settings.METRICS_TOKEN = "secret"
    assert [status(sent) for sent in ("", "Bearer wrong", "Bearer secret")] == [404, 404, 200]
