// What somebody may have meant by a word that we do not know.
#include "load/message.h"

#include "base/array.h"

#include <string.h>

// Longer words are nobody's slip of the finger.
enum { LONGEST_WORD = 64 };

typedef struct {
    const char *words;  // lower case, with no _ or -, each between spaces
    const char *where;  // applies only where this name is allowed
    const char *advice; // null to suggest that name
} Habit;

static const Habit HABITS[] = {
    {" x y z left top ", "position", "write \"position\": [x, y]"},
    {" pos p location loc center centre origin translation offset ", "position", NULL},
    {" vx vy vz dx dy dz velx vely ", "velocity", "write \"velocity\": [vx, vy]"},
    {" v vel speed linearvelocity linvel direction ", "velocity", NULL},
    {" a ax ay az acc accel force gravity gravityscale ", "acceleration", NULL},
    {" width height depth w h ", "size", "write \"size\": [width, height]"},
    {" extents halfextents halfsize dimensions scale tilesize cell cellsize ", "size", NULL},
    {" r diameter ", "radius", NULL},
    {" static isstatic fixed immovable ", "type", "write \"type\": \"static\""},
    {" kinematic iskinematic ", "type", "write \"type\": \"kinematic\""},
    {" dynamic bodytype kind ", "type", NULL},
    {" name label tag ", "id", NULL},
    {" m weight ", "mass", NULL},
    {" e bounce bounciness elasticity ", "restitution", NULL},
    {" mu ", "friction", NULL},
    {" damping lineardamping frictionair ", "drag", NULL},
    {" trigger istrigger issensor ", "sensor", NULL},
    {" rotation orientation ", "angle", NULL},
    {" points verts ", "vertices", NULL},
    {" start p1 ", "from", NULL},
    {" end p2 ", "to", NULL},
    {" group category ", "layer", NULL},
    {" mask filter ", "collides_with", NULL},
    {" count copies ", "repeat", NULL},
    {" description comment note userdata data ", "meta", "put your own data under \"meta\""},
    {" spacing gap ", "step", NULL},
    {" jitter ", "position_jitter", NULL},
    {" objects entities shapes particles balls actors sprites body items ", "bodies", NULL},
    {" steps numsteps nsteps iterations ticks numframes nframes framecount ", "frames", NULL},
    {" timestep step deltatime delta ", "dt", NULL},
    {" framerate hz tickrate ", "fps", NULL},
    {" time totaltime endtime seconds ", "duration", NULL},
    {" g acceleration ", "gravity", NULL},
    {" world walls arena boundary width height size ", "bounds", NULL},
    {" events actions script ", "timeline", NULL},
    {" restitution friction drag mass radius ", "defaults",
     "it belongs on a body, or under \"defaults\" for all of them"},
    {" dimensions dimension dim ", "bodies", "the vectors say whether a scenario is 2D or 3D"},
    {" engine summary ", "bodies", "this looks like a log, not a scenario"},
    {" id target ", "body", NULL},
    {" spawn create ", "add", NULL},
    {" delete destroy ", "remove", NULL},
    {" t at ", "time", NULL},
    {" rect rectangle square cube cuboid aabb ", "box", NULL},
    {" ball disc disk ", "circle", NULL},
    {" line edge ", "segment", NULL},
    {" chain path terrain ", "polyline", NULL},
    {" convex mesh convexhull ", "hull", NULL},
    {" triangle poly ", "polygon", NULL},
    {" bullet particle ", "point", NULL},
    {" fixed wall ", "static", NULL},
    {" destroy delete die ", "remove", NULL},
    {" point circle sphere box rect rectangle segment capsule polygon polyline cylinder hull ",
     "kinematic", "the kind of shape goes under \"shape\""},
    {" sensor trigger ", "kinematic", "write \"sensor\": true"},
};

static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool same_word(const char *a, const char *b) {
    while (*a && lower(*a) == lower(*b))
        a++, b++;
    return *a == *b;
}

// Drops what differs between camelCase, snake_case and kebab-case. False if the word is too long.
static bool simplify(const char *word, char simple[LONGEST_WORD + 1], size_t *length) {
    *length = 0;
    for (; *word && *length < LONGEST_WORD; word++)
        if (!strchr("_- ", *word))
            simple[(*length)++] = (char)lower(*word);
    simple[*length] = '\0';
    return !*word;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

// How many letters must be added, dropped, changed or swapped with a neighbour.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t rows[3][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            row[j] = least(least(above[j], row[j - 1]) + 1, above[j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = least(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

void guess_offer(Guess *guess, const char *name) {
    char a[LONGEST_WORD + 1], b[LONGEST_WORD + 1];
    size_t a_length, b_length;
    if (!simplify(guess->word, a, &a_length) || !simplify(name, b, &b_length))
        return;
    size_t distance = edit_distance(a, a_length, b, b_length);
    bool near = distance <= least((a_length + 1) / 3, 3);
    if (near && (!guess->nearest || distance < guess->distance)) {
        guess->nearest = name;
        guess->distance = distance;
    }
}

Phrase guess_text(const Guess *guess) {
    return guess->nearest ? phrase("; did you mean %s?", quoted(guess->nearest).text)
                          : (Phrase){""};
}

Phrase did_you_mean(const char *word, const char *const *names, size_t name_count) {
    Guess guess = {.word = word};
    for (size_t i = 0; i < name_count; i++)
        guess_offer(&guess, names[i]);
    return guess_text(&guess);
}

Phrase hint_for(const char *word, const char *const *names, size_t name_count) {
    char simple[LONGEST_WORD + 1];
    size_t length;
    if (!simplify(word, simple, &length))
        return (Phrase){""};
    Phrase spaced = phrase(" %s ", simple);
    for (const Habit *habit = HABITS; habit < HABITS + COUNT_OF(HABITS); habit++)
        for (size_t i = 0; i < name_count; i++)
            if (same_word(names[i], habit->where) && strstr(habit->words, spaced.text))
                return habit->advice ? phrase("; %s", habit->advice)
                                     : guess_text(&(Guess){.nearest = habit->where});
    return did_you_mean(word, names, name_count);
}
