// What else CUDA 12 and 13 took away, and the findings of texmod-removed-api about it.
#pragma once

#include "model/Finding.h"
#include "source/LegacyNames.h"

namespace texmod::removed {

constexpr Renaming ThreadCalls[] = {{"cudaThreadSynchronize", "cudaDeviceSynchronize"},
                                    {"cudaThreadExit", "cudaDeviceReset"},
                                    {"cudaThreadSetLimit", "cudaDeviceSetLimit"},
                                    {"cudaThreadGetLimit", "cudaDeviceGetLimit"},
                                    {"cudaThreadSetCacheConfig", "cudaDeviceSetCacheConfig"},
                                    {"cudaThreadGetCacheConfig", "cudaDeviceGetCacheConfig"}};
constexpr Renaming Intrinsics[] = {{"saturate", "__saturatef"},
                                   {"float_as_int", "__float_as_int"},
                                   {"int_as_float", "__int_as_float"},
                                   {"float_as_uint", "__float_as_uint"},
                                   {"uint_as_float", "__uint_as_float"},
                                   {"mul24", "__mul24"},
                                   {"umul24", "__umul24"}};
/// The new functions also need a mask, so there is no fix.
constexpr Renaming WarpFunctions[] = {{"__shfl", "__shfl_sync"},
                                      {"__shfl_up", "__shfl_up_sync"},
                                      {"__shfl_down", "__shfl_down_sync"},
                                      {"__shfl_xor", "__shfl_xor_sync"},
                                      {"__ballot", "__ballot_sync"},
                                      {"__any", "__any_sync"},
                                      {"__all", "__all_sync"}};
/// With advice in place of a new name.
constexpr Renaming Reshaped[] = {
    {"mulhi", "use '__mulhi', or '__umulhi' if an operand is unsigned"},
    {"mul64hi", "use '__mul64hi', or '__umul64hi' if an operand is unsigned"},
    {"float2int", "use '__float2int_rz', or the suffix of its rounding mode"},
    {"float2uint", "use '__float2uint_rz', or the suffix of its rounding mode"},
    {"int2float", "use '__int2float_rn', or the suffix of its rounding mode"},
    {"uint2float", "use '__uint2float_rn', or the suffix of its rounding mode"},
    {"cudaMemPrefetchAsync", "its successor takes a cudaMemLocation and flags in place of the device's number"},
    {"cudaMemAdvise", "its successor takes a cudaMemLocation in place of the device's number"}};
constexpr llvm::StringLiteral Fields[] = {"clockRate",
                                          "memoryClockRate",
                                          "computeMode",
                                          "deviceOverlap",
                                          "maxTexture1DLinear",
                                          "kernelExecTimeoutEnabled",
                                          "singleToDoublePrecisionPerfRatio",
                                          "cooperativeMultiDeviceLaunch"};

inline const Renaming *lookUp(llvm::ArrayRef<Renaming> Table, llvm::StringRef Name) {
  const Renaming *Found = find_if(Table, [&](const Renaming &Entry) { return Entry.Old == Name; });
  return Found == Table.end() ? nullptr : Found;
}

/// Whether the name at Name, before a `(`, declares a function rather than calls one.
bool declares(const Outline &Text, int Name);

/// An error, unless it has a fix.
Finding finding(Place At, const llvm::Twine &Message, std::vector<Edit> Fix = {});
/// Name holds the old name without its first Skipped letters.
Finding renamed(Span Name, const Renaming &Entry, size_t Skipped = 0);
/// Whole is `Base.Field` or `Base->Field`; an empty Base means that it cannot be rewritten.
Finding field(Place At, llvm::StringRef Field, Span Whole, Span Base, bool IsArrow);

} // namespace texmod::removed
