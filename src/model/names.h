// What scenarios and logs call the model's kinds of thing.
#ifndef MODEL_NAMES_H
#define MODEL_NAMES_H

#include "model/scenario.h"

const char *body_type_name(BodyType type);
const char *form_name(const Form *form);

#endif
