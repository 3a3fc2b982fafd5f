"""The kinds of device function. Each can be called with an unsigned index and gives an unsigned value."""

from dataclasses import dataclass, replace

from .bodies import body, term
from .fetches import fetch
from .scopes import Place, block, define, enclose


class Draft:
    """The parts from which one function is put together."""

    def __init__(self, dice, scene, in_header):
        self.dice = dice
        self.in_header = in_header
        self.name = dice.name("blend", "lookUp", "gather", "weigh")
        self.place = Place(scene, dice.choice(scene.namespaces))
        self.index = "i"
        if dice.chance(0.1):
            self.index = dice.choice(scene.textures).name
            self.place = self.place.hiding(self.index)
        self.parameter = f"unsigned {self.index}"
        linkages = ["static __device__", "inline __device__", "__device__ __forceinline__"]
        self.result = dice.choice(linkages + ["__device__", "__device__ __noinline__"] * (not in_header)) + " unsigned"
        self.head = f"{self.result} {self.name}({self.parameter})"

    def body(self, extra=""):
        return body(self.dice, self.place, self.index + extra)

    def term(self, extra=""):
        return term(self.dice, self.place, self.index + extra)


@dataclass
class Parts:
    text: str
    calls: tuple = ("{0}({1})",)  # With {0} for the name and {1} for the index.
    later: str = ""  # Definitions that may follow the calls.


@dataclass
class Function:
    name: str
    scope: tuple
    call: object  # Gives an expression for a spelling of the name and an index.
    has_namesake: bool = False


def plain(d):
    return Parts(block(d.head, d.body()))


def prototype(d):
    declaration = f"{d.result} {d.name}({d.dice.pick('unsigned', 'unsigned index', ' unsigned /* index */ ')});"
    return Parts(declaration, later=block(d.head, d.body()))


def default_argument(d):
    head = f"{d.result} {d.name}({d.parameter}{{}},\n    unsigned step{{}})"
    definition = block(head.format("", ""), d.body(" + step"))
    return Parts(head.format(" = 7", " = 2") + ";", ("{0}({1})", "{0}({1}, 5)", "({0}() + {1})"), definition)


def no_parameters(d):
    lines = [f"const {d.parameter} = threadIdx.x;", *d.body()]
    return Parts(block(f"{d.result} {d.name}({d.dice.pick('', 'void', ' void ')})", lines), ("({0}() + {1})",))


def overloads(d):
    others = [("int", "{0}(int({1}) & 255)"), ("unsigned long long", "{0}(0ull + ({1}))"), ("", "{0}({1}, 1u)")]
    kind, call = d.dice.choice(others)
    parameters = f"{kind} wide" if kind else "unsigned wide, unsigned"
    lines = [f"{d.parameter} = wide;", *d.body()] if d.dice.chance(0.6) else ["return wide * 5;"]
    return Parts(plain(d).text + "\n" + block(f"{d.result} {d.name}({parameters})", lines), ("{0}({1})", call))


# The parameters of a function that competes with `f(unsigned)` once that has gained an integer before its index, and
# the arguments that reach it.
RIVALS = [
    ("", "float x, float y", "int({1}) & 63, 2u"),
    ("", "double x, unsigned y", "0ull + ({1}) % 64, 3u"),
    ("", "unsigned long long x, int y", "({1}) % 64, 4u"),
    ("template <class A, class B> ", "A x, B y", "0ull + ({1}) % 64, 5u"),
]


def rivals(d, name, result):
    """Returns a function with one parameter, another of that name with two, and a call of each."""
    prefix, parameters, arguments = d.dice.choice(RIVALS)
    value = "unsigned(x) * 100 + unsigned(y)"
    lines = [f"{d.parameter} = {value};", *d.body()] if d.dice.chance(0.25) else [f"return {value};"]
    calls = [d.dice.pick("({1})", "(int({1}) & 255)"), f"({arguments})"]
    first = block(f"{result} {name}({d.parameter})", d.body())
    return first, block(f"{prefix}{result} {name}({parameters})", lines), calls


def both(calls, callee="{0}"):
    return f"({callee}{calls[0]} * 7 + {callee}{calls[1]})"


