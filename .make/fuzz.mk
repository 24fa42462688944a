# libFuzzer on each tests/fuzz/NAME.c, starting from the files in tests/fuzz/seeds/NAME, and with
# the words of NAME.dict beside that folder.

SECONDS ?= 600
FUZZERS := $(patsubst %.c,build/fuzz/%,$(call picked,$(filter tests/fuzz/%.c,$(SOURCES))))

.PHONY: fuzz

$(patsubst %.c,$(OUT)/%,$(filter tests/fuzz/%.c,$(SOURCES))): %: %.o $(LAYERS)
	$(call say,LD) $(LINK) -fsanitize=fuzzer $^ $(LDLIBS) -o $@

fuzz: | need-fuzz
	@$(MAKE) --no-print-directory VARIANT=fuzz CC=clang $(FUZZERS)
	@for fuzzer in $(FUZZERS); do \
	    name=$${fuzzer##*/}; mkdir -p $$fuzzer.corpus; \
	    $$fuzzer -max_total_time=$(SECONDS) -timeout=25 -artifact_prefix=$$fuzzer. $(ARGS) \
	        $$(ls tests/fuzz/seeds/$$name.dict 2>/dev/null | sed s/^/-dict=/) \
	        $$fuzzer.corpus $$(ls -d tests/fuzz/seeds/$$name 2>/dev/null) 2>$$fuzzer.log \
	        || { grep -v '^#[0-9]' $$fuzzer.log | tail -n 60; exit 1; }; \
	    echo "$$name: $$(tail -n 1 $$fuzzer.log)"; \
	done
