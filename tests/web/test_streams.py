from tests.web.harness import SAFE, Duel, eventually, serving


def test_a_stream_gives_the_whole_bout_and_then_what_is_new(http):
    duel = Duel(http)
    duel.give("Livia", SAFE)
    duel.give("Marcus", SAFE)
    with duel.events("Marcus") as events:
        first = next(events)
        assert (first["turn"], len(first["scene"]["steps"])) == (2, 1)
        duel.give("Livia", SAFE)
        assert next(events)["waiting_for"] == ["Marcus"]
        duel.give("Marcus", SAFE)
        scene = next(events)["scene"]
        assert (scene["from"], [step["heading"] for step in scene["steps"]]) == (1, ["Round 2"])


def test_a_long_bout_is_told_whole(http):
    duel = Duel(http, set={"round_limit": 70})
    for turn in range(1, 71):
        for name in duel.tokens:
            duel.give(name, SAFE, turn=turn)
    with duel.events() as events:
        assert len(next(events)["scene"]["steps"]) == len(duel.state()["rounds"]) == 70


def status_of_stream(duel, headers=None):
    with duel.http.stream("GET", f"{duel.path}/events", headers=headers) as stream:
        return stream.status_code


def test_streams_past_the_limits_are_refused_until_one_closes(tmp_path):
    with serving(tmp_path / "arena.db", streams=2, streams_by_address=1) as http:
        duel, far = Duel(http), {"X-Forwarded-For": "192.0.2.1"}
        with http.stream("GET", f"{duel.path}/events", headers=far):
            assert status_of_stream(duel, far) == 429
            with duel.events():
                assert status_of_stream(duel) == 503
                duel.give("Livia", SAFE)
            eventually(lambda: status_of_stream(duel) == 200)


def test_stopping_the_server_ends_its_streams_cleanly(tmp_path):
    with serving(tmp_path / "arena.db") as http, Duel(http).events() as events:
        next(events)
        http.server.should_exit = True
        assert list(events) == []
