#include "support/suite.h"

#include <stdlib.h>

// Only a hang should reach this, even under a sanitizer on a busy machine.
enum { TIMEOUT_SECONDS = 300 };

int main(int argc, char **argv) {
    Suite *suite = suite_create(argc > 0 ? argv[0] : "tests");
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    add_tests(tests);
    suite_add_tcase(suite, tests);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    // Check counts a filter that matches nothing as a pass.
    int passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
