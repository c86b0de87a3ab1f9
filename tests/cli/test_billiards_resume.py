"""A game that is killed goes on from inside its point, to the same bytes."""
import json
import sys

import pytest

from billiards_tables import EVENT_LOG
from resume import assert_resumes_inside_a_point, kill_inside_a_point, long_enough

MIXTURE = {"count": 300, "packing": 0.4, "large_share": 0.03, "size_ratio": 5}


def game(gedanken, outputs=(), **parameters):
    config = {"experiment": "billiards", "outputs": ["default", *outputs],
              "parameters": {"output_samples": 2, **parameters}}
    (gedanken.folder / "game.json").write_text(json.dumps(config))
    return "game.json"


def saved_while_placing(gedanken):
    """A saved state starts with its stage, which is 0 until the balls have their places."""
    path, = gedanken.folder.glob("out.h5.*.saved")
    return int.from_bytes(path.read_bytes()[:8], sys.byteorder) == 0


@pytest.mark.parametrize("boundary", ["cushions", "periodic"])
def test_event_method_with_its_log(gedanken, boundary):
    config = game(gedanken, EVENT_LOG, gas=MIXTURE, table={"boundary": boundary},
                  duration=long_enough(1500), restitution=0.9999, event_log_length=20000)
    assert_resumes_inside_a_point(gedanken, config, saves=(3, 2))


@pytest.mark.parametrize("method", ["overlap", "approach", "separate"])
def test_stepped_method_beside_the_exact_game(gedanken, method):
    config = game(gedanken, ["position_error", "position", "overlap", *EVENT_LOG],
                  gas={"count": 200}, method=method, time_step=0.01, duration=long_enough(200),
                  output_samples=50)
    assert_resumes_inside_a_point(gedanken, config)


def test_game_large_enough_to_look_ahead(gedanken):
    config = game(gedanken, gas={"count": 12500, "packing": 0.5}, duration=30, warmup=29)
    assert_resumes_inside_a_point(gedanken, config, saves=(2, 1))


def test_dense_gas_while_it_is_pushed_apart(gedanken):
    config = game(gedanken, gas={"count": 8000, "packing": 0.79, "large_share": 0.5},
                  table={"boundary": "periodic"}, duration=0.01)
    kill_inside_a_point(gedanken, config, saves=1)
    assert saved_while_placing(gedanken)
    assert_resumes_inside_a_point(gedanken, config, saves=(1,))
