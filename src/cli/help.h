// --help, made from a command's tables.
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "base/text.h"
#include "cli/command.h"

// The default command's help also lists the other commands.
void help_write(Text *text, const Command *command);

#endif
