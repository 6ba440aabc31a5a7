#include "model/names.h"

const char *body_type_name(BodyType type) {
    static const char *const names[] = {
        [BODY_DYNAMIC] = "dynamic", [BODY_KINEMATIC] = "kinematic", [BODY_STATIC] = "static"};
    return names[type];
}

const char *form_name(const Form *form) {
    static const char *const names[] = {
        [OUTLINE_POINT] = "point",       [OUTLINE_BALL] = "circle",
        [OUTLINE_BOX] = "box",           [OUTLINE_SEGMENT] = "segment",
        [OUTLINE_CAPSULE] = "capsule",   [OUTLINE_POLYGON] = "polygon",
        [OUTLINE_POLYLINE] = "polyline", [OUTLINE_CYLINDER] = "cylinder",
        [OUTLINE_HULL] = "hull",
    };
    return form->kind == OUTLINE_BALL && form->shape.dimensions == 3 ? "sphere" : names[form->kind];
}
