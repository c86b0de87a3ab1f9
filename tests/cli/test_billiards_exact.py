"""The event method against known answers."""
import json
from pathlib import Path

import numpy as np
import pytest

from billiards_tables import EVENT_LOG, OPEN, ball, box, four_balls, play
from harness import ROOT, read_datasets

GAMES = json.loads((Path(__file__).parent / "data/billiards_trajectories.json").read_text())
del GAMES["about"]
CUSHIONS = ["x-", "x+", "y-", "y+"]


def example(gedanken, name):
    gedanken("run", ROOT / f"configs/examples/billiards_{name}.json", "-o", "example.h5")
    return read_datasets(gedanken.folder / "example.h5")


@pytest.mark.parametrize("name", GAMES)
def test_sixty_digit_trajectories(gedanken, name):
    game = GAMES[name]
    result = play(gedanken, {"balls": [ball(*row) for row in game["balls"]],
                             "table": box(*game["table"]) if game["table"] else OPEN,
                             "restitution": game["restitution"], "duration": game["duration"]},
                  EVENT_LOG)
    final = np.hstack([result["final_position"], result["final_velocity"]])
    np.testing.assert_allclose(final, game["final"], rtol=0, atol=1e-13)
    times, *pairs = zip(*game["impacts"])
    np.testing.assert_allclose(result["event_time"], times, rtol=0, atol=1e-13)
    partners = [CUSHIONS[partner] if kind == 1 else partner
                for kind, partner in zip(result["event_kind"], result["event_partner"])]
    assert [list(result["event_ball"]), partners] == [list(column) for column in pairs]
    assert result["ball_collisions"] + result["cushion_collisions"] == len(times)


def test_examples_of_known_games(gedanken):
    for name, game in ("four_balls", "table4"), ("cradle", "cradle_two_in"):
        np.testing.assert_allclose(example(gedanken, name)["final_position"],
                                   np.array(GAMES[game]["final"])[:, :2], rtol=0, atol=1e-13)


def test_cradle_of_pool_balls_is_exact(gedanken):
    radius, mass = 0.028575, 0.17
    balls = [ball(-1, 0, 1.3, 0, radius, mass)]
    balls += [ball(2 * radius * i, 0, 0, 0, radius, mass) for i in range(200)]
    result = play(gedanken, {"balls": balls, "table": OPEN, "duration": 2})
    assert result["ball_collisions"] == 200
    assert list(result["final_velocity"][:, 0]) == [0] * 200 + [1.3]


def test_galperin_digits_of_pi(gedanken):
    """At the mass ratio 100^k there are ceil(π / atan(10^-k)) - 1 impacts. The velocities for k = 4
    are from the solver of data/billiards_trajectories.json."""
    result = example(gedanken, "galperin")
    impacts = result["ball_collisions"] + result["cushion_collisions"]
    assert list(impacts) == [3, 31, 314, 3141, 31415, 314159]
    assert not result["jam_stops"].any()
    np.testing.assert_allclose(result["final_velocity"][4, :, 0],
                               [0.073359382067585709, 0.99999999997309201], rtol=1e-9)


def test_sinai_mean_free_path(gedanken):
    """A point that bounces about in an area meets its rim once in π area / rim of its path."""
    result = example(gedanken, "sinai")
    contact = np.array([0.1, 0.25, 0.4])
    area, rim = 1 - np.pi * contact**2, 2 * np.pi * contact
    np.testing.assert_allclose(result["mean_flight_length"], np.pi * area / (4 + rim), rtol=0.004)
    np.testing.assert_allclose(result["mean_free_path"], np.pi * area / rim, rtol=0.015)


def test_restitution_between_balls_loses_the_textbook_energy(gedanken):
    """Masses 2 and 3 meet at t = 11/15, with the normal (0.8, 0.6) and the normal speed u = 2.4.
    With μ = 1.2 the impulse is μ u (1 + e), and the loss is μ u² (1 - e²) / 2."""
    balls = [ball(*row) for row in GAMES["oblique"]["balls"]]
    result = play(gedanken, {"balls": balls, "table": OPEN, "restitution": 0.8, "duration": 2},
                  EVENT_LOG)
    assert result["lost_energy"][-1] == pytest.approx(1.24416, rel=1e-14)
    assert result["energy_drift"] < 1e-15
    np.testing.assert_allclose(result["event_position"], [[22 / 15, 0]], atol=1e-14)
    np.testing.assert_allclose(result["event_impulse"], [[2 * -2.0736, 2 * -1.5552]], rtol=1e-14)
    np.testing.assert_allclose(result["angular_momentum"], 1.8, rtol=1e-14)


