#include "log/xyz.h"

#include "base/utf8.h"
#include "model/turning.h"
#include "model/wrap.h"

static void add_vector(Text *text, const Style *style, const char *before, Vec vector) {
    for (int axis = 0; axis < 3; axis++) {
        text_add(text, axis == 0 ? before : " ");
        text_add_number(text, vector.at[axis], style->precision);
    }
}

// A flat cell would count as none, so in 2D it is one unit deep.
static void add_cell(Text *text, const Style *style, Aabb room) {
    if (style->dimensions == 2) {
        room.min.z = -0.5;
        room.max.z = 0.5;
    }
    for (int axis = 0; axis < 3; axis++)
        add_vector(text, style, axis == 0 ? "Lattice=\"" : " ",
                   vec_axis(axis, room.max.at[axis] - room.min.at[axis]));
    add_vector(text, style, "\" Origin=\"", room.min);
    text_add(text, "\" ");
}

void xyz_add_heading(Text *text, const Style *style, const Scenario *scenario, const Frame *frame,
                     size_t count) {
    text_add_integer(text, count);
    text_add_char(text, '\n');
    if (scenario->bounds.present)
        add_cell(text, style, scenario->bounds.room);
    // OVITO takes `id` for a whole number, so ours is the `name`.
    text_add(text, "Properties=species:S:1:pos:R:3:velo:R:3:radius:R:1:id:I:1:name:S:1");
    text_add(text, style->turning ? ":orientation:R:4:angular_velocity:R:3" : "");
    text_add(text, style_has(style, EXTRA_UNWRAPPED) ? ":unwrapped:R:3 Time=" : " Time=");
    text_add_number(text, frame->time, style->precision);
    text_add(text, " Frame=");
    text_add_integer(text, (uint64_t)frame->number);
    const bool *wraps = scenario->bounds.wraps;
    text_format(text, " pbc=\"%c %c %c\"\n", "FT"[wraps[0]], "FT"[wraps[1]], "FT"[wraps[2]]);
}

// Python splits a line at any of Unicode's spaces.
static bool is_space(uint32_t code) {
    return code == ' ' || code == 0xa0 || code == 0x1680 || (code >= 0x2000 && code <= 0x200a) ||
           code == 0x2028 || code == 0x2029 || code == 0x202f || code == 0x205f || code == 0x3000;
}

void xyz_add_name(Text *text, const char *id) {
    for (size_t length; *id; id += length) {
        uint32_t code;
        length = utf8_decode(id, UTF8_LONGEST, &code);
        if (code != '%' && !is_space(code))
            text_add_bytes(text, id, length);
        else
            for (size_t i = 0; i < length; i++)
                text_format(text, "%%%02X", (unsigned char)id[i]);
    }
}

static void add_turning(Text *text, const Style *style, Quat orientation, Vec angular_velocity) {
    add_vector(text, style, " ", quat_vector(orientation));
    text_add_char(text, ' ');
    text_add_number(text, orientation.w, style->precision);
    add_vector(text, style, " ", angular_velocity);
}

void xyz_add_state(Text *text, const Style *style, const Scenario *scenario, const Body *body,
                   Rank number, Spelt name, const BodyState *state) {
    Quat turn = turn_since_start(scenario, body, state);
    add_vector(text, style, "X ",
               bounds_wrap_point(&scenario->bounds, turned_center(body, state->position, turn)));
    add_vector(text, style, " ", state->velocity);
    text_add_char(text, ' ');
    text_add_number(text, vec_largest(body->form->shape.half), style->precision);
    text_add_char(text, ' ');
    text_add_integer(text, (uint64_t)number + 1);
    text_add_char(text, ' ');
    text_add_bytes(text, name.bytes, name.length);
    if (style->turning)
        add_turning(text, style, state_orientation(scenario, state), state->angular_velocity);
    if (style_has(style, EXTRA_UNWRAPPED))
        add_vector(text, style, " ", turned_center(body, state->unwrapped, turn));
    text_add_char(text, '\n');
}
