// The one unit that defines the shim when the others are built with TEXMOD_SEPARATE.
#define TEXMOD_IMPLEMENTATION
#include <texmod/create.h>
