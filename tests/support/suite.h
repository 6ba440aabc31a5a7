// What every test program shares.
#ifndef TESTS_SUPPORT_SUITE_H
#define TESTS_SUPPORT_SUITE_H

#include <check.h>

// Each test file defines this, to list its tests.
void add_tests(TCase *tests);

#endif
