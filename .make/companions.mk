# nodal-type and nodal-decode, the only programs that link Pango and libvips. Those make a sysroot
# many times larger, so a cross build leaves each out unless given TYPE=yes or DECODE=yes. TYPE= or
# DECODE= leaves it out of any build.
#
# Neither is sanitized: the sanitizers take fontconfig's caches for leaks, and their own memory is
# far past the decoder's limit.

# Takes the program's name, and the prefix of its variables.
define companion
$(2)_PROGRAM = $(if $($(2)),$(BUILD)/$(1))

$(BUILD)/$(1) $(addprefix tidy/,$($(2)_SOURCES)): LIBRARY_NAMES = $($(2)_LIBRARY_NAMES)
$(BUILD)/$(1): SANITIZERS =

$(BUILD)/$(1): $(call objects_of,$($(2)_SOURCES))
	$$(call link)

$(BUILD)/nodal $(UNIT_PROGRAMS): | $$($(2)_PROGRAM)

-include $($(2)_SOURCES:%.c=$(BUILD)/%.d)
endef

$(eval $(call companion,nodal-type,TYPE))
$(eval $(call companion,nodal-decode,DECODE))
