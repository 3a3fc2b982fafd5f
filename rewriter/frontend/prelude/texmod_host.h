// For a unit that the host compiler reads. It gets no more of the toolkit than the removed declarations need.
#pragma clang system_header

#define TEXMOD_RUNTIME_API_ONLY
#include "texmod_fields.h"

#include "texmod_legacy.h"
