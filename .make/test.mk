# Test programs and benchmarks. Any other C file under tests/ is a helper that they all may use.

TEST_SOURCES := $(filter tests/%_test.c,$(SOURCES))
BENCHMARKS := $(patsubst %.c,$(OPTIMISED)/%,$(filter tests/bench/%.c,$(SOURCES)))
HELPER_SOURCES := $(filter-out %_test.c tests/bench/% tests/fuzz/% tests/determinism/%, \
                               $(filter tests/%,$(SOURCES)))

# T picks the test files whose path contains it.
picked = $(foreach file,$1,$(if $(T),$(if $(findstring $(T),$(file)),$(file)),$(file)))
# Sanitizers would add nothing to these. The embed tests run what `make library` and `make dist`
# give, the test of intervals repeats thousands of times what other tests of studies do once, the
# laws' coverage only counts what their other tests play, and the test of paths is mostly one body's walk.
# What bots learn takes millions of decisions, and a unit test trains them briefly under sanitizers.
PLAIN_ONLY := tests/embed/examples_test.c tests/embed/archive.test.mjs tests/unit/intervals_test.c \
              tests/laws/coverage_test.c tests/laws/paths_test.c tests/learning/learn_test.c \
              tests/service/training_test.c
suited = $(call picked,$(if $(filter release,$1),$2,$(filter-out $(PLAIN_ONLY),$2)))
programs = $(patsubst %.c,build/$1/%,$(call suited,$1,$(TEST_SOURCES)))
BROWSER_TESTS := $(strip $(if $(VIEWER),$(call picked,$(wildcard tests/browser/*.test.*js))))
WEB_TESTS := $(strip $(if $(VIEWER),$(call picked,$(wildcard tests/web/*.test.mjs))))
ARCHIVE_TEST := $(strip $(if $(VIEWER),$(call suited,$(VARIANT),tests/embed/archive.test.mjs)))
TEST_VARIANTS := $(if $(T)$(filter command,$(origin VARIANT)),$(VARIANT),release asan)

.PHONY: reference pins test test-programs bench

$(call objects,$(filter tests/%,$(SOURCES))): | need-test
$(OUT)/helpers.a: $(call objects,$(HELPER_SOURCES))

$(patsubst %.c,$(OUT)/%,$(TEST_SOURCES)): %: %.o $(OUT)/helpers.a $(LAYERS)
	$(call say,LD) $(LINK) $^ $(LDLIBS) -lcmocka -lcurl -o $@

$(BENCHMARKS): $(OPTIMISED)/%: $(OUT)/%.o $(OUT)/helpers.a $(OPTIMISED_LAYERS)
	$(call say,LD) $(LINK) $(LTO_LINK) $^ $(LDLIBS) -lcmocka -lcurl -o $@

$(OUT)/tests/embed/examples_test: | library need-mono
$(OUT)/tests/service/access_test: | need-promtool

# Unit tests call the code; all others may run the program.
test-programs: $(call programs,$(VARIANT)) \
               $(if $(filter-out $(OUT)/tests/unit/%,$(call programs,$(VARIANT))),$(OUT)/spar)
	@:

# The browser is looked for last, so that the build's output does not bury the advice on Ubuntu.
# Its tests take the longest, so they start first.
test: $(if $(BROWSER_TESTS)$(WEB_TESTS)$(ARCHIVE_TEST),build/spar) $(if $(ARCHIVE_TEST),dist need-test)
	@$(if $(BROWSER_TESTS),.make/setup browser)
	@for variant in $(TEST_VARIANTS); do \
	    $(MAKE) --no-print-directory VARIANT=$$variant test-programs || exit; \
	done
	@tests/run $(BROWSER_TESTS) $(ARCHIVE_TEST) $(WEB_TESTS) \
	    $(foreach variant,$(TEST_VARIANTS),$(call programs,$(variant)))

bench: optimised $(BENCHMARKS) | need-bench need-test
	tests/bench/run $(ARGS)

reference: $(OUT)/tests/unit/reference_test
	$< --write

pins: $(OUT)/tests/service/rules_version_test
	$< --write
