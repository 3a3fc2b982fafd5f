// texmod: texture and surface references on top of texture objects, for CUDA 11.8 and later.
// Part of tex-modernize. SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_TEXMOD_H
#define TEXMOD_TEXMOD_H

// A migrated header may also be read by a C compiler, or by a build that has CUDA switched off.
#ifdef __cplusplus
namespace texmod {
struct TextureState;
struct SurfaceState;
} // namespace texmod
#endif

#if defined(__cplusplus) && defined(__has_include)
#if __has_include(<cuda_runtime.h>)
// Every unit must see the same layout, whatever an earlier header left in force.
#pragma pack(push)
#pragma pack()
extern "C++" {
#include "bind.h"
#include "device_prop.h"
#include "fetch.h"
#include "linkage.h"
#include "texture_array.h"

#ifndef TEXMOD_DECLARATIONS_ONLY
#include "detail/aligned_copy.h"
#include "detail/arrays.h"
#include "detail/references.h"
#include "detail/slot.h"
#include "detail/texture_list.h"
#endif
}
#pragma pack(pop)
#endif
#endif

#endif
