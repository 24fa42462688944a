# Builds the OpenAPI document and the viewer, and embeds them in the program with the examples.

WEB ?= 1
WEB_SOURCES := $(shell find web \( -name node_modules -o -name dist -o -name schema.d.ts \) \
                       -prune -o -type f -print)
WEB_PACKAGES := web/node_modules/.package-lock.json
VIEWER := $(if $(filter 1,$(WEB)),web/dist/index.html)
NOTICES := web/dist/third-party-notices.txt
OPENAPI := build/openapi.json
ASSETS := $(OPENAPI) $(sort $(wildcard examples/*/pack.json examples/*/pack.yaml))

$(OUT)/write-openapi: $(OUT)/service/openapi/main.o $(OUT)/service.a $(OUT)/api.a $(OUT)/core.a
	$(call say,LD) $(LINK) $^ $(LDLIBS) -o $@

$(OUT)/openapi.json: $(OUT)/write-openapi api/openapi.in.json
	$(call say,GEN) $< <api/openapi.in.json >$@

# The copy keeps its date while its text stays the same, so most edits do not rebuild the viewer.
$(OPENAPI): $(OUT)/openapi.json
	@cmp -s $< $@ || cp $< $@

# Node is looked for only when there is work for it: under `sudo make install` it may be off PATH.
$(WEB_PACKAGES): web/package-lock.json
	@.make/setup web
	cd web && npm ci --no-audit --no-fund

web/dist/index.html: $(WEB_SOURCES) $(OPENAPI) .make/notices $(WEB_PACKAGES)
	@.make/setup web
	cd web && npm run --silent build -- --logLevel warn
	@.make/notices >$(NOTICES)

$(OUT)/assets.list: always
	$(call remember,$(ASSETS) $(VIEWER))

$(OUT)/asset_table.c: .make/embed $(ASSETS) $(VIEWER) $(OUT)/assets.list
	$(call say,EMBED) .make/embed $(ASSETS) $(if $(VIEWER),$$(find web/dist -type f | sort)) >$@

$(OUT)/asset_table.o: $(OUT)/asset_table.c service/assets.h | need-compiler
	$(call say,CC,$<) $(CC) $(LANGUAGE) -c $< -o $@

$(OUT)/assets.a: $(OUT)/asset_table.o
