"""The boat in waves, under thrust and under tow."""
import numpy as np
import pytest

from harness import ROOT, read_datasets

MASS, STIFFNESS = 20500, 1025 * 9.81 * 40
BARGE = {"hull.shape": "box", "hull.triangles": 12, "mass": MASS, "center_of_mass": [0, 0, 0.5]}


def test_a_long_wave_carries_the_boat_with_it(gedanken):
    """Strong drag would hold the boat back if it did not feel the water's own velocity."""
    result = gedanken.run("boat", {
        **BARGE, "waves": {"type": "regular", "height": 1, "period": 30, "direction": 135},
        "forces": ["viscous", "pressure_drag", "slamming", "damping", "radiation"],
        "pressure_drag.linear": 3000, "duration": 180,
        "radiation": {"added_mass": [MASS] * 6, "linear_damping": [MASS] * 6}})
    assert result["heave"] == pytest.approx(result["wave_elevation"], abs=0.01)
    assert result["heave_response"] == pytest.approx(1, abs=0.005)
    assert result["roll_response"] == pytest.approx(0.5**0.5, abs=0.02)
    assert result["pitch_response"] == pytest.approx(0.5**0.5, abs=0.02)
    assert result["speed"][250:].max() == pytest.approx(0.5 * 2 * np.pi / 30, rel=0.03)


@pytest.mark.parametrize("pressure, depth", [("airy", None), ("airy", 2), ("hydrostatic", None)])
@pytest.mark.costly
def test_response_curve_of_a_barge(gedanken, pressure, depth):
    """Froude-Krylov forcing, with added mass and damping on the motion through the water."""
    added, damping, periods = 1e4, 5e4, np.array([2.2, 3, 5])
    result = gedanken.run("boat", {
        **BARGE, "hull.triangles": 600, "tow.speed": 0, "duration": 30, "forces": ["radiation"],
        "waves": {"type": "regular", "height": 0.002, "pressure": pressure},
        **({"water.depth": depth} if depth else {}),
        "radiation": {"added_mass": [0, 0, added, 0, 0, 0],
                      "linear_damping": [0, 0, damping, 0, 5e5, 0]}},
        sweep={"waves.period": periods}, outputs=["heave_response", "wavelength"])
    w, k, h = 2 * np.pi / periods, 2 * np.pi / result["wavelength"], depth or 300
    assert w**2 == pytest.approx(9.81 * k * np.tanh(k * h), rel=1e-12)
    at_bottom = np.cosh(k * (h - 0.5)) / np.cosh(k * h) if pressure == "airy" else 1
    through_water = -added * w**2 + 1j * damping * w
    forcing = STIFFNESS * at_bottom + through_water * np.sinh(k * (h - 0.25)) / np.sinh(k * h)
    expected = forcing * np.sinc(k * 5 / np.pi) / (STIFFNESS - MASS * w**2 + through_water)
    assert result["heave_response"] == pytest.approx(abs(expected), rel=0.03)


def test_a_jonswap_sea_has_its_height_and_follows_its_seed(gedanken):
    sea = {**BARGE, "waves": {"type": "jonswap", "height": 0.6, "period": 8, "ramp_time": 0},
           "tow.speed": 0, "time_step": 0.2, "duration": 1000, "output_samples": 2000}
    first, other = gedanken.run("boat", sea, seed=5, sweep={"replicates": 2})["wave_elevation"]
    assert 4 * first.std() == pytest.approx(0.6, rel=0.05)
    power = np.convolve(abs(np.fft.rfft(first))**2, np.hanning(21), "same")
    assert 1000 / power.argmax() == pytest.approx(8, rel=0.06)
    assert abs(np.corrcoef(first, other)[0, 1]) < 0.4
    assert list(gedanken.run("boat", sea, seed=5)["wave_elevation"]) == list(first)


