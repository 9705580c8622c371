/*
 * Preloaded into the daemon, it has the machine report what the guest never does. Each fault lasts
 * while a file of its name is in /run/faults.
 */
#include <dlfcn.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>
#include <xf86drm.h>
#include <xf86drmMode.h>

#define FAULT(name) (access("/run/faults/" name, F_OK) == 0)
#define REAL(function) ((typeof(&(function)))dlsym(RTLD_NEXT, #function))

long sysconf(int name)
{
	return name == _SC_PHYS_PAGES && FAULT("gigabyte") ? (1 << 30) / getpagesize()
							   : REAL(sysconf)(name);
}

drmModeConnector *drmModeGetConnector(int fd, uint32_t connectorId)
{
	drmModeConnector *connector = REAL(drmModeGetConnector)(fd, connectorId);
	if (connector && FAULT("no-modes"))
		connector->count_modes = 0;
	if (connector && FAULT("unplugged"))
		connector->connection = DRM_MODE_DISCONNECTED;
	return connector;
}

drmModeObjectProperties *drmModeObjectGetProperties(int fd, uint32_t object_id,
						    uint32_t object_type)
{
	drmModeObjectProperties *all = REAL(drmModeObjectGetProperties)(fd, object_id, object_type);
	for (uint32_t i = 0; all && FAULT("bad-link") && i < all->count_props; i++) {
		drmModePropertyRes *property = drmModeGetProperty(fd, all->props[i]);
		if (strcmp(property->name, "link-status") == 0)
			all->prop_values[i] = DRM_MODE_LINK_STATUS_BAD;
		drmModeFreeProperty(property);
	}
	return all;
}

int drmSetClientCap(int fd, uint64_t capability, uint64_t value)
{
	return FAULT("no-atomic") ? -EINVAL : REAL(drmSetClientCap)(fd, capability, value);
}

int drmModePageFlip(int fd, uint32_t crtc_id, uint32_t fb_id, uint32_t flags, void *user_data)
{
	if (FAULT("no-flips"))
		return -(errno = EINVAL);
	return REAL(drmModePageFlip)(fd, crtc_id, fb_id, FAULT("lost-flips") ? 0 : flags,
				     user_data);
}

int drmModeCreateDumbBuffer(int fd, uint32_t width, uint32_t height, uint32_t bpp, uint32_t flags,
			    uint32_t *handle, uint32_t *pitch, uint64_t *size)
{
	if (FAULT("little-memory") && width > 640)
		return -(errno = ENOMEM);
	return REAL(drmModeCreateDumbBuffer)(fd, width, height, bpp, flags, handle, pitch, size);
}
