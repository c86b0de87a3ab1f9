"""Shorthand for the billiards tests."""
import numpy as np

OPEN = {"boundary": "open"}
PERIODIC = {"boundary": "periodic"}
EVENT_LOG = ["event_time", "event_kind", "event_ball", "event_partner", "event_position",
             "event_impulse"]
FOUR_BALLS = [(0.3, 0.3, 1.1, 0.35, 0.12, 1), (0.9, 0.55, -0.4, 0.25, 0.15, 2),
              (1.5, 0.3, -0.7, 0.6, 0.1, 0.5), (1.6, 0.75, 0.2, -0.45, 0.18, 3)]


def ball(x, y, vx=0, vy=0, radius=0.5, mass=1):
    return {"position": [x, y], "velocity": [vx, vy], "radius": radius, "mass": mass}


def box(width, height):
    return {"width": width, "height": height}


def four_balls(**parameters):
    return {"balls": [ball(*row) for row in FOUR_BALLS], "table": box(2, 1), **parameters}


def play(gedanken, parameters, also=(), **keys):
    """The default outputs, and those in `also`."""
    return gedanken.run("billiards", parameters, outputs=["default", *also], **keys)


def deepest_overlap(positions, radii, period=None):
    """Over all pairs, as a share of the contact distance."""
    offsets = positions[:, None] - positions[None, :]
    if period is not None:
        offsets -= period * np.round(offsets / period)
    overlaps = 1 - np.linalg.norm(offsets, axis=-1) / (radii[:, None] + radii[None, :])
    return overlaps[np.triu_indices(len(radii), 1)].max()


def assert_sound(result):
    """The books balance, and at the end no ball is in another or off the table."""
    assert result["energy_drift"] < 1e-13 and result["momentum_drift"] < 1e-11
    assert result["max_overlap"] < 1e-9 and result["escaped_balls"] == 0
    assert deepest_overlap(result["final_position"], result["ball_radius"]) < 1e-9