@pytest.mark.parametrize("parameters", [
    {}, {"waves.pressure": "hydrostatic", "waves.direction": 60}, {"release.height": -3},
    {"hull.length": 14}])
def test_the_series_of_a_sea_equals_the_sum_of_its_waves(gedanken, parameters):
    """They differ by rounding, so the game's model takes the series only if asked."""
    result = gedanken.run("boat", {
        "hull.triangles": 200, "waves.type": "jonswap", "waves.ramp_time": 1, "release.speed": 3,
        "duration": 3, "time_step": 0.01, **parameters}, sweep={"waves.sum": ["series", "auto"]})
    for name in ("heave", "pitch_angle", "speed", "lowest_point_height"):
        series, waves = result[name]
        assert 0 < abs(series - waves).max() < 1e-5 * abs(waves).max()


def test_a_towed_hull_is_held_upright(gedanken):
    """Left alone, this Wigley hull lolls."""
    hull = {"hull": {"shape": "wigley", "length": 3, "triangles": 300}, "draft": 0.1875,
            "center_of_mass": [0, 0, 0.17], "tow.speed": 1, "duration": 5}
    result = gedanken.run("boat", hull)
    stable = gedanken.run("boat", {**hull, "center_of_mass": [0, 0, 0.1]})
    assert abs(result["equilibrium_heel"]) > 45 and abs(result["roll_angle"]).max() < 1e-9
    assert result["resistance"] == pytest.approx(stable["resistance"], rel=0.01)
    assert abs(result["heave"]).max() < 0.002


def test_a_fixed_tow_holds_the_heave_and_pitch(gedanken):
    result = gedanken.run("boat", {"hull.triangles": 100, "tow": {"speed": 8, "fixed": True},
                                   "release.trim": 3, "duration": 1})
    assert result["pitch_angle"] == pytest.approx(3) and not result["heave"].any()
    drag = result["viscous_force"][-1, 0] + result["pressure_drag_force"][-1, 0]
    assert result["resistance"] == pytest.approx(-drag)


@pytest.mark.parametrize("orders, rising", [
    ({"duration": 8}, True), ({"duration": 40}, False),
    ({"duration": 40, "schedule": [{"time": 0}, {"time": 8, "throttle": 0}]}, True)])
def test_a_top_speed_that_was_still_rising_says_so(gedanken, orders, rising):
    """The time constant is 5 s."""
    config = gedanken.config("boat", {
        **BARGE, "forces": ["radiation"], "radiation.linear_damping": [4100, 0, 0, 0, 0, 0],
        "thrust": {"force": 16400, "position": [0, 0, 0.5]}, **orders})
    assert ("still rising" in gedanken("run", config).stderr) == rising


def test_trials_match_linear_drag(gedanken):
    """Thrust through the center of mass, against a drag of 4100 N s/m: the time constant is 5 s."""
    result = gedanken.run("boat", {
        **BARGE, "forces": ["radiation"], "radiation.linear_damping": [4100, 0, 0, 0, 0, 0],
        "thrust": {"force": 16400, "position": [0, 0, 0.5]}, "duration": 100,
        "schedule": [{"time": 2, "throttle": 0.5}, {"time": 72, "throttle": 0}]})
    assert result["top_speed"] == pytest.approx(2, rel=1e-5)
    assert result["time_to_top_speed"] == pytest.approx(5 * np.log(20), rel=1e-4)
    assert result["stopping_time"] == pytest.approx(5 * np.log(20), rel=1e-4)
    assert result["stopping_distance"] == pytest.approx(0.95 * 10, rel=1e-2)
    assert np.isnan(result["turning_time"])


