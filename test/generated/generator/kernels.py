"""The kinds of kernel. Each takes a pointer and a number, and writes one value for each thread."""

from dataclasses import dataclass, replace

from .bodies import body, statements
from .scopes import Place, block, define, enclose

PARAMETERS = "unsigned *out, unsigned first"


@dataclass
class Kernel:
    name: str
    scope: tuple
    instances: tuple = ("",)  # Template arguments with which it can be launched.
    has_default: bool = False
    has_namesake: bool = False


def definition(dice, place, head, extra=""):
    lines = [f"const unsigned i = first + threadIdx.x{extra};", *statements(dice, place, "i")]
    return block(head, [*lines, "out[threadIdx.x] = sum;"])


def add_kernel(dice, scene):
    """Returns a kernel, the text that must precede its launches, and the text that may follow them."""
    kernel = Kernel(dice.name("step", "filter", "reduce"), dice.choice(scene.namespaces))
    place, name = Place(scene, kernel.scope), kernel.name
    head = f"__global__ void {name}({PARAMETERS})"
    form, later = dice.randrange(13), ""
    if form == 0:
        text, later = f"__global__ void {name}(unsigned *, unsigned);", definition(dice, place, head)
    elif form == 1:
        kernel.has_default = True
        text = definition(dice, place, f"__global__ void {name}({PARAMETERS} = 9)")
    elif form == 2:
        macro = dice.name("KERNEL")
        made = definition(dice, replace(place, is_macro=True), f"__global__ void kernel({PARAMETERS})")
        text = f"{define(f'{macro}(kernel)', made)}\n{macro}({name})"
    elif form in (3, 4):
        kernel.instances = ("<1>", "<2>")
        text = definition(dice, place, f"template <int N>\n{head}", " * N")
        if dice.chance(0.5):
            text += "\n" + definition(dice, place, f"template <> __global__ void {name}<2>({PARAMETERS})")
        if dice.chance(0.5):
            text += f"\ntemplate __global__ void {name}<1>(unsigned *, unsigned);"
    elif form == 6:
        # Each instance reaches other textures.
        policies = [dice.name("Policy") for _ in range(2)]
        kernel.instances = tuple(f"< {'::'.join([*kernel.scope, each])} >" for each in policies)
        get = "static __device__ unsigned at(unsigned i)"
        parts = [block(f"struct {each}", [block(get, body(dice, place, "i"))]) + ";" for each in policies]
        text = "\n".join([*parts, definition(dice, place, f"template <class P> {head}", " + P::at(first) % 7")])
    elif form == 7:
        # The launches pass an unsigned number, so this overload is never theirs.
        other = f"__global__ void {name}(unsigned *out, {dice.pick('float first', 'int first, int')})"
        text = f"{definition(dice, place, head)}\n{definition(dice, place, other)}"
    elif form == 5:
        kernel.instances = ("", "<unsigned>")
        text = definition(dice, place, f"template <typename T> __global__ void {name}(T *out, unsigned first)")
    else:
        specifiers = dice.pick(
            "__global__ void ",
            "static __global__ void ",
            "__global__ static void\n",
            'extern "C" __global__ void ',
            "__global__ void __launch_bounds__(32) ",
        )
        parameters = dice.pick(
            PARAMETERS, f" {PARAMETERS} ", "\n    unsigned *out, // one for each thread\n    unsigned first"
        )
        text = definition(dice, place, f"{specifiers}{name}({parameters})")
    return kernel, enclose(dice, kernel.scope, text), later and enclose(dice, kernel.scope, later)


def add_exported_kernel(dice, scene):
    """Returns a kernel that another unit may launch, its prototype and its definition."""
    kernel = Kernel(dice.name("exported"), ())
    head = f"__global__ void {kernel.name}({PARAMETERS})"
    return kernel, f"{head};", definition(dice, Place(scene), head)
