"""The ways to launch a kernel. What a launch needs at file scope is added to lines."""

from .scopes import define


def launch(dice, place, kernel, lines):
    """Returns the statements of one launch."""
    instance = dice.choice(kernel.instances)
    name = place.spell(dice, kernel) + instance
    full_name = "::".join([*kernel.scope, kernel.name]) + instance
    out, first = f'results("{kernel.name}")', f"{dice.randrange(50)}u"
    stream = f"sideStream({dice.randrange(3)})" if dice.chance(0.35) else "0"
    shape = dice.pick("1, 4", "dim3(1), dim3(4, 1)") if stream == "0" else f"1, 4, 0, {stream}"
    arguments = out if kernel.has_default and dice.chance(0.5) else f"{out}, {first}"
    statement = f"{name}<<<{shape}>>>({arguments});"

    if dice.is_indirect and dice.chance(0.15):
        pointer = f"  void (*kernel)(unsigned *, unsigned) = {name};"
        call = dice.pick(
            [f"  kernel<<<{shape}>>>({out}, {first});"],
            [
                f"  unsigned *out = {out}, first = {first};",
                "  void *arguments[] = {&out, &first};",
                f'  status("launch", cudaLaunchKernel((const void *)kernel, 1, 4, arguments, 0, {stream}));',
            ],
        )
        return ["{", pointer, *call, "}"]
    form = dice.randrange(16)
    if form == 0:
        return [f"{name} << <{shape} >> > ({arguments});"]
    if form == 1:
        return [f"{name}<<< {shape} >>>(", f"    {arguments});"]
    if form in (2, 10):
        macro = place.scene.macro(dice, "LAUNCH", "kernel, ...", "kernel<<<1, 4>>>(__VA_ARGS__)", lines)
        return [f"{macro}({name}, {arguments});"]
    if form == 8:
        macro = place.scene.macro(dice, "START", "kernel, out, first", "kernel<<<1, 4>>>(out, first)", lines)
        return [f"{macro}({name}, {out}, {first});"]
    if form == 9:
        macro = place.scene.macro(
            dice, "CHECKED", "call", 'do { call; status("launch", cudaGetLastError()); } while (0)', lines
        )
        return [f"{macro}(({statement[:-1]}));"]
    if form == 3:
        macro = dice.name("RUN")
        lines.append(define(f"{macro}(to)", f"do {{\n  {full_name}<<<{shape}>>>(to, {first});\n}} while (0)"))
        return [f"{macro}({out});"]
    if form == 4:
        wrapper = dice.name("start")
        call = f"{full_name}<<<{shape}>>>(out, first);"
        lines.append(f"template <class N> static void {wrapper}(unsigned *out, N first) {{ {call} }}")
        return [f"{wrapper}({out}, {first});"]
    if form == 5:
        return [f"[&] {{ {statement} }}();"]
    if form == 6:
        texture = dice.choice(place.scene.textures).name
        return [
            f"for (unsigned {texture} = 0; {texture} < 2; ++{texture})",
            f"  {name}<<<{shape}>>>({out}, {texture});",
        ]
    if form == 7 and dice.is_indirect:
        return [f"#ifdef {dice.switch}", statement, "#endif"]
    return [statement]
