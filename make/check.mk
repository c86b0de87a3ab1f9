# Tests, linters, benchmarks and fuzzers.

# Debian's python3-* packages belong to the system's interpreter, which PATH may not name first.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c))
BENCHMARKS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/bench/bench_*.c))
TEST_SOURCES := $(sort $(shell find tests -name '*.c'))
UNIT_SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
SANITIZE := -O1 -g1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

.PHONY: test test-programs test-sanitized golden bench fuzz fuzzers test-cluster docs lint tidy format

$(UNIT_TESTS) $(BENCHMARKS): %: %.o $(UNIT_SUPPORT) $(LIBRARY_OBJECTS)
	@echo "link $@"
	@$(LINK) -o $@ $^ $(LIBS) -lcmocka
$(BUILD)/tests/bench/bench_frames: LIBS += -limagequant
$(BUILD)/tests/bench/bench_shell: LIBS += -lcubature
$(BUILD)/tests/%.o: LANGUAGE += -Itests

test-programs: $(PROGRAM) $(UNIT_TESTS)

test: test-programs ## run every test; PYTEST_FLAGS='-k boat' picks some
	GEDANKEN_BUILD=$(abspath $(BUILD)) $(PYTHON) -m pytest -q -n $(JOBS) $(PYTEST_FLAGS)

test-sanitized: ## the same under AddressSanitizer and UndefinedBehaviorSanitizer
	@GEDANKEN_SANITIZED=1 $(MAKE) test BUILD=$(BUILD)/sanitized CFLAGS='$(SANITIZE)'

golden: $(PROGRAM) ## renew the golden files that are missing or fail
	tests/golden/renew.sh $(PROGRAM) $(ONLY)

# The last release, built from git's history, is a baseline for the benchmarks.
RELEASED_COMMIT := 6be019e
$(BUILD)/released/build/gedanken:
	mkdir -p $(BUILD)/released
	git archive $(RELEASED_COMMIT) | tar -x -C $(BUILD)/released
	$(MAKE) -C $(BUILD)/released BUILD=build

bench: $(PROGRAM) $(BENCHMARKS) $(BUILD)/released/build/gedanken ## measure speed against peers and baselines; ONLY=boat picks some
	@tests/bench/run.sh $(BUILD) $(ONLY)

FUZZERS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/fuzz/fuzz_*$(ONLY)*.c))
SECONDS ?= 120

$(FUZZERS): %: %.o $(LIBRARY_OBJECTS)
	@echo "link $@"
	@$(LINK) -fsanitize=fuzzer -o $@ $^ $(LIBS)

fuzzers: $(FUZZERS)

fuzz: ## fuzz each file reader for SECONDS [120]; ONLY=csv picks one
	@$(MAKE) fuzzers BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link'
	@tests/fuzz/run.sh $(BUILD)/fuzz $(SECONDS) $(ONLY)

test-cluster: $(PROGRAM) ## run a sweep on a private one-node Slurm; needs root and `make setup-dev`
	tests/cluster/run.sh $(PROGRAM)

docs: $(PROGRAM) ## refresh docs/reference/, and the tutorial's outputs and pictures
	scripts/update_docs.sh $(PROGRAM) docs/reference/*.md
	GEDANKEN_RENEW_TUTORIAL=1 GEDANKEN_BUILD=$(abspath $(BUILD)) $(PYTHON) -m pytest -q tests/cli/test_tutorial.py

C_FILES := $(sort $(shell find src tests -name '*.[ch]'))
TIDY_STAMPS := $(patsubst %,$(BUILD)/tidy/%.ok,$(filter $(ONLY)%,$(SOURCES) $(TEST_SOURCES)))

# The states that the analyzer may visit in one function. Its own default of 225000 takes five times
# as long, and reaches under 1% more of the code's blocks.
ANALYZER_NODES ?= 25000
ANALYZER := -Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_NODES)

$(BUILD)/tidy/%.c.ok: %.c $(BUILD)/%.o .clang-tidy
	@mkdir -p $(@D)
	@echo "clang-tidy $<"
	@clang-tidy --quiet $< -- $(LANGUAGE) -Itests $(VERSION_FLAGS) $(ANALYZER) 2>$@.log || \
	    { cat $@.log; exit 1; }
	@touch $@

tidy: $(TIDY_STAMPS) ## clang-tidy alone; ONLY=src/run picks a folder

lint: tidy ## clang-format, clang-tidy, shellcheck and flake8
	@clang-format --dry-run --Werror $(C_FILES)
	shellcheck .ci/run $(shell find scripts tests -name '*.sh')
	$(PYTHON) -m flake8 tests

format: ## apply clang-format
	@clang-format -i $(C_FILES)

-include $(TEST_SOURCES:%.c=$(BUILD)/%.d)
