find_library(CLANG_CPP clang-cpp HINTS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH REQUIRED)

# Writes the headers in a folder as {name, bytes} initializers.
function(embed output folder)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${folder}/*.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  set(entries "")
  foreach(header IN LISTS headers)
    file(RELATIVE_PATH name ${folder} ${header})
    file(READ ${header} bytes)
    string(APPEND entries "{\"${name}\", R\"texmod(${bytes})texmod\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} CONTENT "@entries@" @ONLY)
endfunction()
embed(ShimHeaders.inc ${PROJECT_SOURCE_DIR}/runtime-shim/texmod)
embed(PreludeHeaders.inc ${CMAKE_CURRENT_SOURCE_DIR}/frontend/prelude)

add_library(texmod-llvm INTERFACE)
target_include_directories(texmod-llvm INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(texmod-llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_compile_definitions(texmod-llvm INTERFACE TEXMOD_VERSION="${PROJECT_VERSION}")
target_compile_options(texmod-llvm INTERFACE -Wno-missing-field-initializers -Wno-deprecated-declarations)
# A broken invariant must stop the run before it writes, in a release too.
target_compile_options(texmod-llvm INTERFACE -UNDEBUG)
target_link_libraries(texmod-llvm INTERFACE ${CLANG_CPP} LLVM)

# The stages that see Clang's AST share one precompiled header; the others stay clear of it.
file(GLOB_RECURSE ast_sources CONFIGURE_DEPENDS frontend/*.cpp checks/*.cpp migrations/removed/*.cpp)
add_library(texmod-ast OBJECT ${ast_sources})
target_link_libraries(texmod-ast PUBLIC texmod-llvm)
target_precompile_headers(texmod-ast PRIVATE <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/DeclTemplate.h>
                          <clang/AST/ExprCXX.h> <clang/AST/TypeLoc.h> <clang/Basic/SourceManager.h>)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS driver/*.cpp edit/*.cpp migrations/Migration.cpp migrations/build/*.cpp migrations/textures/*.cpp
     model/*.cpp output/*.cpp project/*.cpp source/*.cpp verify/*.cpp)
add_library(texmod-rewriter STATIC ${sources} $<TARGET_OBJECTS:texmod-ast>)
target_link_libraries(texmod-rewriter PUBLIC texmod-llvm)
target_include_directories(texmod-rewriter PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(frontend/Prelude.cpp project/Includes.cpp PROPERTIES COMPILE_DEFINITIONS
  "TEXMOD_CLANG_PATH=\"${LLVM_TOOLS_BINARY_DIR}/clang++\";TEXMOD_CLANG_HEADERS=\"${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include\"")

add_executable(tex-modernize tool/Main.cpp tool/ProgressLine.cpp)
target_link_libraries(tex-modernize PRIVATE texmod-rewriter)

# clang-tidy's own symbols come from the program that loads the module.
add_library(TexModernizeTidy MODULE tidy/Module.cpp tidy/UnitAnalysis.cpp)
set_target_properties(TexModernizeTidy PROPERTIES PREFIX "")
target_link_libraries(TexModernizeTidy PRIVATE texmod-rewriter)

set_target_properties(tex-modernize TexModernizeTidy PROPERTIES INSTALL_RPATH ${LLVM_LIBRARY_DIR})
install(TARGETS tex-modernize TexModernizeTidy LIBRARY DESTINATION lib)
