# make          build/collsim and build/libcollsim.a
# make demo     run an example
# make test     run the tests
# The other targets are in tools/make/, one file to a subject.

BUILD ?= build
CFLAGS ?= -O2 -g

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
# These come after the user's CFLAGS: a fused or reordered operation would change the log.
EXACT_MATH := -fno-fast-math -ffp-contract=off -fno-math-errno
ALL_CPPFLAGS = -Iinclude -Isrc -I$(BUILD)/generated -D_XOPEN_SOURCE=700 $(CPPFLAGS)
ALL_CFLAGS = -std=c11 -pthread $(WARNINGS) $(CFLAGS) $(EXACT_MATH)
LIBS = -lcjson -lm -pthread

CLI_SOURCES := $(sort $(wildcard src/cli/*.c))
LIB_SOURCES := $(filter-out $(CLI_SOURCES),$(sort $(wildcard src/*/*.c)))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

.PHONY: all clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/collsim $(BUILD)/libcollsim.a

$(BUILD)/collsim: $(call objects,$(CLI_SOURCES)) $(BUILD)/libcollsim.a
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

$(BUILD)/libcollsim.a: $(call objects,$(LIB_SOURCES))
	$(RM) $@
	$(AR) qcs $@ $^

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

clean:
	$(RM) -r $(BUILD)

include $(sort $(wildcard tools/make/*.mk))
-include $(wildcard $(BUILD)/obj/*/*/*.d)
