#include "platform/posix/libedit.h"

#define ADDRESS(name) name,
const AgeLibedit age_libedit_module = {AGE_LIBEDIT_FUNCTIONS(ADDRESS)};
