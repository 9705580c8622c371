#include "output/route.h"

#include <xf86drm.h>

#include "output/property.h"

_Static_assert(sizeof(struct rect) == sizeof(struct drm_mode_rect), "clips are passed as they are");

struct commit {
	const struct route *route;
	drmModeAtomicReq *request;
	/* The kernel would fill the gap from the console's state, and might show that instead. */
	bool has_gap;
};

/* A plane may suit several CRTCs, but no commit can move it straight from one to another. */
static uint32_t find_primary_plane(int card_fd, uint32_t crtc, int crtc_index)
{
	uint32_t found = 0;
	drmModePlaneRes *planes = drmModeGetPlaneResources(card_fd);
	for (uint32_t i = 0; planes && i < planes->count_planes; i++) {
		drmModePlane *plane = drmModeGetPlane(card_fd, planes->planes[i]);
		if (plane && (plane->possible_crtcs & 1U << crtc_index) &&
		    (plane->crtc_id == crtc || (!plane->crtc_id && !found)) &&
		    property_find(card_fd, plane->plane_id, "type").value == DRM_PLANE_TYPE_PRIMARY)
			found = plane->plane_id;
		drmModeFreePlane(plane);
	}
	drmModeFreePlaneResources(planes);
	return found;
}

/* Keeping the console's CRTC spares the monitor a resync when the mode is the same. */
static int find_crtc_index(int card_fd, const drmModeRes *resources,
			   const drmModeConnector *connector)
{
	uint64_t current = property_find(card_fd, connector->connector_id, "CRTC_ID").value;
	uint32_t possible = drmModeConnectorGetPossibleCrtcs(card_fd, connector);
	int found = -1;
	for (int i = 0; i < resources->count_crtcs; i++)
		if ((possible & 1U << i) && (found < 0 || resources->crtcs[i] == current))
			found = i;
	return found;
}

bool route_find(struct route *route, const drmModeConnector *connector)
{
	drmModeRes *resources = drmModeGetResources(route->card_fd);
	int crtc_index = resources ? find_crtc_index(route->card_fd, resources, connector) : -1;
	if (crtc_index >= 0) {
		route->crtc = resources->crtcs[crtc_index];
		route->plane = find_primary_plane(route->card_fd, route->crtc, crtc_index);
	}
	drmModeFreeResources(resources);
	if (route->atomic) {
		route->framebuffer_property =
			property_find(route->card_fd, route->plane, "FB_ID").id;
		route->damage_property =
			property_find(route->card_fd, route->plane, "FB_DAMAGE_CLIPS").id;
	}
	return crtc_index >= 0 && (route->plane || !route->atomic);
}

/* For a property that not every driver has. */
static bool try_to_set(struct commit *commit, uint32_t object, const char *name, uint64_t value)
{
	uint32_t id = property_find(commit->route->card_fd, object, name).id;
	return id && drmModeAtomicAddProperty(commit->request, object, id, value) >= 0;
}

static void set(struct commit *commit, uint32_t object, const char *name, uint64_t value)
{
	commit->has_gap |= !try_to_set(commit, object, name, value);
}

static void set_connectors(struct commit *commit, const drmModeRes *resources)
{
	const struct route *route = commit->route;
	for (int i = 0; i < resources->count_connectors; i++) {
		uint32_t connector = resources->connectors[i];
		set(commit, connector, "CRTC_ID", connector == route->connector ? route->crtc : 0);
	}
	try_to_set(commit, route->connector, "link-status", DRM_MODE_LINK_STATUS_GOOD);
}

static void set_crtcs(struct commit *commit, const drmModeRes *resources, uint32_t mode_blob)
{
	for (int i = 0; i < resources->count_crtcs; i++) {
		uint32_t crtc = resources->crtcs[i];
		bool ours = crtc == commit->route->crtc;
		set(commit, crtc, "ACTIVE", ours);
		set(commit, crtc, "MODE_ID", ours ? mode_blob : 0);
	}
	/* A desktop's night light outlasts the desktop. */
	try_to_set(commit, commit->route->crtc, "DEGAMMA_LUT", 0);
	try_to_set(commit, commit->route->crtc, "CTM", 0);
	try_to_set(commit, commit->route->crtc, "GAMMA_LUT", 0);
}

static void set_planes(struct commit *commit, const drmModePlaneRes *planes, uint32_t framebuffer)
{
	const struct route *route = commit->route;
	for (uint32_t i = 0; i < planes->count_planes; i++) {
		uint32_t plane = planes->planes[i];
		set(commit, plane, "CRTC_ID", plane == route->plane ? route->crtc : 0);
		set(commit, plane, "FB_ID", plane == route->plane ? framebuffer : 0);
	}
}

