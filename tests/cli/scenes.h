// Scenarios that the command's tests share, for scratch_write_json.
#ifndef TESTS_CLI_SCENES_H
#define TESTS_CLI_SCENES_H

// The gap is 5, so the ball hits at 1.25, in frame 13, and is back at x = 2 at the end.
#define BALL_AND_WALL                                                                              \
    "{'dt': 0.1, 'frames': 20, 'bodies': ["                                                        \
    "{'id': 'ball', 'radius': 0.5, 'velocity': [4, 0]},"                                           \
    "{'id': 'wall', 'size': [1, 10], 'position': [6, 0], 'type': 'static'}]}"

// Runs until it is stopped.
#define ENDLESS "{'frames': 1e15, 'bodies': [{'id': 'ball', 'radius': 1, 'velocity': [1, 0]}]}"

// Large enough for its states to be shared among threads.
#define CROWD                                                                                      \
    "{'frames': 5, 'bodies': [{'id': 'ball', 'radius': 0.45,"                                      \
    "'repeat': {'count': [100, 100], 'step': [1, 1], 'speed': 2}}]}"

#endif
