// Declaring textures and slots so that they are shared exactly when references were.
// SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_LINKAGE_H
#define TEXMOD_LINKAGE_H

// With -rdc (Clang's -fgpu-rdc), all units shared a reference. Without it, each had its own, even of an extern one.
//   TEXMOD_EXTERN       on a unit's first extern declaration
//   TEXMOD_PER_UNIT     on a definition that no extern declaration precedes
//   TEXMOD_DEFINITION   on a definition that follows TEXMOD_EXTERN
//   TEXMOD_IF_RDC       around the slot of such a definition
// The _ARGS macros give constructor arguments to whichever declaration defines the texture.
#if defined(__CUDACC_RDC__) || defined(__CLANG_RDC__)
#define TEXMOD_EXTERN extern
#define TEXMOD_PER_UNIT
#define TEXMOD_DEFINITION
#define TEXMOD_IF_RDC(...) __VA_ARGS__
#define TEXMOD_EXTERN_ARGS(...)
#define TEXMOD_DEFINITION_ARGS(...) (__VA_ARGS__)
#else
#define TEXMOD_EXTERN static
#define TEXMOD_PER_UNIT static
#define TEXMOD_DEFINITION extern
#define TEXMOD_IF_RDC(...)
#define TEXMOD_EXTERN_ARGS(...) (__VA_ARGS__)
#define TEXMOD_DEFINITION_ARGS(...)
#endif

/// The slot of a texture whose name comes from a macro or a macro's parameter.
#define TEXMOD_SLOT(name) TEXMOD_SLOT_OF_EXPANDED(name)
#define TEXMOD_SLOT_OF_EXPANDED(name) name##_slot

#if defined(__CUDACC__) && defined(__cpp_variable_templates)
namespace texmod {
/// The slot of a texture that is a static member of Owner, since a member cannot be `__constant__`.
template <class Owner, class Handle, int Index> static __constant__ Handle memberSlot;
} // namespace texmod
#endif

#endif
