"""Parameters drawn from their declared ranges end in a clear error or make physical sense.

GEDANKEN_DRAWS=5000 makes a longer search of it.
"""
import json
import math
import os
import random
import re

import h5py
import numpy as np
import pytest

from harness import EXPERIMENTS, read_datasets
from physical_sense import broken_laws

DRAWS = int(os.environ.get("GEDANKEN_DRAWS", 60))
MOST_SECONDS = 0.15
MOST_BYTES = 200e6
SIZES = {"s": 1, "min": 60, "h": 3600, "days": 86400,
         "bytes": 1, "kB": 1e3, "MB": 1e6, "GB": 1e9, "TB": 1e12, "PB": 1e15}
# Small enough that most draws are quick; any of these may be drawn anew.
SMALL = {"shell": {"samples": 2048},
         "boat": {"hull.triangles": 100, "duration": 0.5},
         "black_hole": {"camera.width": 24, "camera.height": 16, "frequency": 230e9,
                        "source.mass": 4e6, "source.distance": 8000, "disk.temperature": 5000,
                        "spot.samples": 40, "beam.samples": 40, "spot.rays": 10000,
                        "spectrum.rays": 2000, "line.rays": 20000}}
# `check` builds the hull, which at the declared limit takes longer than all the other draws.
LARGEST = {"hull.triangles": 50000}
# What the laws need beyond the default outputs.
ON_REQUEST = {"billiards": ["ball_mass"],
              "black_hole": ["fate", "disk_radius", "redshift_factor", "radiance",
                             "bolometric_intensity", "sky_direction"]}


def draw_number(rng, form, default):
    low = form.get("minimum", math.nextafter(form.get("exclusiveMinimum", 0), math.inf))
    high = form.get("maximum", math.nextafter(form.get("exclusiveMaximum", 0), -math.inf))
    largest = max(abs(low), abs(high))
    any_size = math.exp(rng.uniform(math.log(low if low > 1e-30 else largest * 1e-12),
                                    math.log(largest)))
    usual = default if isinstance(default, (int, float)) and default else 1
    anywhere = rng.uniform(low, high)  # formulas change at whole exponents
    value = rng.choice([low, high, 0, anywhere, round(anywhere), any_size, -any_size,
                        *[usual * 2**rng.uniform(-3, 3)] * 3])
    value = min(max(value, low), high)
    return round(value) if form["type"] == "integer" else value


def draw_value(rng, form, default=None):
    if "anyOf" in form:
        usable = [option for option in form["anyOf"] if "$ref" not in option
                  and option.get("type") != "string" and "const" not in option]
        return draw_value(rng, usable[0], form.get("default")) if usable else None
    if "enum" in form:
        return rng.choice(form["enum"])
    if form["type"] == "boolean":
        return rng.random() < 0.5
    if form["type"] == "object":
        return {key: draw_value(rng, field) for key, field in form["properties"].items()}
    if form["type"] == "array" and "enum" in form["items"]:
        return [choice for choice in form["items"]["enum"] if rng.random() < 0.5]
    if form["type"] == "array":
        count = rng.randint(form["minItems"], min(form["maxItems"], form["minItems"] + 3))
        return [draw_value(rng, form["items"]) for _ in range(count)]
    return draw_number(rng, form, default)


def draw_settings(rng, experiment, schema):
    """As --set flags, so that a later alternative displaces an earlier one."""
    forms = {name.split(".", 1)[1]: form for name, form in schema["definitions"].items()
             if name.startswith(experiment + ".")}
    modes = [key for key, form in forms.items() if "enum" in json.dumps(form["anyOf"][0])]
    keys = [key for key in modes if rng.random() < 0.5] + rng.sample(list(forms), rng.randint(1, 6))
    drawn = [(key, draw_value(rng, forms[key])) for key in keys]
    drawn = [(key, min(value, LARGEST[key]) if key in LARGEST else value) for key, value in drawn]
    return [f"--set={key}={json.dumps(value)}"
            for key, value in [*SMALL.get(experiment, {}).items(), *drawn] if value is not None]


def is_quick(report):
    def figure(pattern):
        number, unit = re.search(pattern + r" (\S+) (\w+)", report).groups()
        return float(number) * SIZES[unit]
    return ("cannot tell beforehand" not in report and figure("roughly") <= MOST_SECONDS
            and figure("about") <= MOST_BYTES)


def silent_nans(path, help_text):
    """An output may hold NaN only if `describe` says when."""
    with h5py.File(path) as file:
        return [name for name, dataset in file.items()
                if dataset.dtype.kind == "f" and np.isnan(dataset[()]).any()
                and "NaN" not in re.search(rf"^\| `{name}` .*", help_text, re.MULTILINE)[0]]


def nonsense(experiment, path):
    with h5py.File(path) as file:
        parameters = json.loads(file.attrs["config"])["parameters"]
    return broken_laws(experiment, read_datasets(path), parameters)


@pytest.mark.parametrize("experiment", EXPERIMENTS)
def test_any_declared_values_end_well(gedanken, experiment):
    schema = json.loads(gedanken("describe", experiment, "--json-schema").stdout)
    help_text = gedanken("describe", experiment, "--markdown").stdout
    outputs = schema["else"]["properties"]["outputs"]["items"]["enum"]
    usual = ["default", *ON_REQUEST.get(experiment, [])]
    good_runs = 0
    for seed in range(DRAWS):
        rng = random.Random(f"{experiment} {seed}")
        config = gedanken.config(experiment, outputs=rng.choice([usual, outputs]))
        settings = draw_settings(rng, experiment, schema)
        done = gedanken("check", config, *settings, status=None, timeout=120)
        if done.returncode == 0 and not is_quick(done.stdout):
            continue
        if done.returncode == 0:
            done = gedanken("run", config, *settings, "-o", "out.h5", status=None, timeout=120)
        case = f"draw {seed}: {' '.join(settings)}\n{done.stderr}"
        assert done.returncode in (0, 1, 2), case
        if done.returncode == 0:
            assert silent_nans(gedanken.folder / "out.h5", help_text) == [], case
            assert nonsense(experiment, gedanken.folder / "out.h5") == [], case
            good_runs += 1
        else:
            assert done.stderr and not re.search(r"\bnan\b|\(null\)", done.stderr), case
    assert good_runs >= DRAWS // 4


def test_jumps_with_every_number_drawn_at_once_make_sense(gedanken):
    """Jumps are cheap enough for thousands, which meet corners that a few changes do not."""
    forms = json.loads(gedanken("describe", "jump", "--json-schema").stdout)["definitions"]
    rng = random.Random("jumps")
    keys = ["radius", "surface_gravity", "launch_speed", "horizontal_speed", "gravity.exponent"]
    cases = [{key: draw_value(rng, forms[f"jump.{key}"]) for key in keys}
             for _ in range(20 * DRAWS)]
    for case in cases:
        case["surface_gravity"] = max(case["surface_gravity"], 1e-6)  # less needs a spin
        case["launch_height"] = case["radius"] * rng.choice([0, 0, 1e-9, rng.random()])
        if rng.random() < 0.2:  # the potential is a logarithm at -1
            case["gravity.exponent"] = -1 + rng.choice([-1, 0, 1]) * 10 ** rng.uniform(-12, -1)
    fixed = {"gravity.law": "power", "integrator": "exact", "shaft": False}
    result = gedanken.run("jump", {**fixed, "output_samples": 7}, sweep={"cases": cases})
    for i, case in enumerate(cases):
        outputs = {name: values[i] for name, values in result.items() if len(values) == len(cases)}
        assert broken_laws("jump", outputs, {**fixed, **case}) == [], case
