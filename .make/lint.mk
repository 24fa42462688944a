# clang-format, clang-tidy and the checks of folders and type names for C, and the viewer's own
# scripts for the rest.

# The folders of core, from the lowest up. Each may use only those before it.
CORE_ORDER := include/spar base net geometry path expr pack state scope trigger attribute status motion \
              skill input bot combat snapshot tick world analysis learn

C_FILES := $(call files,core api service tests examples,*.[ch])
# F narrows `tidy` and `format` to some C files.
CHOSEN := $(if $(F),$(wildcard $(F)),$(C_FILES))

.PHONY: lint lint-format lint-folders lint-types lint-web tidy format

# The viewer's lint is one long job, so it starts first.
lint: $(if $(VIEWER),lint-web) lint-format lint-folders lint-types tidy

lint-folders: $(call objects,$(filter-out tests/%,$(SOURCES)))
	@.make/check-folders '$(CORE_ORDER)' $^

lint-types:
	@.make/check-types $(C_FILES)

lint-format: | need-format
	@clang-format --dry-run --Werror $(CHOSEN)

lint-web: $(WEB_PACKAGES) $(OPENAPI) | need-web
	cd web && npm run --silent lint

tidy: $(patsubst %.c,build/lint/%.ok,$(filter %.c,$(CHOSEN)))

# Huge pages make the analyser quicker.
build/lint/%.ok: %.c .clang-tidy | need-compiler need-test need-lint
	$(call say,TIDY,$<) $(CC) $(LANGUAGE) $(call flags_of,$<) -MM -MP -MT $@ -MF $(@:.ok=.d) $<
	@GLIBC_TUNABLES=glibc.malloc.hugetlb=1 \
	    clang-tidy --quiet $< -- $(LANGUAGE) $(call flags_of,$<) -Wall -Wextra -fno-caret-diagnostics
	@touch $@

format: $(if $(F),,$(if $(VIEWER),$(WEB_PACKAGES))) | need-format
	@clang-format -i $(or $(CHOSEN),$(error No file matches $(F)))
	$(if $(F),,$(if $(VIEWER),cd web && npm run --silent --if-present format))

# Other goals skip these files, because a second make may be writing them, as in .ci/run.
ifneq ($(filter lint tidy,$(MAKECMDGOALS)),)
-include $(patsubst %.c,build/lint/%.d,$(filter %.c,$(C_FILES)))
endif