def overloads_across_namespaces(d):
    other, form = d.dice.name("grid"), d.dice.randrange(3)
    # A qualified name ignores a using-directive, so those calls stand in a function beside it.
    name = d.dice.name("pick") if form == 0 else d.name
    *pair, calls = rivals(d, name, d.result)
    d.dice.shuffle(pair)
    inside = [
        f"namespace {other} {{\n{pair[0]}\n}}\nusing namespace {other};",
        f"namespace {other} {{\n{pair[0]}\n}}\nusing {other}::{name};",
        f"inline namespace {other} {{\n{pair[0]}\n}}",
    ][form]
    text = "\n".join(d.dice.sample([inside, pair[1]], 2))
    if form == 0:
        caller = block(f"{d.result} {d.name}(unsigned n)", [f"return {both(calls).format(name, 'n')};"])
        return Parts(f"{text}\n{caller}")
    return Parts(text, (both(calls),))


def overloads_across_classes(d):
    name = d.dice.name("pick")
    *pair, calls = rivals(d, name, "static __device__ unsigned")
    d.dice.shuffle(pair)
    base = block(f"struct {d.name}Base", [pair[0]])
    derived = block(f"struct {d.name} : {d.name}Base", [f"using {d.name}Base::{name};", pair[1]])
    return Parts(f"{base};\n{derived};", (both(calls, f"{{0}}::{name}"),))


def overloads_by_argument(d):
    """Only the namespace of an argument brings in the second function."""
    other, name = d.dice.name("grid"), d.dice.name("pick")
    cell = "struct Cell { unsigned value; __device__ operator unsigned() const { return value; } };"
    rival = f"{d.result} {name}(unsigned x, Cell y) {{ return x * 100 + y.value; }}"
    calls = f"return {name}(n) * 7 + {name}(0ull + n % 64, {other}::Cell{{3}});"
    reader, caller = block(f"{d.result} {name}({d.parameter})", d.body()), f"{d.result} {d.name}(unsigned n)"
    return Parts(f"namespace {other} {{\n{cell}\n{rival}\n}}\n{reader}\n{block(caller, [calls])}")


def hidden_namesake(d):
    """A member hides a function of its name, so the two never compete."""
    name = d.dice.name("pick")
    *pair, calls = rivals(d, name, "static __device__ unsigned")
    outer, inner = d.dice.sample([0, 1], 2)
    outside = "::".join(["", *d.place.scope, name])
    total = f"return {name}{calls[inner]} * 7 + {outside}{calls[outer]};".format("", "n")
    members = [pair[inner], block("static __device__ unsigned total(unsigned n)", [total])]
    return Parts(f"{pair[outer]}\n{block(f'struct {d.name}', members)};", ("{0}::total({1})",))


def template(d):
    head = f"template <class T> __device__ unsigned {d.name}(T {d.index})"
    text, calls = [block(head, d.body())], ["{0}({1})", "{0}<unsigned>({1})"]
    if d.dice.chance(0.6):
        lines = d.body(" + 0u") if d.dice.chance(0.7) else [f"return {d.index};"]
        name = d.dice.pick(d.name, f"{d.name}<unsigned short>")
        text.append(block(f"template <> inline __device__ unsigned {name}(unsigned short {d.index})", lines))
        calls.append("{0}<unsigned short>({1})")
    if not d.in_header and d.dice.chance(0.4):
        text.append(f"template __device__ unsigned {d.name}<unsigned>(unsigned);")
    return Parts("\n".join(text), calls)


def unrolled(d):
    step = [f"return {d.term(' + N')} + {d.name}<N - 1>({d.index});"]
    general = block(f"template <int N>\n__device__ unsigned {d.name}({d.parameter})", step)
    last = f"template <> inline __device__ unsigned {d.name}<0>(unsigned) {{ return 1; }}"
    return Parts(f"{general}\n{last}", ("{0}<1>({1})", "{0}<2>({1})", "{0}<0>({1})"))


def pack(d):
    head = f"template <class... Rest> __device__ unsigned {d.name}({d.parameter}, Rest... rest)"
    return Parts(block(head, d.body(" + unsigned(sizeof...(rest))")), ("{0}({1})", "{0}({1}, 2, 'c')"))


def recursive(d):
    head = f"static __device__ unsigned {d.name}({d.parameter}, int depth)"
    lines = [f"return depth ? {d.name}({d.index} + 1, depth - 1) * 3 : {d.term()};"]
    return Parts(block(head, lines), ("{0}({1}, 2)",))


def member(d):
    head = f"__device__ unsigned {{}}get({d.parameter}) const"
    fields, calls = ["unsigned bias;"], ("{0}{{4}}.get({1})",)
    if d.dice.chance(0.5):
        return Parts(block(f"struct {d.name}", [*fields, block(head.format(""), d.body(" + bias"))]) + ";", calls)
    definition = block("inline " + head.format(f"{d.name}::"), d.body(" + this->bias"))
    return Parts(block(f"struct {d.name}", [*fields, head.format("") + ";"]) + ";", calls, definition)


