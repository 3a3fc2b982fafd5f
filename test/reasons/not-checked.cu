// Notes on what a migration did not check. check.py describes the format.

//=== unparsed-arm
texture<float> tex;
#ifdef WITH_SDK // <--
#error The SDK is needed.
void detach() { cudaUnbindTexture(tex); }
#endif

//=== missing-header --invalid-input
#include "sdk.h" // <--
texture<float> tex;

//=== windows-include --invalid-input
//--- table.cuh
texture<float> tex;
//--- main.cu
#include "Table.cuh" // <--
void run() { cudaUnbindTexture(tex); }

//=== not-given --path=src
//--- src/table.cuh
texture<float> tex;
//--- src/main.cu
#include "table.cuh"
void run() { cudaUnbindTexture(tex); }
//--- tests/test.cu
#include "../src/table.cuh" // <--
void test() { cudaUnbindTexture(tex); }
