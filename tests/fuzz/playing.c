#include "fuzz/playing.h"

#include "base/array.h"

#include <stdio.h>

#define SETTINGS "{'fps': 30, 'max_hits': 300, 'defaults': {'restitution': 0.2, 'friction': 0.4},"

static const char *const SCENES[PLAYGROUNDS] = {
    SETTINGS
    "'gravity': [0, -20], 'bounds': {'min': [-5, 0], 'max': [5, 9]}, 'bodies': ["
    "{'id': 'a', 'size': [1, 1], 'position': [0, 0.5], 'max_speed': 9},"
    "{'id': 'b', 'radius': 0.4, 'position': [0.1, 1.5], 'thrust': [1, 0]},"
    "{'id': 'c', 'shape': 'point', 'position': [-3, 3], 'velocity': [9, 0], 'on_contact': 'stop'},"
    "{'id': 'd', 'type': 'kinematic', 'size': [2, 0.2], 'position': [3, 1], 'one_way': [0, 1],"
    " 'path': {'points': [[0, 0], [0, 2]], 'speed': 1}},"
    "{'id': 'e', 'type': 'static', 'sensor': true, 'radius': 1, 'position': [1, 1]},"
    "{'id': 'f', 'type': 'static', 'shape': 'polyline', 'vertices': [[-5, 2], [-3, 1], [-1, 1]]}],"
    "'timeline': [{'frame': 9, 'add': {'id': 'late', 'radius': 0.3, 'position': [-4, 3]}}],"
    "'rules': [{'on': 'hit', 'between': ['*', '*'], 'nth': 1, 'limit': 20, 'do': ["
    "{'relative_to': '$2', 'add': {'id': 'chip', 'radius': 0.1, 'position': [0, 1], 'lifetime': "
    "0.1}},"
    "{'after': 0.2, 'body': 'a', 'velocity': [1, 1]}]},"
    "{'on': 'exit', 'between': ['e', 'b'], 'do': [{'body': '$2', 'layer': 'ghost'}]}]}",
    SETTINGS "'gravity': [0, -20], 'bounds': {'min': [-5, 0], 'max': [5, 9]}, 'bodies': ["
             "{'id': 'a', 'size': [1, 1], 'position': [0, 0.5], 'spin': true},"
             "{'id': 'b', 'vertices': [[0, 0], [1, 0], [0.3, 0.3], [0, 1]], 'position': [0, 1.1], "
             "'spin': true},"
             "{'id': 'c', 'size': [1, 0.2], 'position': [3, 3]}, {'id': 'd', 'radius': 0.2, "
             "'position': [4, 2]}],"
             "'joints': [{'id': 'j', 'type': 'pin', 'a': 'c', 'at': [2.5, 3], 'limits': [-30, 30]},"
             "{'type': 'rope', 'a': 'd', 'b': 'c', 'break_force': 60}]}",
    SETTINGS
    "'gravity': [0, -20, 0], 'integrator': 'verlet', 'bounds': {'min': [-5, 0, -5], 'max': [5, 9, "
    "5], 'wrap': [true, false, true]}, 'bodies': ["
    "{'id': 'a', 'size': [1, 0.5, 2], 'position': [0, 3, 0], 'spin': true, 'angular_velocity': "
    "[90, 9, 200]},"
    "{'id': 'b', 'shape': 'cylinder', 'radius': 0.5, 'height': 1, 'position': [2, 0.5, 0]},"
    "{'id': 'c', 'radius': 0.5, 'position': [2, 1.5, 0]}],"
    "'joints': [{'id': 'j', 'type': 'spring', 'a': 'c', 'at_b': [0, 5, 0], 'stiffness': 9}]}",
    SETTINGS "'gravity': [0, -20], 'bounds': {'min': [-4, 0], 'max': [4.6, 19]}, 'bodies': ["
             "{'id': 'a', 'radius': 0.5, 'position': [0, 9]}, {'id': 'p', 'radius': 0.49, "
             "'position': [-3.4, 0.5],"
             " 'repeat': {'count': [8, 8], 'step': [1.02, 0.98], 'position_jitter': 0.004}}]}"};

static const char *const ENTRIES[] = {
    "{\"add\": {\"id\": \"n\", \"radius\": 0.3, \"lifetime\": 0.3, \"spin\": true, \"sensor\": "
    "true}}",
    "{\"for\": 1, \"every\": 0.1, \"relative_to\": \"a\", \"add\": {\"id\": \"m\", \"radius\": "
    "0.1}}",
    "{\"for\": 1, \"body\": \"n\", \"collides_with\": [\"new\"]}",
    "{\"body\": \"*\", \"layer\": \"new\", \"if\": {\"grounded\": true}}",
    "{\"time\": 1, \"remove\": \"m.*\"}",
    "{\"remove\": \"j\"}",
    "{\"body\": \"a\", \"angle\": 30}"};

const CollsimScenario *playground(unsigned which) {
    static CollsimScenario *loaded[PLAYGROUNDS];
    which %= PLAYGROUNDS;
    if (loaded[which])
        return loaded[which];
    char *text = strdup(SCENES[which]);
    for (char *quote = text; quote && (quote = strchr(quote, '\''));)
        *quote = '"';
    CollsimError error;
    if (!(loaded[which] = collsim_load_text(text, text ? strlen(text) : 0, NULL, &error))) {
        (void)fprintf(stderr, "%s\n", error.message);
        abort();
    }
    free(text);
    return loaded[which];
}

const char *stock_entry(unsigned which) {
    return ENTRIES[which % COUNT_OF(ENTRIES)];
}
