# The man pages. nodal.conf(5) ends with a list that a small program prints from the tables.

MANUALS = $(BUILD)/nodal.1 $(BUILD)/nodal.conf.5 $(BUILD)/nodal-report.1 \
	$(BUILD)/nodal-silent-boot.8
CC_FOR_BUILD ?= $(if $(ARCH),cc,$(CC))

define typeset
echo "  MAN   $@"
mkdir -p $(@D)
cat $^ | scdoc >$@
endef

$(filter-out %.5,$(MANUALS)): $(BUILD)/%: docs/%.scd
	$(typeset)

$(BUILD)/nodal.conf.5: docs/nodal.conf.5.scd $(BUILD)/docs/settings.scd
	$(typeset)

ifeq ($(CC_FOR_BUILD),$(CC))
$(BUILD)/docs/settings.scd: $(BUILD)/docs/list_settings
	$< >$@

# The tables lead to no library, so a machine that only cross-builds needs none of its own.
TABLE_SOURCES = docs/list_settings.c src/daemon/all_settings.c src/daemon/governor.c \
	src/daemon/power/power_settings.c src/input/input_settings.c src/input/keys.c \
	src/daemon/card_settings.c src/daemon/fleet/mqtt_settings.c src/output/display_settings.c \
	$(filter src/base/% src/draw/% src/scenes/% src/show/%,$(SOURCES))
$(BUILD)/docs/list_settings: $(call objects_of,$(TABLE_SOURCES))
	$(call link)

-include $(BUILD)/docs/list_settings.d
else
# That program has to run here, so a cross build makes it with this machine's compiler.
$(BUILD)/docs/settings.scd: $(BUILD)/nodal docs/list_settings.c
	$(MAKE) ARCH= BUILD=$(BUILD)/host CC='$(CC_FOR_BUILD)' CFLAGS= CPPFLAGS= LDFLAGS= LDLIBS= \
		LIBRARY_CFLAGS= LIBRARY_LIBS= $(BUILD)/host/docs/settings.scd
	install -D -m 644 $(BUILD)/host/docs/settings.scd $@
endif
