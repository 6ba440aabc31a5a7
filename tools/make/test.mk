# make test           build and run the tests, installing cJSON and Check if they are missing
# make test-sanitize  the same under AddressSanitizer and UndefinedBehaviorSanitizer, with the first
#                     SIM_MOST_SEEDS seeds of each of the engine's property tests
#
# Each tests/FOLDER/test_NAME.c is a Check program of its own, built as build/tests/FOLDER/test_NAME
# with tests/support/ and the other C files of its folder and of the one above that. Its engine
# checks its own invariants, as the command's does under the sanitizers.

TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/*/test_*.c tests/*/*/test_*.c)))
helpers_in = $(filter-out tests/$(1)test_%,$(wildcard tests/$(1)*.c))
test_helpers = $(foreach folder,$(sort $(1) $(firstword $(subst /, ,$(1)))/ support/),\
	$(call helpers_in,$(folder)))
CHECKED_INTERNALS := $(BUILD)/libchecked.a
# Folders of scenarios for `collsim test`.
TEST_SCENARIOS := scenarios tests/cases
# What each release left in tests/release/: pins, a script, and a program with that release's header.
RELEASE_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/release/*/program.c))
RELEASE_SUITES := tests/release/run.sh $(wildcard tests/release/*/commands.sh) $(RELEASE_PROGRAMS)

CHECK_CFLAGS = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags check 2>/dev/null))
CHECK_LIBS = $(shell $(PKG_CONFIG) --libs check 2>/dev/null || echo -lcheck)
SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

.PHONY: test test-sanitize test-programs
test:
	@tools/needs.sh --install cc cjson check
	@echo "Building the tests in $(BUILD)/"
	@$(MAKE) $(IN_PARALLEL) -s test-programs
	@COLLSIM=$(BUILD)/collsim tests/run.sh $(CPUS) $(RELEASE_SUITES) $(TEST_PROGRAMS) $(TEST_SCENARIOS)

SIM_MOST_SEEDS ?= 6
test-sanitize:
	@SIM_MOST_SEEDS=$(SIM_MOST_SEEDS) $(MAKE) --no-print-directory test BUILD=$(BUILD)/sanitize \
		CFLAGS='-O1 -g1 -fno-omit-frame-pointer $(SANITIZERS)' CPPFLAGS=-DCOLLSIM_CHECKED \
		CHECKED_INTERNALS=$(BUILD)/sanitize/libinternals.a

test-programs: all $(TEST_PROGRAMS) $(RELEASE_PROGRAMS) $(BUILD)/tests/manual

$(RELEASE_PROGRAMS): $(BUILD)/%: $(BUILD)/obj/%.o $(BUILD)/libcollsim.a
	@mkdir -p $(@D)
	$(LINK) $(LIBS)

$(BUILD)/obj/checked/%.o: src/%.c $(BUILD)/settings
	@mkdir -p $(@D)
	$(COMPILE) -DCOLLSIM_CHECKED

$(BUILD)/libchecked.a: $(call objects,$(LIB_SOURCES:src/sim/%=checked/sim/%))
	$(RM) $@
	$(AR) qcs $@ $^

$(BUILD)/obj/tests/%.o: ALL_CPPFLAGS += -Itests $(CHECK_CFLAGS)

# The command, with an allocator that fails on request. Apple's linker cannot wrap functions.
ifeq ($(findstring darwin,$(MACHINE)),)
test-programs: $(BUILD)/tests/collsim-failing
else
TEST_PROGRAMS := $(filter-out %/test_out_of_memory,$(TEST_PROGRAMS))
endif
$(BUILD)/tests/collsim-failing: $(call objects,$(CLI_SOURCES) tests/allocator/failing.c) $(INTERNALS)
	@mkdir -p $(@D)
	$(LINK) $(foreach name,malloc calloc realloc aligned_alloc strdup free,-Wl,--wrap=$(name)) $(LIBS)

.SECONDEXPANSION:
$(TEST_PROGRAMS): $(BUILD)/tests/%: $(BUILD)/obj/tests/%.o \
		$$(call objects,$$(call test_helpers,$$(dir $$*))) $(CHECKED_INTERNALS)
	@mkdir -p $(@D)
	$(LINK) $(CHECK_LIBS) $(LIBS)
