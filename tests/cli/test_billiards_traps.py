"""The states in which an event method hangs, or lets balls through."""
import numpy as np
import pytest

from billiards_tables import (EVENT_LOG, OPEN, PERIODIC, assert_sound, ball, box, deepest_overlap,
                              four_balls, play)
from harness import read_datasets


def test_simultaneous_contacts_go_lowest_ball_first(gedanken):
    """The cue loses its part along (0.8, 0.6), and then along (0.8, -0.6), or the reverse."""
    above, below = ball(1, 0.75, radius=0.625), ball(1, -0.75, radius=0.625)
    for order, side in ([above, below], 1), ([below, above], -1):
        balls = [ball(-2, 0, 1, 0, 0.625), *order]
        result = play(gedanken, {"balls": balls, "table": OPEN, "duration": 4}, EVENT_LOG)
        assert list(result["event_partner"]) == [1, 2]
        np.testing.assert_allclose(result["final_velocity"][0], [-0.1008, -0.1344 * side])


@pytest.mark.parametrize("restitution", [1, 0.9, 0])
def test_rack_of_touching_balls(gedanken, restitution):
    result = play(gedanken, {"rack": {"rows": 20, "gap": 0}, "restitution": restitution})
    assert_sound(result)
    assert result["ball_collisions"] > 210 and result["jam_stops"] == 0


@pytest.mark.parametrize("speed, impacts", [(1, 1), (-1, 0), (0, 0)])
def test_round_off_overlap_collides_at_once_if_approaching(gedanken, speed, impacts):
    result = play(gedanken, {"balls": [ball(0, 0, speed), ball(1 - 1e-14, 0)], "table": OPEN},
                  ["event_time"])
    assert result["ball_collisions"] == impacts == (result["event_time"] == 0).sum()
    assert result["final_velocity"][1, 0] == impacts


@pytest.mark.parametrize("x", [0.5, 0.5 - 1e-14])
@pytest.mark.parametrize("speed, impacts", [(-1, 1), (1, 0), (0, 0)])
def test_ball_that_starts_on_a_cushion(gedanken, x, speed, impacts):
    result = play(gedanken, {"balls": [ball(x, 2, speed, 1)], "table": box(9, 9), "duration": 2})
    assert result["cushion_collisions"] == impacts
    assert result["momentum"][0, 0] == speed
    np.testing.assert_allclose(result["final_position"], [[0.5 + 2 * abs(speed), 4]])


def test_true_overlap_names_the_pair(gedanken):
    balls = [ball(0, 0), ball(5, 0), ball(9, 0), ball(5.999, 0)]
    message = gedanken.refusal("billiards", {"balls": balls, "table": OPEN})
    assert "ball 1 and ball 3 overlap by 0.001 m" in message


def test_corner_hits_fire_both_cushions_every_time(gedanken):
    result = play(gedanken, {"balls": [ball(0.3, 0.3, 0.7, 0.7, 0.1)], "table": box(1, 1),
                             "duration": 8000 / 7})
    assert result["cushion_collisions"] == 2000
    np.testing.assert_allclose(result["final_position"], [[0.3, 0.3]], atol=1e-11)


def test_three_ball_collapse_is_guarded_only_below_the_threshold(gedanken):
    """Three equal balls in a line collapse below a restitution of 7 - 4√3, or 0.0718. The counts
    above it are from the solver of data/billiards_trajectories.json."""
    balls = [ball(-2, 0, 1), ball(0, 0), ball(2.5, 0, -1)]
    result = play(gedanken, {"balls": balls, "table": OPEN},
                  sweep={"restitution": [0.5, 0.1, 0.08, 0.07, 0.05, 0]})
    assert list(result["ball_collisions"][:3]) == [3, 6, 11]
    assert list(result["collapse_guards"] > 0) == [False] * 3 + [True] * 3
    assert result["energy_drift"].max() < 1e-15 and result["max_overlap"].max() < 1e-14


@pytest.mark.parametrize("boundary", ["cushions", "periodic"])
@pytest.mark.parametrize("restitution", [0, 0.3])
def test_collapsing_gas_ends(gedanken, boundary, restitution):
    config = {"gas": {"count": 200, "packing": 0.5}, "table": {"boundary": boundary},
              "restitution": restitution, "duration": 100}
    result = play(gedanken, config)
    assert_sound(result)
    assert result["collapse_guards"] > 0
    assert result["kinetic_energy"][-1] < 0.05 * result["kinetic_energy"][0]


def test_heavy_ball_crushes_a_light_one_against_a_dead_cushion(gedanken):
    result = play(gedanken, {"balls": [ball(1, 1), ball(3, 1, -1, mass=1e4)], "table": box(9, 2),
                             "restitution": 0, "cushion_restitution": 0, "duration": 5})
    assert_sound(result)
    assert result["collapse_guards"] > 0 and result["final_position"][0, 0] >= 0.5 - 1e-12


