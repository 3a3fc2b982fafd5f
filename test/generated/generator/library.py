"""The parts that only a library of headers has."""

from .binds import bind
from .fetches import fetch
from .functions import Function
from .kernels import PARAMETERS, Kernel
from .scopes import Place, block
from .textures import choose


def plain_call(name, index):
    return f"{name}({index})"


def add_optional_texture(dice, scene, lines):
    """A function that reads a texture if the user defines a macro. Returns that, and the function that binds it."""
    macro, load, attach = dice.name("USE_TEXTURE"), dice.name("load"), dice.name("attach")
    texture = choose(dice, scene, lines)
    texture.scope = ()
    binding = bind(dice, Place(scene), texture, lines)
    reading = [f"#ifdef {macro}", f"return {fetch(texture, texture.name, 'i')};", "#else", "return i;", "#endif"]
    lines += [f"#ifdef {macro}", f"{texture.type} {texture.name};", "#endif"]
    lines.append(block(f"static void {attach}()", [f"#ifdef {macro}", *binding, "#endif"]))
    lines.append(block(f"{dice.pick('inline', 'template <int = 0>')} __device__ unsigned {load}(unsigned i)", reading))
    scene.functions.append(Function(load, (), plain_call))
    return macro, attach


def add_plain_kernel(dice, scene, entry, lines):
    """Returns a kernel that calls the last function, and that entry launches. Neither has a word of the legacy API."""
    prefix, instance = dice.pick(("", ""), ("template <class T> ", "<float>"))
    kernel = Kernel(dice.name("copy"), (), (instance,))
    store = f"out[threadIdx.x] = {scene.functions[-1].name}(first + threadIdx.x);"
    lines.append(block(f"{prefix}__global__ void {kernel.name}({PARAMETERS})", [store]))
    lines.append(block(f"void {entry}()", [f'{kernel.name}{instance}<<<1, 4>>>(results("{kernel.name}"), 2);']))
    return kernel


def add_caller(dice, scene):
    """Returns a function that calls every function so far, and takes their place in the scene but for the last."""
    name, place = dice.name("combine"), Place(scene)
    terms = [f"sum = sum * 31 + {each.call(place.spell(dice, each), 'i')};" for each in scene.functions]
    head = dice.pick("inline __device__ unsigned {}(unsigned i)", "template <class T> __device__ unsigned {}(T i)")
    scene.functions[:-1] = [Function(name, (), plain_call)]
    return block(head.format(name), ["unsigned sum = 1;", *terms, "return sum;"])
