"""A render that is killed goes on from inside its point, to the same bytes."""
import json

import pytest

from resume import assert_resumes_inside_a_point, long_enough

SMALL = {"camera.width": long_enough(250), "camera.height": 250}
SLOW_RAYS = {"tracer": "rk4", "angle_step": 0.1}
BEAM = {"beam.impact_parameters": [6 + i / 100 for i in range(900)], "beam.samples": 10}


def black_hole(gedanken, outputs, settings):
    config = gedanken.folder / "config.json"
    config.write_text(json.dumps({"experiment": "black_hole", "outputs": outputs}))
    return [config] + [word for key, value in settings.items()
                       for word in ("--set", f"{key}={json.dumps(value)}")]


@pytest.mark.parametrize("outputs, settings", [
    (["image", "unresolved_rays"], {**SMALL, "spin": 0.9, "camera.supersampling": 4}),
    (["image", "radiance"], {"camera.width": 60, "camera.height": 250, **SLOW_RAYS,
                             "camera.supersampling": 2}),
    (["fate", "image_order"], {"camera.width": long_enough(400), "camera.height": 600,
                               **SLOW_RAYS}),
    (["line_profile", "order_flux"], {"line.rays": long_enough(4000000)}),
    (["image", "fate", "line_flux"], {"camera.width": 8, "camera.height": 8,
                                      "line.rays": long_enough(4000000)}),
    (["deflection", "path_x"], {**BEAM, **SLOW_RAYS, "angle_step": 0.002}),
])
def test_each_job(gedanken, outputs, settings):
    assert_resumes_inside_a_point(
        gedanken, *black_hole(gedanken, outputs, settings), saves=(3, 2))
