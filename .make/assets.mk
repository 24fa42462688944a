# Builds the viewer, and embeds it in the program with the OpenAPI document and the examples.

WEB ?= 1
WEB_SOURCES := $(shell find web \( -name node_modules -o -name dist -o -name schema.d.ts \) \
                       -prune -o -type f -print)
WEB_PACKAGES := web/node_modules/.package-lock.json
VIEWER := $(if $(filter 1,$(WEB)),web/dist/index.html)
NOTICES := web/dist/third-party-notices.txt
ASSETS := $(sort $(wildcard api/openapi.json examples/*/pack.json examples/*/pack.yaml))

# Node is looked for only when there is work for it: under `sudo make install` it may be off PATH.
$(WEB_PACKAGES): web/package-lock.json
	@.make/setup web
	cd web && npm ci --no-audit --no-fund

web/dist/index.html: $(WEB_SOURCES) api/openapi.json .make/notices $(WEB_PACKAGES)
	@.make/setup web
	cd web && npm run --silent build -- --logLevel warn
	@.make/notices >$(NOTICES)

$(OUT)/assets.list: always
	$(call remember,$(ASSETS) $(VIEWER))

$(OUT)/asset_table.c: .make/embed $(ASSETS) $(VIEWER) $(OUT)/assets.list
	$(call say,EMBED) .make/embed $(ASSETS) $(if $(VIEWER),$$(find web/dist -type f | sort)) >$@

$(OUT)/asset_table.o: $(OUT)/asset_table.c service/assets.h | need-compiler
	$(call say,CC,$<) $(CC) $(LANGUAGE) -c $< -o $@
