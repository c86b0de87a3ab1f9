"""Mixing, transport and order, against closed forms, numpy, kinetic theory and published values."""
import numpy as np
import pytest

from billiards_tables import OPEN, PERIODIC, ball, box, four_balls, play
from harness import read_datasets
from resume import assert_resumes_inside_a_point

CURVES = ["mean_squared_displacement", "velocity_autocorrelation"]
DIFFUSION = ["diffusion_coefficient", "diffusion_coefficient_standard_error",
             "green_kubo_diffusion", "green_kubo_diffusion_standard_error"]
ORDER = ["hexatic_order", "hexatic_order_standard_error", "ball_hexatic_order",
         "ball_hexatic_angle"]
MEASURES = ["displacement", *CURVES, *DIFFUSION, *ORDER]
ERRORS = ["compressibility_factor", "compressibility_factor_standard_error", "slow_mixing",
          "compressibility_factor_correlated_error", "advised_duration"]


def gas(count, packing, **parameters):
    return {"gas": {"count": count, "packing": packing}, "table": PERIODIC, **parameters}


@pytest.mark.parametrize("method", ["event", "separate"])
def test_no_measure_changes_a_game(gedanken, method):
    game = gas(60, 0.6, duration=8, method=method, time_step=0.01)
    plain, measured = play(gedanken, game), play(gedanken, game, MEASURES)
    for name, values in plain.items():
        assert np.array_equal(values, measured[name]), name


def test_a_measured_game_goes_on_after_a_kill(gedanken):
    config = gedanken.config("billiards", gas(200, 0.6, duration=500, output_samples=20),
                             outputs=["default", *MEASURES])
    assert_resumes_inside_a_point(gedanken, config.name, saves=(5, 3))


def test_series_at_given_times_are_those_of_the_even_series(gedanken):
    even = play(gedanken, four_balls(duration=10, output_samples=101), ["position"])
    chosen = [0, 3, 4, 58, 100]
    uneven = play(gedanken, four_balls(duration=10, output_times=even["time"][chosen]),
                  ["position"])
    for name in ["time", "position", "momentum"]:
        assert np.array_equal(uneven[name], even[name][chosen])
    assert uneven["pressure"] == even["pressure"]
    late = play(gedanken, four_balls(duration=10, output_times=[10 + 1e-12]), ["position"])
    assert late["time"] == 10 + 1e-12
    assert np.array_equal(late["position"][0], even["final_position"])
    assert "past the duration" in gedanken.refusal("billiards", four_balls(output_times=[11]))


@pytest.mark.costly
@pytest.mark.parametrize("packing, replicates", [(0.05, 500), (0.5, 200), (0.67, 30), (0.7, 30)])
def test_error_bars_cover_the_spread_or_are_flagged(gedanken, packing, replicates):
    result = gedanken.run("billiards", gas(100, packing), sweep={"replicates": replicates},
                          outputs=ERRORS)
    factor, error, flagged, wider, advised = (result[name] for name in ERRORS)
    covered = np.abs(factor - factor.mean()) <= 2 * error
    assert (covered | (flagged == 1)).mean() >= 0.9
    assert packing > 0.5 or flagged.mean() < 0.1
    assert packing < 0.7 or covered.mean() < 0.8, "here the plain errors are known to fail"
    assert (wider >= error).all() and np.array_equal(advised > 50, flagged == 1)


def test_following_the_advice_ends_the_warning(gedanken):
    def run(duration):
        config = gedanken.config("billiards", gas(64, 0.6, duration=duration), outputs=ERRORS)
        notes = gedanken("run", config, "-o", "out.h5").stderr
        return read_datasets(gedanken.folder / "out.h5"), notes
    short, notes = run(10)
    assert short["slow_mixing"] == 1 and "advised_duration" in notes
    long, notes = run(float(short["advised_duration"]))
    assert long["slow_mixing"] == 0 and "slow_mixing" not in notes


@pytest.mark.parametrize("game, cause", [
    (gas(100, 1e-5), "too few collisions"), (gas(100, 0.3, restitution=0.9), "loses energy"),
    (gas(100, 0.8, duration=5), "crystal")])
def test_the_note_names_the_cause(gedanken, game, cause):
    assert cause in gedanken("run", gedanken.config("billiards", game), "-o", "out.h5").stderr
    assert read_datasets(gedanken.folder / "out.h5")["slow_mixing"] == 1


