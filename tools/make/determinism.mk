# make test-determinism  require the pinned log of each scene in tests/determinism/ from many builds
#                        (Debian: clang gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user)
# make pin-digests       pin the logs anew, after a change that is meant to alter results

DETERMINISM := $(BUILD)/determinism
# A folder with lib/libcjson.so and include/cjson/ for aarch64. By default Debian's is unpacked.
AARCH64_CJSON ?= $(DETERMINISM)/cjson

# Some ask for inexact arithmetic, to show that the Makefile overrules it. One files wider
# boxes, to show that no result depends on the broad phase.
build_gcc-O0 := CC=gcc CFLAGS=-O0
build_clang-O0 := CC=clang CFLAGS=-O0
build_gcc-O3 := CC=gcc CFLAGS='-O3 -march=native'
build_clang-O3 := CC=clang CFLAGS='-Ofast -march=native -ffp-contract=fast' \
	CPPFLAGS=-DCOLLSIM_BOX_MARGIN=0.4
build_tsan := CC=clang CFLAGS='-O1 -g1 -fsanitize=thread'
build_aarch64 := CC=aarch64-linux-gnu-gcc CFLAGS='-Ofast -march=armv8.3-a' PKG_CONFIG=false \
	CPPFLAGS=-I$(AARCH64_CJSON)/include LDFLAGS=-L$(AARCH64_CJSON)/lib

# BUILD/THREADS/PATH/BROAD-PHASE, the slowest first.
DETERMINISM_RUNS := tsan/2/vector/grid tsan/7/portable/tree \
	aarch64/2/vector/grid gcc-O0/1/vector/auto clang-O0/2/portable/grid clang-O3/1/vector/tree \
	clang-O3/7/portable/grid $(foreach threads,1 2 7,gcc-O3/$(threads)/portable/auto) \
	gcc-O3/1/vector/grid gcc-O3/2/vector/tree gcc-O3/7/vector/grid

.PHONY: test-determinism pin-digests
test-determinism:
	@$(MAKE) $(IN_PARALLEL) -k -s $(addprefix determinism/,$(DETERMINISM_RUNS))

pin-digests: $(BUILD)/collsim
	@tests/determinism/run.sh pin $<

$(DETERMINISM)/%/collsim: FORCE
	@$(MAKE) BUILD=$(@D) DETERMINISM=none $(build_$*) $@

$(DETERMINISM)/aarch64/collsim: $(AARCH64_CJSON)/lib/libcjson.so

$(DETERMINISM)/cjson/lib/libcjson.so:
	@tests/determinism/unpack_cjson.sh $(DETERMINISM)/cjson

.SECONDEXPANSION:
determinism/%: $(DETERMINISM)/$$(firstword $$(subst /, ,$$*))/collsim
	@AARCH64_CJSON=$(AARCH64_CJSON) tests/determinism/run.sh check $< $(subst /, ,$*)
