// Writes the man page and the shell completions from the command's own tables.
#ifndef MANUAL_H
#define MANUAL_H

#include "base/text.h"
#include "cli/command.h"

#define MADE_BY "Made by `make manual` from the option tables in src/cli."

void write_man_page(Text *text);
void write_bash_completion(Text *text);
void write_zsh_completion(Text *text);

#endif