@pytest.mark.parametrize("method", ["event", "approach", "separate"])
def test_restitution_at_cushions_and_obstacles(gedanken, method):
    result = play(gedanken, {"balls": [ball(5, 1, 4, 0, mass=3)], "table": box(8.5, 2),
                             "obstacles": [{"position": [3, 1], "radius": 0.5}], "method": method,
                             "cushion_restitution": 0.5, "duration": 4}, EVENT_LOG)
    assert list(result["event_kind"]) == [1, 2]
    np.testing.assert_allclose(result["event_time"], [0.75, 2.75], atol=0.005)
    np.testing.assert_allclose(result["final_velocity"], [[1, 0]])
    np.testing.assert_allclose(result["cushion_impulse"][-1], [-9, 0])
    assert result["lost_energy"][-1] == pytest.approx(22.5)
    assert (result["cushion_collisions"], result["obstacle_collisions"]) == (1, 1)


def test_balls_meet_across_the_seam(gedanken):
    result = play(gedanken, {"balls": [ball(1, 9, -1, 1), ball(9, 1, 1, -1)], "duration": 2,
                             "table": {**box(10, 10), "boundary": "periodic"}}, ["event_time"])
    np.testing.assert_allclose(result["event_time"], [1 - 8**-0.5], rtol=1e-14)
    np.testing.assert_allclose(result["final_velocity"], [[1, -1], [-1, 1]], rtol=1e-14)


def test_momentum_balances_only_with_the_cushions(gedanken):
    result = play(gedanken, four_balls(duration=50))
    assert np.ptp(result["momentum"], axis=0).min() > 1
    balance = result["momentum"] - result["cushion_impulse"]
    np.testing.assert_allclose(balance - [0.55, -0.2], 0, atol=1e-13)
    assert result["momentum_drift"] < 1e-14


def test_rack_follows_the_cue(gedanken):
    result = play(gedanken, {"rack": {"rows": 40, "cue_offset": 0.1}, "duration": 0},
                  sweep={"rack.cue_speed": [2, 5], "rack.cue_angle": [0, 30]})
    assert result["final_position"].shape == (2, 2, 821, 2)
    np.testing.assert_allclose(result["final_velocity"][1, 1, 0], [2.5 * 3**0.5, 2.5])
    assert not result["final_velocity"][:, :, 1:].any()
    cue, apex, *rest = result["final_position"][0, 0]
    np.testing.assert_allclose(np.array([cue - [0, 0.1], apex]) / result["table_size"][0, 0],
                               [[0.25, 0.5], [0.75, 0.5]])
    np.testing.assert_allclose(np.linalg.norm(rest[:2] - apex, axis=1), 0.05725)


@pytest.mark.parametrize("method", ["event", "separate"])
def test_looking_does_not_change_the_game(gedanken, method):
    game = {"gas": {"count": 60}, "restitution": 0.99, "method": method, "duration": 60,
            **({"time_step": 0.03} if method == "separate" else {})}
    bare = gedanken.run("billiards", game, outputs=["final_position", "pressure"])
    watched = play(gedanken, {**game, "output_samples": 997},
                   ["position", "overlap", "position_error", *EVENT_LOG])
    assert np.array_equal(bare["final_position"], watched["final_position"])
    assert np.array_equal(watched["position"][-1], watched["final_position"])
    assert bare["pressure"] == watched["pressure"]


def test_event_log_has_a_cap(gedanken):
    config = gedanken.config("billiards", four_balls(duration=2, event_log_length=5),
                             outputs=["event_time", "ball_collisions"])
    assert "first 5 impacts" in gedanken("run", config, "-o", "log.h5").stderr
    np.testing.assert_allclose(read_datasets(gedanken.folder / "log.h5")["event_time"],
                               [impact[0] for impact in GAMES["table4"]["impacts"][:5]])
