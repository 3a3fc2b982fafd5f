// The parts of LLVM that the rewriter uses without a qualifier.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

namespace texmod {

// NOLINTBEGIN(misc-unused-using-decls)
using llvm::all_of;
using llvm::any_of;
using llvm::append_range;
using llvm::count_if;
using llvm::enumerate;
using llvm::find_if;
using llvm::is_contained;
using llvm::make_range;
using llvm::none_of;
using llvm::partition_point;
using llvm::zip;
// NOLINTEND(misc-unused-using-decls)

} // namespace texmod