@pytest.mark.parametrize("method", ["event", "overlap"])
def test_a_free_ball_is_followed_round_the_table(gedanken, method):
    game = {"balls": [ball(1, 1, 30, -40)], "table": {**box(3, 2), **PERIODIC}, "duration": 8,
            "output_samples": 3, "method": method, "time_step": 0.25}
    result = play(gedanken, game, ["displacement", *CURVES])
    np.testing.assert_allclose(result["displacement"][:, 0], np.outer(result["time"], [30, -40]))
    np.testing.assert_allclose(result[CURVES[0]], (50 * result["lag_time"])**2)
    np.testing.assert_allclose(result[CURVES[1]], 2500)


def test_curves_are_the_means_over_their_origins(gedanken):
    """Four windows of 256 ticks, all of them sampled. A lag's origins are the next power of two
    apart, and at least 16 ticks."""
    result = play(gedanken, gas(30, 0.5, duration=40, warmup=0, max_lag=10, output_samples=1025),
                  ["position", "velocity", "displacement", *CURVES, *DIFFUSION])
    moved, velocity, size = result["displacement"], result["velocity"], result["table_size"]
    steps = np.diff(result["position"], axis=0)
    np.testing.assert_allclose(moved[1:], np.cumsum(steps - size * np.round(steps / size), axis=0),
                               atol=1e-9)
    lags = result["lag_time"] * 1024 / 40
    assert np.array_equal(lags, np.round(lags)) and lags[-1] == 256
    for lag, square, product in zip(lags.astype(int), *(result[name] for name in CURVES)):
        origins = np.arange(0, 1024, max(16, 1 << int(lag - 1).bit_length()))
        assert square == pytest.approx(2 * np.mean((moved[origins + lag] - moved[origins])**2))
        assert product == pytest.approx(2 * np.mean(velocity[origins + lag] * velocity[origins]))
    curve = result[CURVES[0]]
    assert result[DIFFUSION[0]] == pytest.approx((curve[-1] - curve[lags == 128][0]) / 20)


@pytest.mark.costly
def test_thin_gas_diffuses_as_enskog_says_by_both_routes(gedanken):
    """Enskog's D is kT / (m ν) for the collision rate ν, to first order; the next orders add
    about 3%. ν comes from the virial series, Z = 1 + 2 φ + 3.128 φ²."""
    packing = 0.02
    enskog = np.sqrt(np.pi) / (4 * (2 * packing + 3.128 * packing**2))
    result = gedanken.run("billiards", gas(200, packing, duration=8000), outputs=DIFFUSION,
                          sweep={"replicates": 12})
    einstein, einstein_error, kubo, kubo_error = (result[name] for name in DIFFUSION)
    assert 1 < einstein.mean() / enskog < 1.05
    assert abs(np.mean(einstein - kubo)) < 3 * kubo_error.mean() / np.sqrt(12) < 0.05 * enskog
    for values, errors in [(einstein, einstein_error), (kubo, kubo_error)]:
        assert 0.5 < values.std(ddof=1) / errors.mean() < 1.6


def test_a_drift_of_the_whole_gas_is_no_diffusion(gedanken):
    start = play(gedanken, gas(100, 0.2, duration=1))
    side = start["table_size"][0]

    def diffusion(drift):
        balls = [ball(*place, vx + drift, vy)
                 for place, (vx, vy) in zip(start["final_position"], start["final_velocity"])]
        return gedanken.run("billiards", {"balls": balls, "table": {**box(side, side), **PERIODIC},
                                          "duration": 600, "max_lag": 10}, outputs=DIFFUSION)
    still, drifting = diffusion(0), diffusion(2)
    assert drifting["diffusion_coefficient"] == pytest.approx(still["diffusion_coefficient"], 0.15)
    assert drifting["green_kubo_diffusion"] == pytest.approx(still["diffusion_coefficient"], 0.3)


def test_a_small_ball_among_large_obstacles_diffuses_alike_by_both_routes(gedanken):
    """A triangular Lorentz gas, whose mean free path is π area / rim."""
    height, radius = np.sqrt(0.75), 0.45
    obstacles = [{"position": [column + row % 2 / 2, row * height], "radius": radius}
                 for column in range(4) for row in range(4)]
    game = {"balls": [ball(0.5, 0.29, 0.6, 0.8, 1e-6)], "obstacles": obstacles, "max_lag": 20,
            "table": {**box(4, 4 * height), **PERIODIC}, "duration": 40000}
    result = gedanken.run("billiards", game, outputs=[*DIFFUSION, "lag_time"])
    einstein, _, kubo, kubo_error = (result[name] for name in DIFFUSION)
    assert result["lag_time"][1] < (height - np.pi * radius**2) / (2 * radius) / 2
    assert abs(kubo - einstein) < 3 * kubo_error < einstein
    lossy = gedanken.config("billiards", {**game, "cushion_restitution": 0.9999, "duration": 400},
                            outputs=DIFFUSION)
    assert "loses energy" in gedanken("run", lossy, "-o", "out.h5").stderr


