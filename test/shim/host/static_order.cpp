// A static object uses textures before their constructors run, and after their destructors have.
#include "../fake/runtime.h"

#include <texmod/texmod.h>

extern texmod::Texture<float> line;
extern texmod::TextureArray<float> lines;

namespace {

void require(bool holds, const char *what) {
  if (holds)
    return;
  std::fprintf(stderr, "expected that %s\n", what);
  std::_Exit(1);
}

struct Outermost {
  size_t callsAtExit = 0;

  Outermost() { require(lines.resize(2) == cudaSuccess, "an array can grow before its constructor"); }
  ~Outermost() {
    require(fake::counts().calls == callsAtExit, "no destructor calls the runtime");
    require(line.object() != 0 && lines.handle()[1].object != 0, "bindings outlive the destructors");
    require(!texmod::unbindTexture(line) && !texmod::unbindTexture(lines[1]), "textures can still be unbound");
    lines.clear();
    require(fake::takeFaults().empty(), "there was no fault");
  }
} outermost;

} // namespace

texmod::Texture<float> line;
texmod::TextureArray<float> lines;

int main() {
  void *data = nullptr;
  cudaMalloc(&data, 64);
  require(!texmod::bindTexture(nullptr, line, data) && !texmod::bindTexture(nullptr, lines[1], data), "binds work");
  outermost.callsAtExit = fake::counts().calls;
}
