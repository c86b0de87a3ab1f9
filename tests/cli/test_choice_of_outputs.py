"""Which outputs a config asks for changes neither their values nor what a formula reads."""
import json

import h5py
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from harness import EXPERIMENTS, read_datasets

# Small runs, as the parameters that all cases share and the cases. Some set a key that has no
# effect, or a value that the plan treats as another: a formula must still read what was given.
RUNS = {
    "shell": ({"samples": 256, "max_samples": 512, "probes": [20, 140], "density": 2700,
               "map.resolution": 2, "map.samples": 256},
              [{"method": "rays", "target_error": 1}, {"method": "cube"},
               {"method": "vegas", "samples": 1000}, {"method": "quadrature"}]),
    "jump": ({"output_samples": 5, "output_levels": 3},
             [{"horizontal_speed": 1}, {"shaft": True}, {"integrator": "verlet"},
              {"run_up.distance": 4, "drag.terminal_speed": 9}, {"stairs.slope": 20}]),
    "billiards": ({"gas.count": 12, "table.width": 7, "duration": 10, "output_samples": 3},
                  [{"table.boundary": "periodic", "gas.packing": 0.7, "gas.count": 16},
                   {"method": "overlap", "time_step": 0.05}]),
    "boat": ({"hull.triangles": 100, "heel_angles": [10], "duration": 0.2, "time_step": 0.05,
              "damping.linear": 100, "damping.angular_linear": 100, "output_samples": 3,
              "output_frames": 2},
             [{"release.heel": 5}, {"thrust.force": 500, "waves.type": "regular"},
              {"hull.shape": "prismatic", "tow.speed": 6}]),
    "black_hole": ({"camera.width": 6, "camera.height": 4, "frequency": 230e9, "source.mass": 4e6,
                    "source.distance": 8000, "disk.thickness": 1e-6, "spot.samples": 4,
                    "spot.rays": 10000, "beam.samples": 4, "beam.impact_parameters": [6],
                    "spectrum.rays": 2000, "line.rays": 10000, "outline_points": 3},
                   [{"disk.temperature": 5000}, {"emission": "spot", "spot.width": 2}]),
}


def formulas_for_keys(forms, given):
    """A formula for each number, or first number of a list, that is given or has a default."""
    texts = {"number": "{}", "integer": "{}", "array": "{}[0]"}
    return {"key_" + key.replace(".", "_"): texts[form["anyOf"][0]["type"]].format(key)
            for key, form in forms.items()
            if form["anyOf"][0].get("type") in texts and "enum" not in json.dumps(form["anyOf"][0])
            and (key in given or "default" in form)}


@pytest.mark.parametrize("experiment", EXPERIMENTS)
def test_each_output_and_each_key_is_the_same_alone(gedanken, experiment):
    shared, cases = RUNS[experiment]
    schema = json.loads(gedanken("describe", experiment, "--json-schema").stdout)
    outputs = set(schema["else"]["properties"]["outputs"]["items"]["enum"]) - {"default", "status"}
    forms = {name.split(".", 1)[1]: form for name, form in schema["definitions"].items()
             if name.startswith(experiment + ".")}
    # A formula may not name these, since they belong to an alternative that is not the shared one.
    unused = ("rack.", "run_up.", "stairs.", "hull.scale", "hull.gap", "hull.freeboard")
    formulas = {name: text for name, text in formulas_for_keys(forms, shared).items()
                if not text.startswith(unused)}
    sweep = {"cases": cases}
    together = gedanken.run(experiment, shared, sweep=sweep, derived=formulas,
                            outputs=sorted(outputs))
    outputs = sorted(outputs & set(together))
    configs = [gedanken.config(experiment, shared, f"only_{i}", sweep=sweep, outputs=[name])
               for i, name in enumerate(outputs)]
    configs.append(gedanken.config(experiment, shared, "keys", sweep=sweep, derived=formulas,
                                   outputs=list(formulas)))
    gedanken("run", *configs, "-o", "alone", "--threads", 1)
    for i, name in enumerate(outputs):
        with h5py.File(gedanken.folder / "alone" / f"only_{i}.h5") as alone:
            assert_array_equal(alone[name], together[name], name)
    keys = read_datasets(gedanken.folder / "alone" / "keys.h5")
    for name, key in formulas.items():
        assert_array_equal(keys[name], together[name], key)
        for case, value in zip(cases, keys[name]):
            given = {**shared, **case}.get(key)
            assert given in (None, value), key


def test_a_formula_reads_where_a_boat_rests(gedanken):
    """A box 2 m deep that draws 0.5 m has its center of buoyancy 0.25 m over its keel."""
    result = gedanken.run("boat", {"hull": {"shape": "box", "depth": 2}, "draft": 0.5},
                          derived={"rise": "center_of_mass[2] - baseline",
                                   "tilt": "abs(release.heel) + abs(release.trim)"},
                          outputs=["rise", "tilt"])
    assert_allclose([result["rise"], result["tilt"]], [0.25, 0], atol=1e-9)


def test_a_formula_reads_no_value_that_lacks_the_added_mass(gedanken):
    def damping(outputs):
        return gedanken.run("boat", {"model": "hydrodynamic", "hydrodynamics.panels": 64,
                                     "hull.triangles": 100},
                            derived={"drag": "damping.linear"}, outputs=outputs)["drag"]
    assert np.isnan(damping(["drag"]))
    assert damping(["natural_heave_period"]) > 0
