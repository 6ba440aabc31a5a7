# Each tests/FOLDER/test_NAME.c is a Check program of its own, built as build/tests/FOLDER/test_NAME
# with tests/support/ and the other C files of its folder.

TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/*/test_*.c)))
test_helpers = $(filter-out tests/$(1)test_%,$(wildcard tests/$(1)*.c)) $(wildcard tests/support/*.c)

.PHONY: test
test: all $(TEST_PROGRAMS)
	@for program in $(TEST_PROGRAMS); do COLLSIM=$(BUILD)/collsim $$program || exit; done

$(BUILD)/obj/tests/%.o: ALL_CPPFLAGS += -Itests

.SECONDEXPANSION:
$(TEST_PROGRAMS): $(BUILD)/tests/%: $(BUILD)/obj/tests/%.o \
		$$(call objects,$$(call test_helpers,$$(dir $$*))) $(BUILD)/libcollsim.a
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(shell pkg-config --libs check) $(LIBS)
