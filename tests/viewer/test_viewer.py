"""Uses replays in a real browser, with the mouse and the keyboard. The command is at $COLLSIM."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from browser import Browser

ROOT = Path(__file__).resolve().parents[2]
HOSTILE = "</script><b>&amp;\"'<!--"

# The ball meets the wall at time 1.25, half-way through frame 13, and the ceiling at 2.25.
SCENE = {
    "dt": 0.1,
    "frames": 40,
    "view": {"trails": []},
    "bounds": {"min": [-8, -1], "max": [8, 2.75]},
    "bodies": [
        {"id": "ball", "radius": 0.5, "velocity": [4, 1], "color": "#00ff00"},
        {"id": "wall", "size": [1, 3], "position": [6, 1], "type": "static", "color": "#0000ff"},
    ],
}
GREEN, BLUE = 1, 2

# The middle of the pixels of one colour, on the screen, and their width.
FIND_PATCH = """(canvas, channel) => {
  // Reading the canvas itself would put a warning in the console.
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  copy.drawImage(canvas, 0, 0);
  const {data, width} = copy.getImageData(0, 0, canvas.width, canvas.height);
  const [xs, ys] = [new Set(), new Set()];
  for (let i = 0; i < data.length; i += 4)
    if (data[i + channel] > 250 && data[i] < 5 && data[i + 3] > 225) {
      xs.add((i / 4) % width + 0.5);
      ys.add(Math.floor(i / 4 / width) + 0.5);
    }
  const middle = (values) => (Math.min(...values) + Math.max(...values)) / 2;
  const box = canvas.getBoundingClientRect();
  return xs.size ? [{x: box.x + middle(xs), y: box.y + middle(ys)}, xs.size] : null;
}"""


class Replay(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.scratch = Path(scratch.name)
        cls.show(SCENE)
        (wall, _), (ball, _) = cls.patch("scenery", BLUE), cls.patch("action", GREEN)
        cls.scale = (wall["x"] - ball["x"]) / 6

    def tearDown(self):
        self.assertEqual(self.browser.complaints(), [])

    @classmethod
    def show(cls, scenario, *options, name="replay.html"):
        source = str(scenario) if isinstance(scenario, Path) else "-"
        command = [os.environ["COLLSIM"], "render", "-q", source, "-o", cls.scratch / name]
        text = json.dumps(scenario) if source == "-" else ""
        subprocess.run([*command, *options], input=text, text=True, check=True)
        cls.browser.open(cls.scratch / name)

    @classmethod
    def patch(cls, canvas, channel):
        return cls.browser.evaluate(f"({FIND_PATCH})(byId('{canvas}'), {channel})")

    def assert_ball_at(self, x, y):
        """By its pixels, against the wall's."""
        (wall, _), (ball, _) = self.patch("scenery", BLUE), self.patch("action", GREEN)
        self.assertAlmostEqual(6 + (ball["x"] - wall["x"]) / self.scale, x, delta=0.05)
        self.assertAlmostEqual(1 - (ball["y"] - wall["y"]) / self.scale, y, delta=0.05)

    def assert_clock(self, time, frame):
        self.assertEqual(self.browser.text("#clock"), f"time {time} · frame {frame} of 40")

    def wait_for(self, condition):
        self.browser.evaluate(
            f"new Promise(function look(go) {{ {condition} ? go() : setTimeout(look, 10, go) }})"
        )

    def test_every_example_opens_as_both_kinds_and_fetches_nothing(self):
        examples = sorted((ROOT / "scenarios").glob("[!_]*.json"))
        self.assertGreater(len(examples), 5)
        for path in examples:
            with self.subTest(path.name):
                self.show(path, name="picture.svg")
                self.assertFalse(self.browser.evaluate("!!document.querySelector('parsererror')"))
                self.show(path)
                self.browser.click("#scrub")
                self.browser.press("n")
                self.assertEqual(self.browser.text("h1"), json.loads(path.read_text())["name"])
                requests = self.browser.heard("Network.requestWillBeSent")
                urls = {request["request"]["url"] for request in requests} - {"data:,"}
                self.assertEqual(urls, {(self.scratch / "replay.html").resolve().as_uri()})
                self.assertEqual(self.browser.complaints(), [])

    def test_it_plays_pauses_and_stops_at_the_end(self):
        self.show(SCENE)
        self.assert_clock(0, 0)
        self.browser.evaluate("byId('speed').value = '0.01'")
        self.browser.click("#play")
        self.wait_for("byId('scrub').valueAsNumber > 0")
        self.browser.press(" ")
        paused_at = self.browser.text("#clock")
        self.browser.settle()
        self.assertEqual(self.browser.text("#clock"), paused_at)

        self.browser.evaluate("byId('speed').value = '10'")
        self.browser.click("#play")
        self.wait_for("byId('play').textContent === 'Play'")
        self.assert_clock(4, 40)
        self.assert_ball_at(-6, 0.5)

    def test_it_steps_and_scrubs(self):
        self.show(SCENE, "--frame", "5")
        self.assert_clock(0.5, 5)
        self.browser.click("#forward")
        self.assert_clock(0.6, 6)
        self.browser.press("ArrowLeft")
        self.browser.click("#back")
        self.assert_clock(0.4, 4)
        self.browser.click("#scrub", across=0.5)
        self.assert_clock(2, 20)
        self.assert_ball_at(2, 2)
        self.browser.click("#energy", across=0.25)
        self.assert_clock(1, 10)
        self.assertEqual(self.browser.text("#total b"), "8.5")

    def test_a_row_jumps_to_the_true_hit_point_even_between_kept_frames(self):
        self.show(SCENE, "--every", "10")
        self.browser.click(".row")
        self.assert_clock(1.25, 13)
        self.assert_ball_at(5, 1.25)
        self.assertIn("5.5, 1.25", self.browser.text("#details"))
        self.browser.click("#next")
        self.assert_clock(2.25, 23)
        self.browser.press("p")
        self.browser.click("#forward")
        self.assert_clock(2, 20)

    def test_it_zooms_about_the_pointer_pans_and_fits(self):
        self.show(SCENE)
        start = where, width = self.patch("scenery", BLUE)
        self.browser.scroll(where, -200)
        zoomed, wider = self.patch("scenery", BLUE)
        self.assertGreater(wider, 1.3 * width)
        self.assertAlmostEqual(zoomed["x"], where["x"], delta=2)
        self.browser.drag(zoomed, {"x": zoomed["x"] - 200, "y": zoomed["y"]})
        self.assertAlmostEqual(self.patch("scenery", BLUE)[0]["x"], zoomed["x"] - 200, delta=2)
        self.browser.click("#fit")
        self.assertEqual(self.patch("scenery", BLUE), start)

    def test_a_click_on_a_body_lists_only_its_contacts(self):
        self.show(SCENE)
        self.assertEqual(self.browser.text("#contact-count"), "2")
        wall, _ = self.patch("scenery", BLUE)
        self.browser.drag(wall, wall)
        self.assertEqual(self.browser.text("#selection"), "wallstatic, centre at 6, 1")
        self.assertEqual(self.browser.text("#contact-count"), "1 of 2")

    def test_a_body_is_drawn_only_while_it_exists(self):
        ball, wall = SCENE["bodies"]
        timeline = [{"frame": 2, "add": ball}, {"frame": 3, "remove": "ball"}]
        self.show({**SCENE, "bodies": [wall], "timeline": timeline})
        seen = []
        for _ in range(4):
            seen.append(self.patch("action", GREEN) is not None)
            self.browser.press("ArrowRight")
        self.assertEqual(seen, [False, False, True, False])

    def test_a_body_in_a_crowd_is_drawn_where_it_is_alone(self):
        crowd = {"shape": "point", "position": [-7, -0.9], "layer": "crowd", "collides_with": [],
                 "repeat": {"count": [2000, 1], "step": [0.005, 0]}}
        for shape in {"radius": 0.1}, {"vertices": [[0, 0], [0.2, 0], [0.2, 0.2]]}:
            small = {**shape, "position": [1, 2], "color": "lime"}
            patches = []
            for bodies in [small], [small, crowd]:
                self.show({**SCENE, "frames": 1, "bodies": bodies})
                patches.append(self.patch("action", GREEN))
            (alone, width), (among, width_among) = patches
            self.assertAlmostEqual(among["x"], alone["x"], delta=1)
            self.assertAlmostEqual(among["y"], alone["y"], delta=1)
            self.assertAlmostEqual(width_among, width, delta=2)

    def test_a_long_list_has_few_rows_and_reaches_its_end(self):
        shot = {"shape": "point", "velocity": [16e4, 0]}
        self.show({**SCENE, "bodies": [shot]})
        self.assertEqual(self.browser.text("#contact-count"), "40000")
        self.browser.press("End")
        self.browser.press("p")
        self.assertIn("3.99995", self.browser.text("#clock"))
        self.assertIn("bounds.xmin", self.browser.text(".row.current"))
        self.assertLess(self.browser.evaluate("byId('rows').children.length"), 50)

    def test_markup_in_a_scenario_stays_text(self):
        ball, wall = SCENE["bodies"]
        scenario = {**SCENE, "name": HOSTILE, "description": HOSTILE,
                    "bodies": [{**ball, "id": HOSTILE}, wall]}
        self.show(scenario)
        self.browser.click(".row")
        for selector in "h1", "#description", "#details dd":
            self.assertEqual(self.browser.text(selector), HOSTILE)
        self.assertIn(HOSTILE, self.browser.text(".row"))
        self.show(scenario, name="picture.svg")
        self.assertEqual(self.browser.text("#dynamic title"), HOSTILE)


if __name__ == "__main__":
    unittest.main()
