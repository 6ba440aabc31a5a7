"""Which frames are timed, and how the turns are taken."""

import unittest

from benching import BUILD
from catalogue import ALL_SCENES, SCENE_NAMED, SOLO_SCENES, TABLE_PEERS, TABLE_SCENES
from programs import Cost, Programs
from race import Plan, frames_to_time, moving_frames, race
from targets import SPEEDS


def moving(awake_by_frame):
    return moving_frames(lambda frames: sum(awake_by_frame[:frames]), len(awake_by_frame))


class Sleep(unittest.TestCase):
    def test_a_scene_that_never_sleeps_is_timed_whole(self):
        self.assertEqual(moving([50] * 300), 300)

    def test_timing_ends_where_a_pile_falls_asleep(self):
        self.assertEqual(moving([50] * 120 + [0] * 180), 120)

    def test_the_first_bodies_to_land_may_doze(self):
        self.assertEqual(moving([100] * 20 + [90] * 3 + [100] * 177), 200)

    def test_a_pile_that_sleeps_in_part_is_cut_too(self):
        self.assertIn(moving([100] * 100 + [60] * 500), range(100, 103))

    def test_a_real_heap_is_timed_until_its_last_waking_frame(self):
        programs, heap = Programs(BUILD), SCENE_NAMED["heap2d"]
        frames = frames_to_time(programs, heap, None)
        self.assertLess(frames, heap.frames)
        timed = programs.awake(heap.path, frames)
        self.assertGreaterEqual(timed, 0.99 * programs.bodies(heap.path) * frames)
        self.assertGreaterEqual(timed, 0.95 * programs.awake(heap.path, heap.frames))


class SleepyPrograms:
    """Everything sleeps after 100 frames, and a run takes 1/64 s."""

    def __init__(self):
        self.runs = []

    def bodies(self, scenario):
        return 10

    def awake(self, scenario, frames):
        return 10 * min(frames, 100)

    def collsim_cost(self, scenario, *options, times):
        return self.peer_cost("collsim", None, int(options[-1]), times)

    def peer_cost(self, engine, scene, frames, times):
        self.runs.append((engine, frames, times))
        return Cost(1 / 64, 1 / 64, 1)


class Turns(unittest.TestCase):
    def race(self, name):
        programs = SleepyPrograms()
        return programs, race(programs, SCENE_NAMED[name], ("collsim", "chipmunk"), Plan(turns=5))

    def test_the_engines_alternate_on_the_same_frames_and_repeat_short_runs(self):
        programs, entries = self.race("pile2d")
        self.assertEqual([run for run in programs.runs if run[1] > 0 and run[2] > 1],
                         [("collsim", 100, 7), ("chipmunk", 100, 7)] * 5)
        self.assertEqual([len(entry.costs) for entry in entries], [5, 5])

    def test_only_the_pyramid_may_sleep(self):
        self.assertEqual([entry.frames for entry in self.race("spin-pyramid2d")[1]], [300, 300])
        self.assertEqual([scene.name for scene in ALL_SCENES if scene.may_sleep],
                         ["spin-pyramid2d"])


class Catalogue(unittest.TestCase):
    def test_no_peer_stops_early_in_a_pile(self):
        self.assertEqual([scene.name for scene in ALL_SCENES if scene.has_gravity and scene.stops],
                         [])

    def test_the_table_runs_what_each_speed_target_needs(self):
        self.assertLessEqual({*TABLE_SCENES, *SOLO_SCENES}, set(SCENE_NAMED))
        for peer, speeds in SPEEDS.items():
            self.assertIn(peer, TABLE_PEERS)
            for name in speeds:
                self.assertIn(name, TABLE_SCENES)
                self.assertIn(peer, SCENE_NAMED[name].peers)
