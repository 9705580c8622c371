/* Why a file or folder cannot be read, and what would mend that. */
#pragma once

#include "base/settings.h"

/* `fault` is an errno or an enum scan_fault. */
struct setting_problem advice_on_fault(const char *path, int fault);

/* For any user to ask: what would keep the service out. Both are empty where nothing does. */
struct setting_problem advice_on_sandbox(const char *path);
struct setting_problem advice_on_permissions(const char *path);
