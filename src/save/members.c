#include "save/members.h"

void save_key(Text *text, const char *key) {
    text_add(text, ", \"");
    text_add(text, key);
    text_add(text, "\": ");
}

void save_number(Text *text, const char *key, double number) {
    save_key(text, key);
    text_add_number(text, number, SHORTEST);
}

void save_string(Text *text, const char *key, const char *string) {
    save_key(text, key);
    text_add_json(text, string);
}

void save_partial(Text *text, const PartialVec *vector, int dimensions) {
    for (int axis = 0; axis < 3 && axis < dimensions; axis++) {
        text_add(text, axis == 0 ? "[" : ", ");
        if (vector->given[axis])
            text_add_number(text, vector->value.at[axis], SHORTEST);
        else
            text_add(text, "null");
    }
    text_add_char(text, ']');
}

void save_vector(Text *text, Vec vector, int dimensions) {
    save_partial(text, &(PartialVec){vector, {true, true, true}}, dimensions);
}
