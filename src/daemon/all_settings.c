#include "daemon/all_settings.h"

#include "base/theme_settings.h"
#include "daemon/card_settings.h"
#include "daemon/fleet/mqtt_settings.h"
#include "daemon/governor.h"
#include "daemon/power/power_settings.h"
#include "input/input_settings.h"
#include "input/keys.h"
#include "output/display_settings.h"
#include "show/overlay_settings.h"
#include "show/show.h"
#include "show/slides.h"

struct settings *all_settings_create(void)
{
	static const struct section *const sections[] = { &display_section,
							  &input_section,
							  &keys_section,
							  &show_section,
							  &text_section,
							  &theme_section,
							  &power_section,
							  &speed_section,
							  &mqtt_section,
							  &card_section,
							  NULL };
	const struct section *scenes[SETTINGS_MAX_SECTIONS + 1] = { 0 }, **next = scenes;
	for (const struct scene_type *const *type = scene_types; *type; type++)
		*next++ = (*type)->section;
	*next = &slides_section;
	return settings_create(sections, scenes);
}
