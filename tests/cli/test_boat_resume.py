"""A boat's point goes on after kill -9, and is set up only when it runs."""
import pytest

from resume import assert_resumes_inside_a_point, long_enough

SMALL = {"hull.triangles": 200, "time_step": 0.005, "duration": long_enough(60),
         "output_samples": 101}
RUNS = {
    "waves_and_schedule": ({
        **SMALL, "duration": 30, "waves": {"type": "jonswap", "count": 8, "height": 0.4},
        "thrust.weight_ratio": 0.2,
        "schedule": [{"time": 0}, {"time": 0.5, "steering": 10}, {"time": 20, "throttle": 0}]},
        {}),
    "tow_and_article_slamming": ({
        **SMALL, "tow.speed": 5, "slamming.model": "article", "waves.type": "regular"}, {}),
    "planing_in_waves": ({
        **SMALL, "model": "hydrodynamic", "hydrodynamics.panels": 64, "tow.speed": 3,
        "waves": {"type": "regular", "height": 0.2}, "duration": 25}, {}),
    "added_mass": ({
        **SMALL, "duration": long_enough(200), "release.height": 1,
        "forces": ["radiation", "slamming"],
        "radiation.added_mass": [300, 2000, 5000, 400, 9000, 3000],
        "integrator": "semi_implicit_euler"}, {}),
    "frames_of_a_long_voyage": (
        {**SMALL, "duration": long_enough(150), "waves.type": "regular", "output_frames": 10},
        {"outputs": ["heave", "piece_position", "surface_elevation"]}),
    "many_frames": (
        {**SMALL, "duration": 0.01, "heel_angles": [0], "waves.type": "jonswap",
         "output_frames": 200}, {"outputs": ["piece_pressure", "surface_elevation"]}),
    "righting_arms": (
        {**SMALL, "hull.triangles": 2000, "duration": 0.1,
         "heel_angles": {"from": 0, "to": 180, "step": 0.5}}, {}),
}


@pytest.mark.parametrize("name", RUNS)
def test_a_killed_point_goes_on_to_the_same_bytes(gedanken, name):
    parameters, keys = RUNS[name]
    assert_resumes_inside_a_point(gedanken, gedanken.config("boat", parameters, **keys),
                                  saves=(3, 3))


@pytest.mark.parametrize("key, values", [
    ("mass", [1000, 2000]), ("draft", [0.2, 0.3]), ("water.density", [1000, 1025]),
    ("hull.beam", [2, 2.5]), ("center_of_mass", [[0, 0, 0.3], [-0.5, 0, 0.4]])])
def test_points_share_a_floating_position_only_if_it_is_theirs(gedanken, key, values):
    base = {"hull.triangles": 100, "duration": 0, **({} if key in ("mass", "draft")
                                                     else {"mass": 1500})}
    swept = gedanken.run("boat", base, sweep={"cases": [{key: value} for value in values]})
    alone = [gedanken.run("boat", {**base, key: value}, name=f"alone{i}")["equilibrium_draft"]
             for i, value in enumerate(values)]
    assert list(swept["equilibrium_draft"]) == alone and alone[0] != alone[1]