static void fill_screen_with_plane(struct commit *commit)
{
	const drmModeModeInfo *mode = &commit->route->mode;
	uint32_t plane = commit->route->plane;
	set(commit, plane, "SRC_X", 0);
	set(commit, plane, "SRC_Y", 0);
	set(commit, plane, "SRC_W", (uint64_t)mode->hdisplay << 16);
	set(commit, plane, "SRC_H", (uint64_t)mode->vdisplay << 16);
	set(commit, plane, "CRTC_X", 0);
	set(commit, plane, "CRTC_Y", 0);
	set(commit, plane, "CRTC_W", mode->hdisplay);
	set(commit, plane, "CRTC_H", mode->vdisplay);
	/* The console may have left it upside down. */
	try_to_set(commit, plane, "rotation", DRM_MODE_ROTATE_0);
}

static bool commit_route(const struct route *route, uint32_t framebuffer, uint32_t flags)
{
	int fd = route->card_fd;
	struct commit commit = { route, .request = drmModeAtomicAlloc() };
	drmModeRes *resources = drmModeGetResources(fd);
	drmModePlaneRes *planes = drmModeGetPlaneResources(fd);
	uint32_t mode_blob;
	bool lit = false;
	if (commit.request && resources && planes &&
	    drmModeCreatePropertyBlob(fd, &route->mode, sizeof(route->mode), &mode_blob) == 0) {
		set_connectors(&commit, resources);
		set_crtcs(&commit, resources, mode_blob);
		set_planes(&commit, planes, framebuffer);
		fill_screen_with_plane(&commit);
		lit = !commit.has_gap &&
		      !drmModeAtomicCommit(fd, commit.request,
					   DRM_MODE_ATOMIC_ALLOW_MODESET | flags, NULL);
		drmModeDestroyPropertyBlob(fd, mode_blob);
	}
	drmModeFreePlaneResources(planes);
	drmModeFreeResources(resources);
	drmModeAtomicFree(commit.request);
	return lit;
}

/* On an atomic driver the kernel turns this into the CRTC's ACTIVE. */
static bool set_dpms(const struct route *route, uint64_t state)
{
	uint32_t property = property_find(route->card_fd, route->connector, "DPMS").id;
	return !drmModeConnectorSetProperty(route->card_fd, route->connector, property, state);
}

static bool light_by_legacy_calls(const struct route *route, uint32_t framebuffer)
{
	int fd = route->card_fd;
	drmModeRes *resources = drmModeGetResources(fd);
	for (int i = 0; resources && i < resources->count_crtcs; i++)
		if (resources->crtcs[i] != route->crtc)
			drmModeSetCrtc(fd, resources->crtcs[i], 0, 0, 0, NULL, 0, NULL);
	drmModeFreeResources(resources);
	drmModeSetCursor(fd, route->crtc, 0, 0, 0);
	struct route copy = *route;
	if (drmModeSetCrtc(fd, route->crtc, framebuffer, 0, 0, &copy.connector, 1, &copy.mode))
		return false;
	set_dpms(route, DRM_MODE_DPMS_ON);
	return true;
}

bool route_light(const struct route *route, uint32_t framebuffer)
{
	return route->atomic ? commit_route(route, framebuffer, 0)
			     : light_by_legacy_calls(route, framebuffer);
}

bool route_would_light(const struct route *route, uint32_t framebuffer)
{
	return !route->atomic || commit_route(route, framebuffer, DRM_MODE_ATOMIC_TEST_ONLY);
}

bool route_darken(const struct route *route)
{
	return set_dpms(route, DRM_MODE_DPMS_OFF);
}

/* libdrm's own requests would allocate in every frame, so this is the bare ioctl. */
bool route_flip(const struct route *route, uint32_t framebuffer, const struct rect *clips,
		int clip_count, void *data)
{
	int fd = route->card_fd;
	uint32_t blob;
	if (!clip_count || drmModeCreatePropertyBlob(fd, clips, clip_count * sizeof *clips, &blob))
		return !drmModePageFlip(fd, route->crtc, framebuffer, DRM_MODE_PAGE_FLIP_EVENT,
					data);
	const uint32_t properties[] = { route->framebuffer_property, route->damage_property };
	const uint64_t values[] = { framebuffer, blob };
	const uint32_t count = 2;
	struct drm_mode_atomic request = {
		.flags = DRM_MODE_PAGE_FLIP_EVENT | DRM_MODE_ATOMIC_NONBLOCK,
		.count_objs = 1,
		.objs_ptr = (uintptr_t)&route->plane,
		.count_props_ptr = (uintptr_t)&count,
		.props_ptr = (uintptr_t)properties,
		.prop_values_ptr = (uintptr_t)values,
		.user_data = (uintptr_t)data,
	};
	bool flipped = drmIoctl(fd, DRM_IOCTL_MODE_ATOMIC, &request) == 0;
	drmModeDestroyPropertyBlob(fd, blob);
	return flipped;
}
