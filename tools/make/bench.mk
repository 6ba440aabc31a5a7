# make bench        time and audit collsim beside other engines, and compare it with its targets
#                   (Debian: g++ python3 libchipmunk-dev libbox2d-dev libbullet-dev)
#   SCENES="gas2d csv"          scenes of tools/bench/scenes, and csv, listed, threads, startup
#                               or growth
#   ENGINES="collsim chipmunk"  and box2d, bullet or jolt
#   REPEATS=5                   turns for each engine on each scene; at least 3, the default
#   AUDIT=no                    times only
#   FRAMES=20                   cut every scene short, to try the benchmark out
#   COLLSIM_FLAGS=...           more options for each `collsim run`
#   JOLT_PREFIX=folder          where Jolt is, if not in CONDA_PREFIX, /usr/local or /usr
#                               (conda-forge: jolt-physics); without it, Jolt is skipped
# make bench-table  the same for only the targets and the table of docs/performance.md, whose rows
#                   it prints as Markdown
# make bench-piles  judge the two piles from their logged states
#   SCENES=pile2d SEEDS="0 1 2"
# make bench-expect count the instructions of `collsim test` on long lists (Debian: valgrind)
# make bench-steering  time a hero that the library steers in every frame, beside a plain run
# make test-bench   test the benchmark's rules and its drivers

PYTHON ?= python3
CXXFLAGS ?= -O2 -g
ENGINES ?= collsim chipmunk box2d bullet jolt

BENCH := $(BUILD)/bench
BENCH_HARNESS := $(call objects,$(wildcard tools/bench/harness/*.c)) $(INTERNALS)
BENCH_CPPFLAGS = -Itools/bench \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --silence-errors --cflags bullet))
bench_option = $(if $(2),--$(1) $(2))
bench_script = $(PYTHON) -B tools/bench/$(1) --build $(BUILD) --flags='$(COLLSIM_FLAGS)' \
	$(call bench_option,scenes,$(SCENES))

JOLT_PLACES := $(or $(JOLT_PREFIX),$(CONDA_PREFIX) /usr/local /usr)
JOLT_CONFIG := $(abspath $(firstword $(wildcard $(foreach place,$(JOLT_PLACES),\
	$(foreach lib,lib lib64,$(place)/$(lib)/cmake/Jolt/JoltConfig.cmake)))))
JOLT_LIBDIR := $(JOLT_CONFIG:/cmake/Jolt/JoltConfig.cmake=)
# Jolt's headers must see the definitions and instruction sets that its library was built with.
JOLT_FLAGS ?= -DNDEBUG $(patsubst JPH_%,-DJPH_%,$(shell grep INTERFACE_COMPILE_ $(JOLT_CONFIG) | \
	tr '";' '\n\n' | grep -E '^(JPH_[A-Z0-9_=]+|-m[a-z0-9.=]+)$$'))
ABSENT_ENGINES := $(if $(JOLT_CONFIG),,$(filter jolt,$(ENGINES)))
BENCH_ENGINES := $(filter-out $(ABSENT_ENGINES),$(ENGINES))
BENCH_PROGRAMS := $(BUILD)/collsim $(addprefix $(BENCH)/,meter $(BENCH_ENGINES:collsim=logged))
SAY_ABSENT := $(if $(ABSENT_ENGINES),\
	echo "Skipping Jolt: it is not in $(strip $(JOLT_PLACES)). JOLT_PREFIX says where to look.")

.PHONY: bench bench-table bench-piles bench-expect bench-steering test-bench
bench bench-table: $(BENCH_PROGRAMS)
	@$(SAY_ABSENT)
	@$(call bench_script,bench.py) --engines $(BENCH_ENGINES) $(if $(filter %-table,$@),--table) \
		$(call bench_option,repeats,$(REPEATS)) $(call bench_option,audit,$(AUDIT)) \
		$(call bench_option,frames,$(FRAMES))

test-bench: $(BENCH_PROGRAMS)
	@$(SAY_ABSENT)
	ENGINES='$(BENCH_ENGINES)' $(UNIT_TESTS) tests/bench

bench-piles: $(BUILD)/collsim $(BENCH)/logged
	@$(call bench_script,piles.py) $(call bench_option,seeds,$(SEEDS))

bench-expect: $(BUILD)/collsim
	@$(PYTHON) -B tools/bench/expect.py $<

bench-steering: $(BENCH)/steering
	@$<

$(BENCH)/steering: $(BUILD)/obj/tools/bench/steering.o $(BUILD)/libcollsim.a
	@mkdir -p $(@D)
	$(LINK) $(LIBS)

$(BUILD)/obj/tools/bench/%.o: ALL_CPPFLAGS += $(BENCH_CPPFLAGS)

$(BUILD)/obj/tools/bench/%.o: tools/bench/%.cpp
	@mkdir -p $(@D)
	$(CXX) $(ALL_CPPFLAGS) -Wall -Wextra $(CXXFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/obj/tools/bench/engines/jolt.o: $(JOLT_CONFIG)
$(BUILD)/obj/tools/bench/engines/jolt.o: ALL_CPPFLAGS += -std=c++17 $(JOLT_FLAGS) \
	$(addprefix -isystem ,$(filter-out /usr/include,$(dir $(JOLT_LIBDIR))include))

$(BENCH)/meter: $(BUILD)/obj/tools/bench/meter.o
	@mkdir -p $(@D)
	$(LINK)

$(BENCH)/chipmunk: ENGINE_LIBS = -lchipmunk
$(BENCH)/box2d: ENGINE_LIBS = -lbox2d -lstdc++
$(BENCH)/bullet: ENGINE_LIBS = $(shell $(PKG_CONFIG) --libs bullet) -lstdc++
$(BENCH)/jolt: ENGINE_LIBS = -L$(JOLT_LIBDIR) -Wl,-rpath,$(JOLT_LIBDIR) -lJolt -lstdc++

$(addprefix $(BENCH)/,logged chipmunk box2d bullet jolt): $(BENCH)/%: \
		$(BUILD)/obj/tools/bench/engines/%.o $(BENCH_HARNESS)
	@mkdir -p $(@D)
	$(LINK) $(ENGINE_LIBS) $(LIBS)

-include $(wildcard $(BUILD)/obj/tools/bench/*/*.d)
