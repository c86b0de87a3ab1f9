"""The hard-disc gas against kinetic theory and published values."""
import numpy as np
import pytest

from billiards_tables import PERIODIC, ball, box, deepest_overlap, play

# PA/NkT by packing, from the fit of Kolafa and Rottner, Molecular Physics 104, 3435 (2006).
KOLAFA_ROTTNER = {0.1: 1.236144, 0.2: 1.570366, 0.3: 2.063261, 0.4: 2.829331, 0.5: 4.106364,
                  0.6: 6.455337}


@pytest.mark.costly
@pytest.mark.parametrize("packing, factor", KOLAFA_ROTTNER.items())
def test_equation_of_state_and_enskog_rate(gedanken, packing, factor):
    """Enskog's rate is 2 n g √π for unit diameter, mass and kT, and Z = 1 + π n g / 2."""
    rate = 4 * (factor - 1) / np.sqrt(np.pi)
    result = play(gedanken, {"gas": {"count": 1000, "packing": packing}, "table": PERIODIC,
                             "duration": 30 + 6000 * packing / rate, "warmup": 30})
    assert result["compressibility_factor"] == pytest.approx(factor, rel=0.003)
    assert result["compressibility_factor_standard_error"] < 0.0012 * factor
    assert result["pressure"] * result["table_size"].prod() / 1000 == pytest.approx(factor, 0.003)
    assert result["collision_rate"] == pytest.approx(rate, rel=0.008)
    assert result["mean_free_path"] == pytest.approx(np.sqrt(np.pi / 2) / rate, rel=0.008)
    assert result["energy_drift"] < 5e-15


@pytest.mark.costly
def test_standard_errors_match_the_spread_of_replicates(gedanken):
    names = ["pressure", "compressibility_factor"]
    result = gedanken.run("billiards", {"gas": {"count": 100}, "table": PERIODIC, "duration": 80},
                          sweep={"replicates": 100},
                          outputs=[*names, *(name + "_standard_error" for name in names)])
    for name in names:
        assert result[name + "_standard_error"].mean() == pytest.approx(result[name].std(), 0.25)


def test_virial_pressure_is_the_force_on_the_cushions(gedanken):
    result = play(gedanken, {"gas": {"count": 50}, "duration": 1000, "warmup": 0,
                             "event_log_length": 1e6}, ["event_kind", "event_impulse"])
    impulse = np.abs(result["event_impulse"][result["event_kind"] == 1]).sum()
    side = result["table_size"][0]
    assert result["pressure"] * side**2 == pytest.approx(impulse / 1000 * (side - 1) / 4, rel=1e-3)


def test_equal_speeds_relax_to_maxwell(gedanken):
    angles = np.random.default_rng(1).uniform(0, 2 * np.pi, 900)
    balls = [ball(i % 30 * 2 + 1, i // 30 * 2 + 1, 2 * np.cos(angle), 2 * np.sin(angle), mass=3)
             for i, angle in enumerate(angles)]
    result = play(gedanken, {"balls": balls, "table": box(60, 60), "duration": 50, "warmup": 10})
    speed = result["speed"]
    assert result["temperature"] == pytest.approx(6)
    np.testing.assert_allclose(result["maxwell_density"], speed / 2 * np.exp(-speed**2 / 4),
                               atol=1e-3)
    np.testing.assert_allclose(result["speed_density"], result["maxwell_density"], atol=0.025)


def test_mixture_has_its_two_kinds_at_one_temperature(gedanken):
    gas = {"count": 1000, "packing": 0.5, "large_share": 0.25, "size_ratio": 2, "mass_ratio": 9,
           "radius": 0.1, "temperature": 4}
    result = play(gedanken, {"gas": gas, "table": PERIODIC}, ["ball_mass", "velocity"])
    large = result["ball_radius"] == 0.2
    assert large.sum() == 250 and set(result["ball_mass"][large]) == {9}
    area = np.pi * (result["ball_radius"]**2).sum()
    assert area / result["table_size"].prod() == pytest.approx(0.5)
    energies = result["ball_mass"] * (result["velocity"]**2).sum(axis=2).mean(axis=0) / 2
    np.testing.assert_allclose([energies[large].mean(), energies[~large].mean()], 4, rtol=0.03)
    np.testing.assert_allclose(result["momentum"], 0, atol=1e-10)
    np.testing.assert_allclose(result["speed_density"], result["maxwell_density"], atol=0.02)


def test_pair_correlation_at_contact_and_far_away(gedanken):
    result = play(gedanken, {"gas": {"count": 4000, "packing": 0.4}, "table": PERIODIC,
                             "duration": 25})
    separation, correlation = result["separation"], result["pair_correlation"]
    assert not correlation[separation < 1].any()
    near = (separation > 1) & (separation < 1.3)
    at_contact = np.polyval(np.polyfit(separation[near], correlation[near], 2), 1)
    assert at_contact == pytest.approx((KOLAFA_ROTTNER[0.4] - 1) / 0.8, rel=0.03)
    assert correlation[separation > 4].mean() == pytest.approx(1, abs=0.005)


def test_pair_correlation_of_a_thin_gas_between_cushions_is_flat(gedanken):
    result = play(gedanken, {"gas": {"count": 300, "packing": 0.01}, "duration": 3000,
                             "max_separation": 75, "separation_bins": 5})
    np.testing.assert_allclose(result["pair_correlation"], 1, atol=0.02)


@pytest.mark.parametrize("gas, boundary", [
    ({"count": 100, "packing": 0.85}, "periodic"), ({"count": 1000, "packing": 0.85}, "periodic"),
    ({"count": 1000, "packing": 0.85}, "cushions"), ({"count": 100, "packing": 0.78}, "cushions"),
    ({"count": 500, "packing": 0.8, "large_share": 0.5}, "periodic"),
    ({"count": 500, "packing": 0.75, "large_share": 0.1, "size_ratio": 5}, "cushions")])
def test_dense_gases_start_and_stay_apart(gedanken, gas, boundary):
    result = play(gedanken, {"gas": gas, "table": {"boundary": boundary}, "duration": 0.2,
                             "output_samples": 2}, ["position"])
    size, radii = result["table_size"], result["ball_radius"]
    inset = radii[:, None] if boundary == "cushions" else 0
    for positions in result["position"]:
        assert deepest_overlap(positions, radii, size if boundary == "periodic" else None) < 0
        assert (positions >= inset).all() and (positions <= size - inset).all()
    assert result["ball_collisions"] > gas["count"]


def test_gas_makes_room_for_obstacles(gedanken):
    obstacles = [{"position": [16, 16], "radius": 8}, {"position": [0, 0], "radius": 5}]
    result = play(gedanken, {"gas": {"count": 400}, "obstacles": obstacles}, ["position"])
    for obstacle in obstacles:
        distances = np.linalg.norm(result["position"] - obstacle["position"], axis=2)
        assert distances.min() >= obstacle["radius"] + 0.5
    assert result["obstacle_collisions"] > 100 and result["momentum_drift"] < 1e-13


def test_seed_and_replicate_pick_the_gas(gedanken):
    game = {"gas": {"count": 20}, "duration": 1}
    replicates = play(gedanken, game, sweep={"replicates": 2})["final_position"]
    assert np.array_equal(replicates[0], play(gedanken, game)["final_position"])
    assert not np.array_equal(replicates[0], replicates[1])
    assert not np.array_equal(replicates[0], play(gedanken, game, seed=2)["final_position"])