@pytest.mark.parametrize("count", [1, 5, 30])
@pytest.mark.parametrize("radius", [0.5, 0.035])
def test_jammed_row_is_stopped_and_the_game_goes_on(gedanken, count, radius):
    row = [ball(radius * (2 * i + 1), radius * 2, int(i == 0), 0, radius) for i in range(count)]
    free = ball(radius, radius * 10, 0, radius, radius)
    config = gedanken.config("billiards", {"balls": [*row, free], "duration": 5,
                                           "table": box(2 * radius * count, 20 * radius)})
    assert "jammed" in gedanken("run", config, "-o", "jam.h5").stderr
    result = read_datasets(gedanken.folder / "jam.h5")
    assert_sound(result)
    assert result["jam_stops"] > 0 and result["lost_energy"][-1] == pytest.approx(0.5)
    np.testing.assert_allclose(result["final_position"][-1], [radius, 15 * radius])


def test_heavy_ball_in_a_jammed_block(gedanken):
    velocities = np.random.default_rng(3).uniform(-1, 1, (11, 2))
    balls = [ball(i // 6 + 0.5, i % 6 + 0.5, *velocity, mass=7000 if i == 9 else 1)
             for i, velocity in enumerate(velocities)]
    result = play(gedanken, {"balls": balls, "table": box(2, 6), "max_events": 3e6})
    assert_sound(result)
    assert result["jam_stops"] > 0


def test_light_ball_pinched_on_an_open_table_is_no_jam(gedanken):
    balls = [ball(-1, 0, 1, mass=1e9), ball(0, 0), ball(1, 0, -1, mass=1e9)]
    result = play(gedanken, {"balls": balls, "table": OPEN})
    assert result["ball_collisions"] > 50000 and result["jam_stops"] == 0
    np.testing.assert_allclose(result["final_velocity"][[0, 2], 0], [-1, 1], rtol=1e-4)


def test_jammed_ring_on_a_periodic_table(gedanken):
    balls = [ball(i + 0.5, 2, int(i == 0)) for i in range(6)]
    result = play(gedanken, {"balls": balls, "table": {**box(6, 6), **PERIODIC}})
    assert result["jam_stops"] == 1 and result["energy_drift"] == 0


def test_rattle_in_a_narrow_gap_fails_at_max_events(gedanken):
    config = gedanken.config("billiards", {"balls": [ball(0.5, 2, 1)], "table": box(1 + 1e-8, 4),
                                           "max_events": 1e5})
    assert "raise max_events" in gedanken("run", config, status=1).stderr


def test_contact_error_does_not_grow_with_the_clock(gedanken):
    # Kept on one clock, times near 1e5 would put contacts out by 1e-11.
    result = play(gedanken, four_balls(), sweep={"duration": [100, 1e5]})
    assert result["contact_error"].max() < 3e-13
    assert result["ball_collisions"][1] > 2e5


def test_clock_keeps_time_over_many_epochs(gedanken):
    result = play(gedanken, {"balls": [ball(0.5, 1, 0.1)], "table": box(2, 2), "duration": 1e6 + 5})
    assert result["cushion_collisions"] == 100000
    assert result["final_position"][0, 0] == pytest.approx(1, abs=1e-9)


def test_tiny_balls_meet_from_far_apart(gedanken):
    radius = 1e-9
    result = play(gedanken, {"balls": [ball(0, 0, 1, 0, radius), ball(1, radius, 0, 0, radius)],
                             "table": OPEN})
    np.testing.assert_allclose(result["final_velocity"][1], [0.75, 0.75**0.5 / 2], rtol=1e-6)


@pytest.mark.parametrize("boundary", ["cushions", "periodic", "open"])
def test_radius_ratio_of_40_and_mass_ratio_of_1e8(gedanken, boundary):
    gas = {"count": 1500, "packing": 0.4, "large_share": 0.002, "size_ratio": 40, "mass_ratio": 1e8}
    result = play(gedanken, {"gas": gas, "table": {"boundary": boundary}, "output_samples": 4},
                  ["position"])
    assert result["energy_drift"] < 1e-14 and result["ball_collisions"] > 1000
    period = result["table_size"] if boundary == "periodic" else None
    for positions in result["position"]:
        assert deepest_overlap(positions, result["ball_radius"], period) < 1e-12


def test_chaos_takes_all_digits_yet_runs_repeat(gedanken):
    nudged = four_balls(duration=30)
    nudged["balls"][0]["position"][0] += 1e-15
    first, again, other = (play(gedanken, game)["final_position"] for game in
                           (four_balls(duration=30), four_balls(duration=30), nudged))
    assert np.array_equal(first, again)
    assert np.abs(first - other).max() > 0.1


@pytest.mark.parametrize("method", ["event", "overlap"])
def test_zero_energy_has_zero_drift(gedanken, method):
    result = play(gedanken, {"rack": {"cue_speed": 0}, "method": method})
    assert result["energy_drift"] == 0 and result["momentum_drift"] == 0
    assert result["pressure"] == 0 and result["mean_free_path"] == np.inf


def test_cloud_on_an_open_table_flies_for_ever(gedanken):
    result = play(gedanken, {"gas": {"count": 300}, "table": OPEN, "duration": 1e9})
    assert_sound(result)
    np.testing.assert_allclose(result["final_position"] / 1e9, result["final_velocity"], atol=1e-4)