def traits(d):
    head = f"static __device__ unsigned get({d.parameter})"
    general = block(f"template <class T, bool Cached> struct {d.name}", [block(head, d.body())])
    special = block(f"template <class T> struct {d.name}<T, true>", [block(head, d.body())])
    return Parts(f"{general};\n{special};", ("{0}<int, false>::get({1})", "{0}<float, true>::get({1})"))


def policy(d):
    """A call that only instantiation resolves."""
    get = block(f"static __device__ unsigned get({d.parameter})", d.body())
    apply = "template <class P> static __device__ unsigned apply(unsigned n) { return P::get(n) + 1; }"
    return Parts(block(f"struct {d.name}", [get, apply]) + ";", ("{0}::apply< {0} >({1})",))


def made_by_macro(d):
    macro = d.dice.name("DEFINE")
    d.place = replace(d.place, is_macro=True)
    text = define(f"{macro}(function, shift)", block(f"{d.result} function({d.parameter})", d.body(" + shift")))
    return Parts(f"{text}\n{macro}({d.name}, 3)")


def made_for_texture(d):
    """One macro defines a function for each texture that it is given."""
    texture = d.dice.choice(d.place.scene.textures)
    lines = []
    text = f"static __device__ unsigned function(unsigned n) {{ return {fetch(texture, 't', 'n')}; }}"
    macro = d.place.scene.macro(d.dice, "READER", "function, t", text, lines)
    return Parts("\n".join([*lines, f"{macro}({d.name}, {d.place.spell(d.dice, texture)})"]))


def host_and_device(d):
    lines = ["#ifdef __CUDA_ARCH__", *d.body(), "#else", f"return {d.index};", "#endif"]
    return Parts(block(f"inline __host__ __device__ unsigned {d.name}({d.parameter})", lines))


def functor(d):
    call = block(f"__device__ unsigned operator()({d.parameter}) const", d.body())
    return Parts(block(f"struct {d.name}", [call]) + ";", ("{0}()({1})",))


def constructor(d):
    lines = ["unsigned value;", f"__device__ explicit {d.name}({d.parameter}) : value({d.term()}) {{}}"]
    return Parts(block(f"struct {d.name}", lines) + ";", ("{0}({1}).value",))


def virtual(d):
    base = f"struct {d.name}Base {{ virtual __device__ unsigned get(unsigned) const {{ return 0; }} }};"
    lines = [
        block(f"__device__ unsigned get({d.parameter}) const", d.body()),
        f"static __device__ unsigned on(const {d.name}Base &base, unsigned n) {{ return base.get(n); }}",
    ]
    return Parts(f"{base}\n{block(f'struct {d.name} : {d.name}Base', lines)};", ("{0}::on({0}(), {1})",))


def pointer(d):
    target = block(f"static __device__ unsigned {d.name}Target({d.parameter})", d.body())
    lines = [f"unsigned (*function)(unsigned) = {d.dice.pick('', '&')}{d.name}Target;", f"return function({d.index});"]
    return Parts(f"{target}\n{block(d.head, lines)}")


DIRECT = [
    *[plain] * 3,
    *[prototype, template, member] * 2,
    *[default_argument, no_parameters, overloads, unrolled, pack, recursive, traits, policy],
    *[made_by_macro, made_for_texture, host_and_device],
    *[overloads_across_namespaces] * 2,
    *[overloads_across_classes, overloads_by_argument, hidden_namesake],
]
INDIRECT = [functor, constructor, virtual, pointer]


def add_function(dice, scene, in_header, kind=None):
    """Adds a function to the scene. Returns the text that must precede its calls, and the text that may follow."""
    draft = Draft(dice, scene, in_header)
    kind = kind or dice.choice(INDIRECT if dice.is_indirect and dice.chance(0.3) else DIRECT)
    parts, scope = kind(draft), draft.place.scope
    scene.functions.append(Function(draft.name, scope, lambda name, at: dice.choice(parts.calls).format(name, at)))
    return enclose(dice, scope, parts.text), parts.later and enclose(dice, scope, parts.later)


def external(d):
    """A function that the other units of a program built with -rdc can call."""
    head = f"__device__ unsigned {d.name}({d.parameter})"
    return Parts(f"{d.dice.pick('', 'extern ')}{head};", later=block(head, d.body()))
