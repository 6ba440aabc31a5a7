// Writes what remains of the timeline, of what was waiting, and of the rules.
#ifndef SAVE_ENTRIES_H
#define SAVE_ENTRIES_H

#include "save/saver.h"

// False when there is no memory.
bool write_entries(Saver *saver);

#endif