def test_green_kubo_is_withheld_where_light_balls_outrun_the_lags(gedanken):
    mixture = {"count": 50, "large_share": 0.98, "size_ratio": 1, "mass_ratio": 1e4}
    config = gedanken.config("billiards", {"gas": mixture, "table": PERIODIC, "duration": 3000},
                             outputs=DIFFUSION)
    assert "within the shortest lag" in gedanken("run", config, "-o", "out.h5").stderr
    result = read_datasets(gedanken.folder / "out.h5")
    assert np.isnan(result["green_kubo_diffusion"]) and result["diffusion_coefficient"] > 0


def test_a_game_too_short_to_diffuse_says_so(gedanken):
    config = gedanken.config("billiards", gas(100, 0.02), outputs=DIFFUSION)
    assert "remember their velocities" in gedanken("run", config, "-o", "out.h5").stderr
    assert np.isnan(read_datasets(gedanken.folder / "out.h5")["diffusion_coefficient"])
    assert "max_lag" in gedanken.refusal("billiards", gas(100, 0.3, max_lag=41))


def test_memory_for_transport_does_not_grow_with_the_game(gedanken):
    def memory(duration):
        config = gedanken.config("billiards", gas(10000, 0.3, duration=duration), outputs=CURVES)
        return [line for line in gedanken("check", config).stdout.splitlines() if "memory" in line]
    assert memory(1e4) == memory(1e7) != []


def hexatic(positions, period):
    offsets = positions[None, :] - positions[:, None]
    if period is not None:
        offsets -= period * np.round(offsets / period)
    offsets = offsets[..., 0] + 1j * offsets[..., 1]
    nearest = np.take_along_axis(offsets, np.argsort(np.abs(offsets))[:, 1:7], axis=1)
    return np.mean((nearest / np.abs(nearest))**6, axis=1)


@pytest.mark.parametrize("game", [
    gas(200, 0.05), gas(200, 0.68), gas(9, 0.2), {"gas": {"count": 150, "large_share": 0.3}},
    {"rack": {"rows": 14, "cue_angle": 1, "cue_speed": 30}}, four_balls()])
def test_hexatic_order_is_that_of_the_six_nearest_balls(gedanken, game):
    result = play(gedanken, {**game, "duration": 4, "warmup": 2,
                             "output_times": np.linspace(2, 4, 33)}, ["position", *ORDER])
    period = result["table_size"] if game.get("table") == PERIODIC else None
    orders = np.array([hexatic(places, period) for places in result["position"][1:]])
    assert result["hexatic_order"] == pytest.approx(np.abs(orders.mean(axis=1)).mean())
    final = result["ball_hexatic_order"] * np.exp(6j * np.radians(result["ball_hexatic_angle"]))
    np.testing.assert_allclose(final, orders[-1], atol=1e-9)


def test_a_triangular_lattice_has_full_order(gedanken):
    height = np.sqrt(0.75)
    balls = [ball(row * height, column + row % 2 / 2, radius=0.4)
             for row in range(10) for column in range(9)]
    result = play(gedanken, {"balls": balls, "table": {**box(10 * height, 9), **PERIODIC}}, ORDER)
    assert result["hexatic_order"] == pytest.approx(1)
    np.testing.assert_allclose(np.abs(result["ball_hexatic_angle"]), 30)


@pytest.mark.costly
@pytest.mark.parametrize("packing, published", [(0.65, 6.901074), (0.73, 10.08124)])
def test_pressure_through_melting_is_the_published_one(gedanken, packing, published):
    """P d²/kT of 72 discs in a periodic square, from Li, Nishikawa, Höllmer, Carillo, Maggs and
    Krauth, J. Chem. Phys. 157, 234111 (2022), as their repository HistoricDisks lists it. Theirs
    is by Monte Carlo; at zero momentum the energy of 72 balls is that of 71 at its kT."""
    result = gedanken.run("billiards", gas(72, packing, duration=1200), outputs=ERRORS)
    factor = 1 + (result["compressibility_factor"] - 1) * 71 / 72
    error = result["compressibility_factor_correlated_error"]
    assert abs(factor - published * np.pi / (4 * packing)) < 3 * error < 0.01 * factor


def test_time_of_a_collapsing_gas_is_not_foretold(gedanken):
    def report(**parameters):
        return gedanken("check", gedanken.config("billiards", {"gas": {}, **parameters})).stdout
    assert "cannot tell" in report(restitution=0.1, table=OPEN)
    assert "cannot tell" in report(restitution=0.7, duration=1000)
    assert "roughly" in report(restitution=0.99)
