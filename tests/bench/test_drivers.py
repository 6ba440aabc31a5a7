"""Each engine that is built, through the audit, on scenes whose outcome is known."""

import json
import subprocess
import tempfile
import unittest
from pathlib import Path

from benching import BUILD, ENGINES
from catalogue import PEERS_3D
from programs import Findings, Programs, report_in

FLOOR = {"id": "floor", "type": "static", "size": [100, 2, 100], "position": [0, -1, 0]}
GRAVITY = [0, -10, 0]


def flattened(value):
    """The same in 2D."""
    if isinstance(value, dict):
        return {key: flattened(item) for key, item in value.items()}
    if isinstance(value, list):
        return [flattened(item) for item in value] if isinstance(value[0], dict) else value[:2]
    return value


def audit(engine, scenario):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "scene.json"
        is_flat = engine not in ("collsim", *PEERS_3D)
        path.write_text(json.dumps(flattened(scenario) if is_flat else scenario))
        if engine == "collsim":
            return Programs(BUILD).audit_collsim(path)
        output = subprocess.check_output([BUILD / "bench" / engine, "audit", path, "0"], text=True)
        return Findings(**report_in(output))


def ball(**keys):
    return {"id": "ball", "radius": 0.5, "position": [0, 0.5, 0], **keys}


class Drivers(unittest.TestCase):
    def assert_last_speed(self, speed, tolerance, engines=ENGINES, **scenario):
        for engine in engines:
            with self.subTest(engine):
                found = audit(engine, {"frames": 60, **scenario})
                self.assertAlmostEqual(found.top_speed, speed, delta=tolerance * speed)

    def test_a_fast_body_is_neither_damped_nor_capped(self):
        self.assert_last_speed(1000, 1e-4, bodies=[ball(velocity=[1000, 0, 0])])

    def test_a_slow_body_does_not_sleep(self):
        self.assert_last_speed(0.005, 1e-4, frames=300, bodies=[ball(velocity=[0.005, 0, 0])])

    def test_a_hit_bounces_by_the_scenes_restitution(self):
        fast = ball(position=[0, 0.65, 0], velocity=[0, -6, 0], restitution=0.5)
        self.assert_last_speed(3, 0.02, bodies=[FLOOR, fast])

    def test_a_slow_hit_bounces_too(self):
        # Bullet stops a body that creeps into its contact margin, whatever its threshold.
        engines = [engine for engine in ENGINES if engine != "bullet"]
        slow = ball(position=[0, 0.6, 0], velocity=[0, -0.4, 0], restitution=0.5)
        self.assert_last_speed(0.2, 0.02, engines, bodies=[FLOOR, slow])

    def test_a_ball_without_spin_slides_by_the_scenes_friction(self):
        sliding = ball(velocity=[5, 0, 0], restitution=0, friction=0.3)
        self.assert_last_speed(5 - 0.3 * 10, 0.05, gravity=GRAVITY, bodies=[FLOOR, sliding])

    def test_a_ball_with_spin_comes_to_roll(self):
        rolling = ball(velocity=[5, 0, 0], restitution=0, friction=0.3, spin=True)
        for engine in ENGINES:
            with self.subTest(engine):
                found = audit(engine, {"frames": 60, "gravity": GRAVITY,
                                       "bodies": [FLOOR, rolling]})
                share = 5 / 7 if engine in ("collsim", *PEERS_3D) else 2 / 3
                self.assertAlmostEqual(found.top_speed, 5 * share, delta=0.05)
