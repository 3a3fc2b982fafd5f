#include "migrations/build/BuildMigration.h"

#include "migrations/build/Build.h"
#include "source/Paths.h"
#include "source/Python.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace texmod {

bool build::Build::serves(const BuildFile &File, const Unit &Subject) const {
  auto IsIn = [](const Unit &Each, StringRef Folder) {
    return Each.Role == Unit::Given && isUnder(Each.Main->path(), Folder);
  };
  StringRef Folder = sys::path::parent_path(File.File.path());
  while (!IsIn(Subject, Folder) && Folder.size() > 1 &&
         none_of(Known.Units, [&](const Unit &Each) { return IsIn(Each, Folder); }))
    Folder = sys::path::parent_path(Folder);
  return IsIn(Subject, Folder);
}

namespace {

/// Most scripts of a tree have nothing to do with its build, and CMake makes its own files anew.
bool mayHoldSettings(const SourceFile *File) {
  StringRef Bytes = File->bytes(), Extension = sys::path::extension(File->path());
  if (Bytes.starts_with("# CMAKE generated file") || Bytes.contains('\0'))
    return false;
  return (!isPython(File) && Extension != ".m") || Bytes.contains_insensitive("nvcc") || Bytes.contains("mexcuda") ||
         Bytes.contains("sm_") || Bytes.contains("compute_") || Bytes.contains("CUDA_ARCH");
}

class BuildMigration : public Migration {
public:
  explicit BuildMigration(const Policy &Rules) : Rules(Rules) {}

  Readers needsParse(const SourceFile & /*File*/) const override { return Readers::None; }

  void propose(const Evidence &Known, Proposal &Out) override {
    if (!Findings) { // They rest on no parse, so they are the same in each round.
      build::Build Tree{Known, Rules};
      for (const SourceFile *File : make_filter_range(Known.Scripts, mayHoldSettings))
        Tree.Files.emplace_back(*File);
      for (auto Part : {build::checkArchitectures, build::checkStandard, build::checkThrustFolder, build::checkFlags,
                        build::checkCxxRuntime, build::checkLinkage})
        Part(Tree);
      Findings = std::move(Tree.Findings);
    }
    append_range(Out.Findings, *Findings);
  }

private:
  const Policy &Rules;
  std::optional<std::vector<Finding>> Findings;
};

} // namespace

std::unique_ptr<Migration> buildFileMigration(const Policy &Rules) { return std::make_unique<BuildMigration>(Rules); }

} // namespace texmod
