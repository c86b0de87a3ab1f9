"""The article's loop and its cures: what each gets right and wrong."""
import itertools

import numpy as np
import pytest

from billiards_tables import FOUR_BALLS, OPEN, ball, box, four_balls, play


def article_loop(rows, size, time_step, steps):
    rows = np.array(rows, float)
    x, v, radius, mass = rows[:, :2], rows[:, 2:4], rows[:, 4], rows[:, 5]
    for _ in range(steps):
        x += v * time_step
        for i, j in itertools.combinations(range(len(rows)), 2):
            distance = np.linalg.norm(x[j] - x[i])
            if distance < radius[i] + radius[j]:
                normal = (x[j] - x[i]) / distance
                ui, uj, total = v[i] @ normal, v[j] @ normal, mass[i] + mass[j]
                v[i] += (((mass[i] - mass[j]) * ui + 2 * mass[j] * uj) / total - ui) * normal
                v[j] += (((mass[j] - mass[i]) * uj + 2 * mass[i] * ui) / total - uj) * normal
        v[(x < radius[:, None]) | (x > size - radius[:, None])] *= -1
    return x


def test_overlap_method_is_the_article_loop(gedanken):
    result = play(gedanken, four_balls(method="overlap", time_step=0.01, duration=4))
    assert result["ball_collisions"] > 4
    np.testing.assert_allclose(result["final_position"],
                               article_loop(FOUR_BALLS, np.array([2, 1]), 0.01, 400), atol=1e-10)


@pytest.mark.parametrize("method", ["overlap", "approach", "separate"])
def test_position_error_is_of_first_order(gedanken, method):
    steps = np.geomspace(1e-4, 3e-3, 24)
    result = gedanken.run("billiards", four_balls(method=method, duration=1),
                          sweep={"time_step": steps},
                          outputs=["position_error", "final_position_error"])
    errors = result["final_position_error"]
    assert np.polyfit(np.log(steps), np.log(errors), 1)[0] == pytest.approx(1, abs=0.2)
    assert np.array_equal(result["position_error"][:, -1], errors)
    assert result["position_error"][:, :50].max() < 1e-12  # before the first impact


def test_energy_hides_sticking_and_asking_cures_it(gedanken):
    result = play(gedanken, {"gas": {"count": 100, "packing": 0.4}, "time_step": 0.01},
                  ["overlap", "overlapping_pairs"],
                  sweep={"method": ["overlap", "approach", "separate"]})
    assert result["energy_drift"].max() < 1e-14
    assert result["overlapping_pairs"][0, -1] > 20 and result["overlap"][0, -1] > 0.3
    assert result["receding_impacts"][0] > 1000 and not result["receding_impacts"][1:].any()
    assert result["max_overlap"][1:].max() < 0.08 and not result["escaped_balls"][1:].any()


def test_a_pair_that_starts_overlapping_sticks_only_in_the_article_loop(gedanken):
    result = play(gedanken, {"balls": [ball(0, 0, -1), ball(0.8, 0, 1)], "table": OPEN,
                             "time_step": 0.01, "duration": 1},
                  sweep={"method": ["overlap", "approach", "separate"]})
    distances = np.diff(result["final_position"][:, :, 0]).ravel()
    np.testing.assert_allclose(distances, [0.8, 2.8, 2.98])


def test_article_loop_loses_a_ball_through_a_cushion(gedanken):
    result = play(gedanken, {"gas": {"count": 100, "packing": 0.4}, "time_step": 0.05,
                             "method": "overlap", "duration": 200})
    outside = (result["final_position"] < 0) | (result["final_position"] > result["table_size"])
    assert result["escaped_balls"] == outside.any(axis=1).sum() > 0


def test_pushing_apart_breaks_angular_momentum(gedanken):
    balls = [ball(0, 0, 2, 0, 0.4, 2), ball(3, 0.6, -1, 0, 0.6, 3)]
    result = play(gedanken, {"balls": balls, "table": OPEN, "time_step": 0.05},
                  sweep={"method": ["overlap", "separate"]})
    kept, broken = np.ptp(result["angular_momentum"], axis=1)
    assert kept < 1e-12 and broken > 0.01
    assert result["momentum_drift"].max() < 1e-15


def test_fast_balls_tunnel_unless_events_are_exact(gedanken):
    result = play(gedanken, {"balls": [ball(1, 1, 300), ball(5.5, 1)], "table": box(999, 2),
                             "time_step": 0.01, "duration": 0.3},
                  sweep={"method": ["event", "overlap", "separate"]})
    assert list(result["ball_collisions"]) == [1, 0, 0]
