# Everything that nodal depends on, by its name in Debian 12 and 13 and Raspberry Pi OS.

# Each is pkg-config's name, then the package.
LIBRARIES = libdrm:libdrm-dev libinput:libinput-dev libevdev:libevdev-dev libudev:libudev-dev \
	libsystemd:libsystemd-dev inih:libinih-dev json-c:libjson-c-dev libpng:libpng-dev \
	libmosquitto:libmosquitto-dev
LIBRARY_NAMES = $(foreach pair,$(LIBRARIES),$(firstword $(subst :, ,$(pair))))
LIBRARY_PACKAGES = libc6-dev $(foreach pair,$(LIBRARIES),$(lastword $(subst :, ,$(pair))))

# For nodal-type. Two fonts stand in for Schibsted Grotesk and IBM Plex Mono; the others have Arabic,
# Hebrew, Devanagari and CJK.
TYPE = $(if $(ARCH),,yes)
TYPE_LIBRARY_NAMES = pangocairo
TYPE_PACKAGES = libpango1.0-dev
FONT_PACKAGES = fonts-inter fonts-jetbrains-mono fonts-dejavu-core fonts-lohit-deva \
	fonts-wqy-microhei

# For nodal-decode.
DECODE = $(if $(ARCH),,yes)
DECODE_LIBRARY_NAMES = vips libjpeg
DECODE_PACKAGES = $(if $(DECODE),libvips-dev libjpeg-dev)

# For nodal-preview.so, which `make setup` provides for only on a desktop and for the tests.
DESKTOP = $(DISPLAY)$(WAYLAND_DISPLAY)
PREVIEW_LIBRARY_NAMES = sdl2
PREVIEW_PACKAGES = libsdl2-dev
PREVIEW := $(if $(ARCH),,$(shell pkg-config --exists $(PREVIEW_LIBRARY_NAMES) 2>&- && echo yes))

BUILD_PACKAGES = gcc pkgconf scdoc $(LIBRARY_PACKAGES) $(TYPE_PACKAGES) $(FONT_PACKAGES) \
	$(DECODE_PACKAGES)
SYSROOT_PACKAGES = $(LIBRARY_PACKAGES) libcmocka-dev $(if $(TYPE),$(TYPE_PACKAGES)) $(DECODE_PACKAGES) \
	$(if $(PREVIEW),$(PREVIEW_PACKAGES))
TEST_PACKAGES = libcmocka-dev tzdata python3 python3-pil python3-jinja2 python3-paho-mqtt mosquitto openssl \
	libvips-tools $(PREVIEW_PACKAGES) xvfb xdotool
FUZZ_PACKAGES = clang libclang-rt-dev
LINT_PACKAGES = clang-format clang-tidy libclang-rt-dev shellcheck flake8 mypy python3-typeshed

# What `make bench` races nodal against, by pkg-config's names and as packages. nodal links neither.
PEER_LIBRARY_NAMES = cairo pixman-1
PEER_PACKAGES = libcairo2-dev libpixman-1-dev
BENCH_PACKAGES = llvm valgrind strace time

# Not every architecture has these. The tests that need them say so and are skipped.
ARM_PACKAGES = gcc-aarch64-linux-gnu libc6-dev-arm64-cross gcc-arm-linux-gnueabihf \
	libc6-dev-armhf-cross qemu-user
VM_PACKAGES = qemu-system-x86 mmdebstrap e2fsprogs

DEB_PACKAGES = debhelper lintian $(PREVIEW_PACKAGES)
FAT_PACKAGES = mtools dosfstools
IMAGE_PACKAGES = mmdebstrap debian-archive-keyring arch-test qemu-user-static genimage \
	squashfs-tools e2fsprogs device-tree-compiler kmod cpio xz-utils $(FAT_PACKAGES)
RUN_VM_PACKAGES = qemu-system-arm qemu-system-gui
IMAGE_TEST_PACKAGES = qemu-system-arm python3-pil openssh-client exfatprogs ntfs-3g
