#include "cli/command.h"

#include <stddef.h>

const Command *const commands[] = {
    &run_command,    //
    &check_command,  //
    &test_command,   //
    &diff_command,   //
    &batch_command,  //
    &render_command, //
    NULL,
};

const OptionGroup general_options = {
    "General",
    (const Option[]){
        {"quiet", 'q', NULL, "show no progress bar and no warnings"},
        {"help", 'h', NULL, "show this help"},
        {"version", 0, NULL, "show the version"},
        {0},
    },
};

const OptionGroup *command_group(const Command *command, int index) {
    int own = 0;
    while (command->groups[own])
        own++;
    return index < own ? command->groups[index] : index == own ? &general_options : NULL;
}
