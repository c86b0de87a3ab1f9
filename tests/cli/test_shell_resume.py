"""An integral that is killed goes on from inside its point, to the same bytes."""
import json

import pytest

from resume import assert_resumes_inside_a_point, long_enough


def shell(gedanken, parameters, **rest):
    config = gedanken.folder / "config.json"
    config.write_text(json.dumps({"experiment": "shell", "parameters": parameters, **rest}))
    return config


@pytest.mark.parametrize("method, samples", [
    ("rays", 4000000), ("cube", 10000000), ("uniform", 5000000), ("sobol", 4000000),
    ("vegas", 50000)])
def test_each_method(gedanken, method, samples):
    config = shell(gedanken, {"method": method, "samples": long_enough(samples)})
    assert_resumes_inside_a_point(gedanken, config)


def test_rounds_toward_a_target(gedanken):
    config = shell(gedanken, {"method": "uniform", "target_error": 1e-9, "max_samples": 7000000})
    assert_resumes_inside_a_point(gedanken, config, saves=(4, 2))


def test_quadrature_at_the_probes_for_the_reference_and_on_the_map(gedanken):
    parameters = {"method": "quadrature", "flattening": 0.9, "map.resolution": 12,
                  "probes": {"from": 0, "to": 150, "count": 300}}
    config = shell(gedanken, parameters,
                   outputs=["field", "samples_used", "field_reference", "map_potential"])
    assert_resumes_inside_a_point(gedanken, config, saves=(3, 2))


def test_a_map_after_the_probes(gedanken):
    config = shell(gedanken, {"samples": 256, "map": {"samples": 16384}},
                   outputs=["field", "map_x", "map_potential"])
    assert_resumes_inside_a_point(gedanken, config, saves=(3, 2))
