/* The RTL is copied as it is, but for the defaults of the top's parameters. */
#include "explore/export/core.h"

#include <string.h>

#include <mfmasim.h>

#include "base/template.h"
#include "engines/verilator/sources.h"
#include "explore/export/export.h"

static const char top[] = "mfma_core_axi", top_file[] = "mfma_core_axi.sv";

static const char readme_text[] =
    "# The {arch} matrix core\n\n"
    "One SIMD's matrix unit with its 512 registers and a program memory, exported by "
    "mfmasim " MFMASIM_VERSION ".\n"
    "It has dot units for {#formats}{?@}, {/}`{.}`{/}. An instruction of any other format is "
    "illegal.\n"
    "`files.f` lists the design. Its top module is `mfma_core_axi`, which needs no parameters.\n"
    "It has one clock and uses clock enables. For standard cells, set `GateClocks` to 1.\n\n"
    "## Run the testbench\n\n"
    "In this folder, with Verilator 5.006 or later:\n\n"
    "    verilator --binary --unroll-stmts 1000 --top-module mfma_core_tb -f files.f "
    "mfma_core_tb.sv\n"
    "    obj_dir/Vmfma_core_tb\n\n"
    "It ends with `{steps} passed, 0 failed`; a failure gives a non-zero exit status.\n"
    "`bus.memh` holds an access a line. For each format it loads random matrices of seed {seed}, "
    "runs a\n"
    "matrix product, and expects the registers of mfmasim's C model.\n\n"
    "For FuseSoC, the `.core` file has the targets `default`, `lint` and `sim`.\n\n"
    "## Ports and addresses\n\n"
    "`clk_i` is the clock, and `rst_ni` a synchronous reset, active low, which keeps the registers "
    "and\n"
    "the program. The `s_axi_` ports are AXI4-Lite, with 18 bits of address and 32 of data.\n\n"
    "| address | holds |\n|---|---|\n"
    "| 0x0 | bit 0: write 1 to run; reads 1 until the run is over. Bit 1: MODE.FP16_OVFL. Bit 2: "
    "the run met an illegal word |\n"
    "| 0x4 | the clocks that the run took; read only |\n"
    "| 0x8 | the words that it issued; read only |\n"
    "| 0x2000 + 8 n | word n of the program, for n below 1024, low half first. A 32-bit "
    "instruction also takes 8 bytes, and a scaled one 16 |\n"
    "| 0x20000 + 256 r + 4 l | lane l of register r. `v0` to `v255` are 0 to 255, and `a0` to "
    "`a255` are 256 to 511 |\n\n"
    "A run starts at word 0. It ends at `s_endpgm`, before an illegal word, or after word 1023. "
    "During a\n"
    "run, only reads of the first three addresses are served. Any other access then, and any "
    "access to\n"
    "another address, gets SLVERR and changes nothing.\n\n"
    "A program must keep AMD's wait states; `mfmasim hazards` checks them. In mfmasim's manual,\n"
    "`docs/core.md` lists the instructions and their timing.\n";

/* Copies the text up to the parameter's default, writes the value, and returns what follows the
 * default; or NULL if there is no such parameter. */
static const char *write_default(FILE *file, const char *text, const char *name, const char *value)
{
    const char *start = text ? strstr(text, phrase_of("parameter int %s ", name).text) : NULL;
    const char *equals = start ? strchr(start, '=') : NULL;

    if (!equals)
        return NULL;
    fprintf(file, "%.*s= %s", (int)(equals - text), text, value);
    return equals + strcspn(equals, ",\n");
}

static bool add_top(struct bundle *bundle, const struct core_choice *core, const char *source)
{
    struct text_stream text;
    FILE *file = text_begin(&text);

    source = write_default(file, source, "Arch", phrase_of("%d", core->isa.arch->number).text);
    source =
        write_default(file, source, "Formats", phrase_of("'h%x", (unsigned)core->rtl_formats).text);
    fputs(source ? source : "", file);
    bundle_add_stream(bundle, top_file, &text);
    return source;
}

static bool add_design(struct bundle *bundle, const struct core_choice *core,
                       const char *rtl_folder, struct message *error)
{
    struct sources sources = {0};
    struct text_stream list;
    const bool ok = sources_add(&sources, rtl_folder, "files.f", error) &&
                    sources_add(&sources, rtl_folder, "core/files.f", error);
    bool has_top = false;

    sources_prune(&sources, top);
    text_begin(&list);
    for (size_t i = 0; i < sources.names.count; i++) {
        if (strcmp(sources.names.item[i], top_file) == 0)
            has_top = add_top(bundle, core, sources.texts.item[i]);
        else
            bundle_add(bundle, sources.names.item[i], sources.texts.item[i]);
        fprintf(list.file, "%s\n", sources.names.item[i]);
    }
    bundle_add_stream(bundle, "files.f", &list);
    sources_free(&sources);
    return ok && (has_top || fail(error,
                                  "%s/core/files.f must list %s, with its parameters; start from a "
                                  "copy of this version's rtl/",
                                  rtl_folder, top_file));
}

bool export_core(struct bundle *bundle, const struct core_choice *core, const char *rtl_folder,
                 uint64_t seed, struct message *error)
{
    if (!add_design(bundle, core, rtl_folder, error))
        return false;

    const char *arch = core->isa.arch->name;
    json_t *facts = json_pack("{ss so si sI}", "arch", arch, "formats",
                              core_format_names(core, core->rtl_formats), "steps",
                              export_core_bench(bundle, core, seed), "seed", (json_int_t)seed);
    struct text_stream text;

    export_fusesoc(bundle, top, "mfma_core_tb", IN_VERILATOR,
                   phrase_of("the %s matrix core", arch).text);
    template_write(text_begin(&text), readme_text, facts);
    bundle_add_stream(bundle, "README.md", &text);
    json_decref(facts);
    return true;
}