@pytest.mark.parametrize("side", [1, -1])
def test_steady_turn_matches_linear_drag(gedanken, side):
    drag, yaw_drag, thrust, steering = 41000, 4e5, 82000, np.radians(20)
    result = gedanken.run("boat", {
        **BARGE, "forces": ["radiation"], "rudder.area": 0, "duration": 45,
        "radiation.linear_damping": [drag, drag, 0, 0, 0, yaw_drag],
        "thrust": {"force": thrust, "position": [-5, 0, 0.5]},
        "schedule": [{"time": 0}, {"time": 10, "steering": 20 * side}]})
    rate = thrust * np.sin(steering) * 5 / yaw_drag
    speed = thrust / np.hypot(drag, MASS * rate)
    assert np.sign(result["yaw_angle"][-1]) == side
    assert result["turning_time"] == pytest.approx(2 * np.pi / rate + MASS * 2.5**2 / yaw_drag,
                                                   rel=1e-4)
    assert result["turning_diameter"] == pytest.approx(2 * speed / rate, rel=1e-4)
    assert result["turning_speed_loss"] == pytest.approx(1 - speed / 2, rel=1e-3)
    assert result["drift_angle"] == pytest.approx(
        np.degrees(steering + np.arctan(MASS * rate / drag)), rel=1e-4)


def test_the_rudder_alone_turns_a_coasting_boat(gedanken):
    result = gedanken.run("boat", {
        **BARGE, "forces": [], "thrust.force": 1, "rudder.area": 0.5, "release.speed": 2,
        "schedule": [{"time": 0, "throttle": 0, "steering": 30}], "duration": 5})
    lift = 0.5 * 1025 * 0.5 * 3 * 2**2 * 0.5
    assert result["rudder_force"][0] == pytest.approx([-lift / 2, -lift * 0.75**0.5, 0])
    assert result["yaw_angle"][-1] > 5 and np.diff(result["energy"]).max() < 0


def test_a_planing_boat_rises_and_banks_into_its_turn(gedanken):
    gedanken("run", ROOT / "configs/article/boat_sea_trials.json", "-o", "trials.h5")
    result = read_datasets(gedanken.folder / "trials.h5")
    assert result["heave"][300] > 0.05
    assert 2 < result["running_trim"] < 6 and 15 < result["drift_angle"] < 35
    assert result["bank_angle"] > 3


def test_thrust_and_tow_agree(gedanken):
    boat = {"hull.triangles": 150, "center_of_mass": [-1, 0, 0.3]}
    free = gedanken.run("boat", {**boat, "thrust": {"force": 1500, "position": [-1, 0, 0.3]},
                                 "duration": 70})
    towed = gedanken.run("boat", {**boat, "tow.speed": float(free["top_speed"]), "duration": 20})
    assert towed["resistance"] == pytest.approx(1500, rel=0.01)
    assert towed["running_trim"] == pytest.approx(free["running_trim"], rel=0.02)


def test_savitsky_is_given_only_within_its_range(gedanken):
    """The example in the 1964 paper, in SI units, with its thrust along the keel."""
    foot = 0.3048
    result = gedanken.run("boat", {
        "hull": {"shape": "prismatic", "length": 24, "beam": 14 * foot, "deadrise": 10,
                 "triangles": 100}, "mass": 27216, "water.density": 1000, "duration": 0.1,
        "center_of_mass": [29 * foot - 12, 0, 2 * foot]}, sweep={"tow.speed": [1, 67.5 * foot]})
    assert result["savitsky_trim"] == pytest.approx([np.nan, 2.3], rel=0.03, nan_ok=True)
    assert result["savitsky_resistance"][1] == pytest.approx(9095 * 4.44822, rel=0.03)


@pytest.mark.parametrize("parameters, reason", [
    ({"waves": {"type": "regular", "height": 4}}, "breaks"),
    ({"waves.type": "regular", "water.depth": 0.3}, "aground"),
    ({"thrust.force": 1, "tow.speed": 1}, "either towed or under thrust"),
    ({"thrust.force": 1, "schedule": [{"time": 2}, {"time": 1}]}, "row 2")])
def test_refusals(gedanken, parameters, reason):
    assert reason in gedanken.refusal("boat", parameters)
