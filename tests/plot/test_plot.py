"""Tests tools/plot.py on real logs."""

import json
import math
import os
import subprocess
from pathlib import Path

from plotting import EVERYTHING, SCENE, SCRIPT, InScratch, collsim, curves, panels, read, run_plot
from plotter.figure import choose_plots
from plotter.report import Failure

GRID = {"radius": 0.1, "collides_with": [], "repeat": {"count": [20, 5], "step": [1, 1]}}


class Plot(InScratch):
    def test_the_panels_show_the_run(self):
        axes = panels(read(collsim(*EVERYTHING)))
        path, hits = curves(axes["trajectories"]).values()
        self.assertEqual(path, [[0, 0], [2, 1.5], [4, 3], [5, 3.75], [4, 4.5], [2, 6]])
        self.assertEqual(hits, [[5.5, 3.75]])
        self.assertEqual(curves(axes["timeline"]), {"hit": [[1.25, 0]]})
        self.assertEqual([y for _, y in curves(axes["energy"])["total"]], [25] * 5)
        self.assertEqual([y for _, y in curves(axes["momentum"])["x"]], [8, 8, 8, -8, -8])
        bars = axes["speeds"].patches
        self.assertEqual([bar.get_height() for bar in bars], [0] * 9 + [5])
        self.assertAlmostEqual(bars[-1].get_x() + bars[-1].get_width(), 5)

    def test_ids_that_differ_by_an_apostrophe_stay_apart(self):
        ids = ["=q", "'=q", "''=q", "'q", "-1", "'-1"]
        scene = {"frames": 1, "bodies": [
            {"id": id_, "radius": 1, "position": [3 * k, 0]} for k, id_ in enumerate(ids)]}
        self.assertCountEqual(read(collsim("--log", "states", "-f", "csv", scene=scene)).paths, ids)

    def test_every_format_reads_alike(self):
        def contents(log):
            paths = {id_: vars(path) for id_, path in log.paths.items()}
            return log.kinds - {"bodies"}, log.dt, log.contacts, log.totals, paths

        whole = collsim(*EVERYTHING)
        forms = {
            "with bodies": [collsim("--log", "contacts,states,totals,bodies")],
            "jsonl": [collsim(*EVERYTHING, "-f", "jsonl")],
            "csv": [collsim("--log", kind, "-f", "csv") for kind in EVERYTHING[1].split(",")],
            "indented": [json.dumps(json.loads(whole), indent=2).encode()],
            "one line": [json.dumps(json.loads(whole)).encode()],
            "utf-16": [whole.decode().replace("\n", "\r\n").encode("utf-16")],
        }
        for name, logs in forms.items():
            with self.subTest(name):
                self.assertEqual(contents(read(*logs)), contents(read(whole)))

    def test_a_3d_log_is_drawn_on_the_chosen_plane(self):
        scene = {"dt": 1, "frames": 1, "bodies": [{"id": "a", "radius": 1, "velocity": [1, 2, 3]}]}
        axes = panels(read(collsim(*EVERYTHING, scene=scene)), "xz")
        self.assertEqual(curves(axes["trajectories"]), {"a": [[0, 0], [1, 3]]})
        self.assertEqual(curves(axes["momentum"])["z"], [[0, 3], [1, 3]])

    def test_turning_gets_two_more_panels(self):
        # The disc's inertia is 2.5, and the sphere's 2.
        for spin, shown, momentum in (-4, -4, {"z": -10}), ([0, 3, 4], 5, {"x": 0, "y": 6, "z": 8}):
            body = {"id": "a", "radius": 1, "mass": 5, "angular_velocity": spin}
            scene = {"dt": 1, "frames": 1, "angles": "radians", "bodies": [body]}
            tables = [collsim("--log", kind, "-f", "csv", scene=scene)
                      for kind in EVERYTHING[1].split(",")]
            for log in read(collsim(*EVERYTHING, scene=scene)), read(*tables):
                axes = panels(log, names=choose_plots(log, None))
                self.assertEqual(curves(axes["spin"])["a"], [[0, shown], [1, shown]])
                for name, value in momentum.items():
                    self.assertAlmostEqual(curves(axes["angular_momentum"])[name][1][1], value)

    def test_a_log_with_no_turning_has_no_such_panel(self):
        log = collsim(*EVERYTHING, scene={"bodies": [{"radius": 1}]})
        self.assertEqual(run_plot(log, "-o", "out.png"), (0, ""))
        status, said = run_plot(log, "--plots", "spin", "-o", "out.png")
        self.assertEqual((status, "no body of this log can turn" in said), (2, True))

    def test_a_glob_picks_bodies(self):
        log = read(collsim(*EVERYTHING), globs=["w*"])
        self.assertEqual((len(log.contacts), len(log.paths)), (1, 0))

    def test_a_pipe_gives_an_image(self):
        self.assertEqual(run_plot(collsim(*EVERYTHING), "-o", "out.png")[0], 0)
        self.assertEqual(Path("out.png").read_bytes()[:4], b"\x89PNG")

    def test_a_link_to_stdout_carries_on_the_stream(self):
        os.symlink("/dev/stdout", "link.svg")
        with open("all", "wb", buffering=0) as stream:
            stream.write(b"before\n")
            subprocess.run([SCRIPT, "--plots", "energy", "-o", "link.svg"],
                           input=collsim(*EVERYTHING), stdout=stream, check=True)
        self.assertRegex(Path("all").read_bytes(), rb"\Abefore\n<\?xml")

    def test_what_is_lacking_is_named(self):
        status, said = run_plot(collsim(), "-o", "out.svg")
        self.assertEqual(status, 0)
        self.assertIn("--log contacts,states,totals", said)
        status, said = run_plot(collsim(), "-o", "none.svg", "--plots", "timeline,energy")
        self.assertEqual(status, 2)
        self.assertIn("cannot draw energy: run collsim with --log contacts,totals", said)
        self.assertFalse(Path("none.svg").exists())

    def test_a_bad_log_is_refused_with_its_place(self):
        whole, table = collsim(*EVERYTHING), collsim("--log", "states", "-f", "csv")
        logs = {
            "log0:1: the log is empty": b"",
            "log0:6: the log is cut short": whole[: whole.rindex(b'],"summary"')],
            "log0:2: the JSON is cut short": whole[: whole.index(b"velocity")],
            "log0:2: a record lacks 'position'": whole.replace(b"position", b"place"),
            "log0:6: expected 7 fields": table[:-4],
            "log0:2: nan is not a finite": table.replace(b",4,3", b",nan,3"),
            "log0:1: this is not a log; if it is a scenario": json.dumps(SCENE).encode(),
        }
        for message, log in logs.items():
            with self.subTest(message), self.assertRaisesRegex(Failure, message):
                read(log)

    def test_the_log_is_not_overwritten(self):
        Path("log.svg").write_bytes(collsim())
        self.assertEqual(run_plot(b"", "log.svg", "-o", "./log.svg")[0], 2)
        self.assertEqual(Path("log.svg").read_bytes(), collsim())

    def test_logs_of_two_and_three_dimensions_do_not_mix(self):
        solid = {"frames": 1, "bodies": [{"radius": 1, "velocity": [1, 2, 3]}]}
        with self.assertRaisesRegex(Failure, "log1:2: this is 3D, and what came before 2D"):
            read(collsim(), collsim("--log", "states", scene=solid))

    def speeds_panel(self, *bodies, log_y=False):
        log = read(collsim("--log", "all", scene={"frames": 1, "bodies": bodies}))
        return panels(log, names=["speeds"], log_y=log_y)["speeds"]

    def test_the_maxwell_curve_is_that_of_the_temperature(self):
        # 100 bodies at speed 6, in bins 0.6 wide: kT/m is 36 over the number of dimensions.
        flat = {**GRID, "velocity": [6, 0]}
        solid = {**GRID, "velocity": [2, 4, 4], "repeat": {"count": [5, 5, 4], "step": [1, 1, 1]}}
        for body, label, density in (
            (flat, "Maxwell, 2D", lambda v: v / 18 * math.exp(-v * v / 36)),
            (solid, "Maxwell, 3D",
             lambda v: 4 * math.pi * v * v * (24 * math.pi) ** -1.5 * math.exp(-v * v / 24)),
        ):
            for speed, count in curves(self.speeds_panel(body))[label]:
                self.assertAlmostEqual(count, 100 * 0.6 * density(speed))

    def test_a_mixture_has_one_temperature(self):
        # Each has an energy of 18, which in 2D is kT. There are 14 bins up to speed 6.
        axes = self.speeds_panel({**GRID, "velocity": [6, 0]},
                                 {**GRID, "velocity": [3, 0], "mass": 4})
        for v, count in curves(axes)["Maxwell, 2D"]:
            density = sum(m * v / 18 * math.exp(-m * v * v / 36) for m in (1, 4))
            self.assertAlmostEqual(count, 100 * 6 / 14 * density)

    def test_bodies_at_rest_have_no_curve(self):
        self.assertEqual(curves(self.speeds_panel(GRID, log_y=True)), {})

    def test_speeds_that_drag_has_all_but_ended_are_drawn(self):
        # Halved in each frame, they end near the least number that a double holds.
        scene = {"dt": 1, "frames": 1030, "bodies": [{**GRID, "drag": 1, "velocity": [1, 1]}]}
        log = collsim(*EVERYTHING, "--every", "537", scene=scene)
        self.assertEqual(run_plot(log, "--log-y", "-o", "out.png"), (0, ""))

    def test_log_y_is_for_energy_and_speeds(self):
        axes = panels(read(collsim(*EVERYTHING)), log_y=True)
        scaled = {name for name in axes if axes[name].get_yscale() == "log"}
        self.assertEqual(scaled, {"energy", "speeds"})
        self.assertEqual(list(curves(axes["energy"])),
                         ["kinetic", "potential, where above 0", "total"])
        self.assertEqual(axes["energy"].get_ylim(), (12.5, 50))

    def test_log_y_warns_if_it_can_do_nothing(self):
        still = collsim(*EVERYTHING, scene={"frames": 1, "bodies": [{"radius": 1}]})
        for plots, warning in ("energy", "no energy is above 0"), ("momentum", "neither is drawn"):
            status, said = run_plot(still, "--log-y", "--plots", plots, "-o", "out.png")
            self.assertEqual((status, said.count("\n")), (0, 1))
            self.assertIn(warning, said)
