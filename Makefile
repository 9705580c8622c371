# make                       builds build/nodal and the manuals
# make run [SCENE=sand]      shows it on the screen or in a window, or else renders a preview
# make install, uninstall    honour PREFIX and DESTDIR
# make ARCH=arm64|armhf      cross-builds build/ARCH/nodal
# make deb                   builds Debian packages in build/deb; deb-arm64 and so on build one set
# make image                 builds the card image for a Raspberry Pi, in build/image
# make run-vm [CARD=FOLDER]  boots it in QEMU, with the folder's files on the card
# make test [ONLY='WORD...'] runs the tests, or those with a WORD in their name: unit, arm64, vm, sand
# make test-slow [ONLY=...]  runs the test_slow_* files, which `make test` leaves out
# make test-deb, test-image  install the packages, and boot the image, under emulation; slow
# make test-pictures PICTURES=FOLDER  holds slides to a set of sample files (see docs/slides.md)
# make fuzz [ONLY=...]       runs each fuzzer of tests/fuzz for FUZZ_SECONDS (60)
# make bench [ROW=NAME]      prints the budget table, or one row with its cost by function
# make gallery               renders the pictures in docs/gallery
# make lint, format, clean
#
# `make setup GOAL...` first installs the Debian packages that those goals need; alone, all that
# building and testing need. V=1 prints each command.

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
ifndef V
.SILENT:
endif

# Taken from the command line only: shells export ARCH for other reasons.
ARCH =

include .make/packages.mk

ifneq ($(filter setup,$(MAKECMDGOALS)),)
include .make/setup.mk
else
.PHONY: all help run clean
all:

include .make/build.mk .make/manuals.mk .make/install.mk .make/test.mk .make/companions.mk \
	.make/gallery.mk .make/preview.mk .make/fuzz.mk .make/rig.mk .make/lint.mk
include .make/deb.mk .make/image.mk

all: $(BUILD)/nodal $(MANUALS)

help:
	sed -n '/^$$/q; s/^# \?//p' Makefile

RENDER = $(BUILD)/nodal render $(or $(SCENE),atlas)
IN_WINDOW = --set display.output=window

run: $(BUILD)/nodal
	$(if $(DESKTOP),$< displays $(IN_WINDOW) && exec $< run $(SCENE) $(IN_WINDOW);) \
	$< displays >/dev/null; case $$? in \
	0) exec $< run $(SCENE) ;; \
	1) echo "There is no screen to use ('$< displays' says why), so here is a preview." && \
	   $(RENDER) --at 8 -o $(BUILD)/preview.png && \
	   $(RENDER) --size 640x360 --rate 30 --frames 180 -o $(BUILD)/preview.y4m && \
	   echo "A picture: $(abspath $(BUILD))/preview.png" && \
	   echo "Six seconds, for mpv or VLC: $(abspath $(BUILD))/preview.y4m" ;; \
	*) exit 1 ;; \
	esac

clean:
	rm -rf $(BUILD)
endif
