# `need-GROUP` installs what a group of tools lacks; rules name it as an order-only prerequisite.

NEEDS := $(addprefix need-,compiler web test format lint bench fuzz targets mono promtool)

.PHONY: $(NEEDS)
$(NEEDS):
	@.make/setup $(@:need-%=%)
