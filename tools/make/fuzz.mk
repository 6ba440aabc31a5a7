# make fuzz       run each fuzz target for FUZZ_SECONDS, under ASan and UBSan
#                 (Debian: clang libclang-rt-dev)
# make fuzz-NAME  run only tests/fuzz/fuzz_NAME.c
#
# A target is linked with the C files of tests/fuzz/ that are not targets. It starts from
# tests/fuzz/seeds/NAME/ and the folders in FUZZ_SEEDS_NAME, and from what earlier runs learnt in
# build/fuzz/corpus/NAME/. An input that fails is left in build/fuzz/; to see the failure again,
# give its path to build/fuzz/fuzz_NAME.

FUZZ_SECONDS ?= 600
FUZZ_CC ?= clang
FUZZ_BUILD = $(BUILD)/fuzz
FUZZ_NAMES := $(patsubst tests/fuzz/fuzz_%.c,%,$(sort $(wildcard tests/fuzz/fuzz_*.c)))
FUZZ_HELPERS := $(filter-out tests/fuzz/fuzz_%,$(wildcard tests/fuzz/*.c))
FUZZ_SEEDS_scenario := tests/cases

# The solvers' comparisons tell the fuzzer nothing, and tracing them makes a hard solve time out.
$(BUILD)/obj/src/sim/solver/%.o: TUNING += \
	$(if $(findstring -fsanitize=fuzzer,$(CFLAGS)),-fno-sanitize-coverage=trace-cmp)

.PHONY: fuzz $(FUZZ_NAMES:%=fuzz-%)
fuzz: $(FUZZ_NAMES:%=fuzz-%)

$(FUZZ_NAMES:%=fuzz-%): fuzz-%:
	@$(MAKE) $(IN_PARALLEL) -s $(FUZZ_BUILD)/fuzz_$* BUILD=$(FUZZ_BUILD) CC=$(FUZZ_CC) \
		CFLAGS='-O1 -g -fno-omit-frame-pointer $(SANITIZERS) -fsanitize=fuzzer-no-link'
	@mkdir -p $(FUZZ_BUILD)/corpus/$*
	$(FUZZ_BUILD)/fuzz_$* -max_total_time=$(FUZZ_SECONDS) -max_len=4096 -timeout=30 \
		-dict=tests/fuzz/words.dict -artifact_prefix=$(FUZZ_BUILD)/$*- -verbosity=0 \
		-print_funcs=0 -print_final_stats=1 \
		$(FUZZ_BUILD)/corpus/$* $(wildcard tests/fuzz/seeds/$* $(FUZZ_SEEDS_$*))

$(FUZZ_NAMES:%=$(BUILD)/fuzz_%): $(BUILD)/%: $(BUILD)/obj/tests/fuzz/%.o \
		$(call objects,$(FUZZ_HELPERS)) $(INTERNALS)
	$(LINK) -fsanitize=fuzzer $(LIBS)
