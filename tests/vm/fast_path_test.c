/* The fast path is only a cache: random programs must do exactly the same with it and without it. */
#include "machine/snapshot.h"
#include "support/dice.h"
#include "support/scene.h"
#include "support/test.h"
#include "vm/fast/phrases.h"

enum {
    PROGRAMS = 120,
    STATEMENTS = 40,
    LABEL_SPACING = 4,
    PAUSES = 12,
    MAX_STEPS = 6000,
};

typedef struct Writer {
    Dice *dice;
    AgeBuffer text;
    const char *callees[3]; /* of the script being written; NULL if it calls none */
} Writer;

#define PICK(writer, ...)                            \
    pick(writer, (const char *const[]){__VA_ARGS__}, \
         sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *))

static const char *pick(Writer *writer, const char *const *choices, size_t count)
{
    return choices[dice_roll(writer->dice, (uint32_t)count)];
}

/* Few cells, so that instructions meet; one on a page of its own, and one that makes a bare bank move. */
static const char *variable(Writer *writer)
{
    if (dice_roll(writer->dice, 30) == 0)
        return PICK(writer, "g[5000]", "g[70000]", "gp[0]", "gf[0]", "lf[0]", "gfp[0]");
    return PICK(writer, "l[0]", "l[1]", "l[2]", "l[3]", "g[0]", "g[1]", "g[2]", "lp[0]", "lp[1]");
}

static const char *number(Writer *writer)
{
    return PICK(writer, "0", "1", "1", "2", "3", "7", "-1", "0x80000000", "0x7fffffff");
}

static const char *string_variable(Writer *writer)
{
    if (dice_roll(writer->dice, 30) == 0)
        return PICK(writer, "ls[2]", "gs[3000]", "lsp[1]");
    return PICK(writer, "ls[0]", "ls[1]", "gs[0]", "gs[1]", "lsp[0]");
}

/* v is a variable, n a number, r either, p a reference, a an array, q a queue, S a string variable, s any
 * string, and l a label or none. */
static const char *operand(Writer *writer, char kind)
{
    switch (kind) {
    case 'v':
        return variable(writer);
    case 'r':
        return dice_roll(writer->dice, 3) > 0 ? variable(writer) : number(writer);
    case 'n':
        return number(writer);
    case 'S':
        return string_variable(writer);
    case 's':
        return dice_roll(writer->dice, 2)
                   ? string_variable(writer)
                   : PICK(writer, "\"\"", "\"a\"", "\"1\"", "\"a longer text than most of these\"", "l[0]");
    case 'p':
        return PICK(writer, "lp[0]", "lp[0]", "lp[1]", "gp[0]");
    case 'a':
        return PICK(writer, "g[0]", "g[1020]", "l[0]", "lp[1]");
    case 'q':
        return PICK(writer, "0", "0", "1", "10");
    default:
        return "none";
    }
}

static void put_instruction(Writer *writer, const char *name, const char *operands)
{
    age_buffer_printf(&writer->text, " %s", name);
    for (const char *kind = operands; *kind; kind++) {
        age_buffer_put_text(&writer->text, kind == operands ? " " : ", ");
        if (*kind == 'l' && dice_roll(writer->dice, 2) == 0)
            age_buffer_printf(&writer->text, "at%u", dice_roll(writer->dice, STATEMENTS / LABEL_SPACING));
        else
            age_buffer_put_text(&writer->text, operand(writer, *kind));
    }
    age_buffer_put_text(&writer->text, "\n");
}

static void put_string_statement(Writer *writer)
{
    switch (dice_roll(writer->dice, 6)) {
    case 0:
        put_instruction(writer, "concat", "Sss");
        break;
    case 1:
        put_instruction(writer, "set-string", "Ss");
        break;
    case 2:
        put_instruction(writer, "int-to-string", "Sr");
        break;
    case 3:
        put_instruction(writer, PICK(writer, "string-equals", "string-not-equals"), "vss");
        break;
    case 4:
        put_instruction(writer, "byte-string-length", "vs");
        break;
    default:
        put_instruction(writer,
                        PICK(writer, "lookup-array lsp[0], gs[0],", "lookup-array lsp[0], ls[0],",
                             "lookup-array-2d lsp[0], gs[0], 0, 2,"),
                        "r");
    }
}

/* The runs of instructions that the executor has code of its own for. */
static void put_phrase(Writer *writer)
{
    const char *test = PICK(writer, "eq", "ne", "lt", "lte", "gr", "gre", "and", "add", "mov");
    bool counts = dice_roll(writer->dice, 4) == 0;
    if (counts)
        put_instruction(writer, "add l[2], l[2],", "n");
    else
        put_instruction(writer,
                        PICK(writer, "lookup-array lp[0], g[0],", "lookup-array lp[0], l[0],",
                             "lookup-array-2d lp[0], g[0], 1, 2,"),
                        "r");
    if (strcmp(test, "mov") == 0) {
        put_instruction(writer, "mov lp[0],", "r");
        return;
    }
    age_buffer_printf(&writer->text, " %s l[3], %s,", counts ? "lt" : test, counts ? "l[2]" : "lp[0]");
    put_instruction(writer, "", PICK(writer, "n", "r"));
    if (dice_roll(writer->dice, 2))
        put_instruction(writer, "jcc l[3], none,", "l");
}

static const char *script_call(Writer *writer)
{
    return writer->callees[0] ? writer->callees[dice_roll(writer->dice, 3)] : "no-op";
}

static void put_rare_statement(Writer *writer, bool is_root)
{
    const char *call =
        is_root && dice_roll(writer->dice, 3) == 0 ? "call-preloaded-script-slot 9" : script_call(writer);
    switch (dice_roll(writer->dice, 8)) {
    case 0:
        put_instruction(writer, "enqueue-int", "qr");
        break;
    case 1:
        put_instruction(writer, "try-dequeue-int", "qvv");
        break;
    case 2:
        if (dice_roll(writer->dice, 2))
            put_instruction(writer, "call", "l");
        else
            put_instruction(writer, "call routine", "");
        break;
    case 3:
        put_instruction(writer, is_root ? call : PICK(writer, "exit", "ret"), "");
        break;
    case 4:
        put_instruction(writer, PICK(writer, "bit-set", "absolute-value"), "vr");
        break;
    case 5:
        put_instruction(writer, "jmp", "l");
        break;
    default:
        put_instruction(writer,
                        PICK(writer, "sleep 0", "swap-global-banks", "concat ls[0], l[0], \"a\"",
                             "u00417F90 0", "zero-int-range g[1], 2", "concat gs[0], gs[0], \"a\"",
                             "set-string gs[0], ls[0]", "random-modulo l[2], 9", call),
                        "");
    }
}

static void put_statement(Writer *writer, bool is_root)
{
    switch (dice_roll(writer->dice, 13)) {
    case 0:
        put_instruction(writer, "mov", "vr");
        break;
    case 1:
    case 2:
        put_instruction(
            writer, PICK(writer, "add", "sub", "mul", "div", "mod", "and", "or", "sar", "shl", "eq"), "vrr");
        break;
    case 3:
        put_instruction(
            writer, PICK(writer, "eq l[3],", "ne l[3],", "lt l[3],", "lte l[3],", "gr l[3],", "gre l[3],"),
            "rr");
        put_instruction(writer, "jcc l[3],", "ll");
        break;
    case 4:
        put_instruction(writer, "lookup-array", "par");
        put_instruction(writer, PICK(writer, "mov lp[0],", "mov l[1],", "add lp[0], lp[0],"), "r");
        break;
    case 5:
        put_instruction(writer, "lookup-array-2d", "parrr");
        put_instruction(writer, "jcc", "rll");
        break;
    case 6:
    case 7:
        put_phrase(writer);
        break;
    case 8:
    case 9:
        put_string_statement(writer);
        break;
    case 10:
        put_instruction(writer, script_call(writer), "");
        break;
    default:
        put_rare_statement(writer, is_root);
    }
}

static void put_script(Writer *writer, bool is_root)
{
    age_buffer_put_text(&writer->text, " take-address lp[0], g[3]\n take-address lp[1], l[1]\n");
    age_buffer_put_text(&writer->text, " take-address gfp[0], gf[0]\n mov-float gf[0], -2.5\n");
    age_buffer_put_text(&writer->text, " take-address lsp[0], gs[1]\n");
    for (int i = 0; i < STATEMENTS; i++) {
        if (i % LABEL_SPACING == 0)
            age_buffer_printf(&writer->text, "at%d: add l[0], l[0], 1\n", i / LABEL_SPACING);
        put_statement(writer, is_root);
    }
    age_buffer_put_text(&writer->text, is_root ? " jmp at0\n" : " exit\n");
    age_buffer_put_text(&writer->text, "routine: add g[2], g[2], 1\n ret\n");
}

static char *random_program(Dice *dice)
{
    Writer writer = {dice, .callees = {"call-script @HELPER", "call-script @SMALL", "call-script @SUMS"}};
    age_buffer_put_text(
        &writer.text,
        "; given: revision 450\n; given: setting ENABLEMEMFLIP 1\n preload-script-slot @HELPER, 9\n");
    put_script(&writer, true);
    age_buffer_put_text(&writer.text, "; script: HELPER\n");
    writer.callees[0] = "call-script @LARGE";
    put_script(&writer, false);

    /* These two always return, take turns in one frame, and show any local that a call leaves behind. */
    age_buffer_put_text(&writer.text, "; script: SMALL\n add g[1], g[1], l[0]\n mov l[0], g[0]\n"
                                      " take-address gp[0], l[0]\n concat ls[0], ls[0], \"b\"\n"
                                      " set-string gs[1], ls[0]\n exit\n");
    age_buffer_put_text(&writer.text, "; script: LARGE\n add g[1], l[0], l[20]\n mov l[20], 5\n"
                                      " take-address lp[6], g[0]\n mov-float lf[1], 1.5\n"
                                      " concat ls[3], ls[3], \"c\"\n call-script @SMALL\n exit\n");

    /* This one mostly keeps to integers, so that its frame stays unfinished. Now and then it does one of the
     * things that need the frame, or leaves something in each of the other banks. */
    age_buffer_printf(&writer.text,
                      "; script: SUMS\n add g[1], g[1], l[0]\n add g[4], g[4], 1\n mod l[0], g[4], 3\n"
                      " lookup-array lp[0], l[0], 0\n jcc lp[0], done, none\n %s\n"
                      " add-float lf[0], lf[0], 1.5\n mov-float gf[1], lf[0]\n concat ls[0], ls[0], \"d\"\n"
                      "done: exit\nroutine: ret\n",
                      PICK(&writer, "call routine", "set-string gs[1], ls[0]",
                           "lookup-array lsp[0], gs[0], 1\n set-string gs[0], lsp[0]",
                           "byte-string-length g[1], ls[0]", "string-equals g[1], ls[0], \"\"",
                           "int-to-string ls[0], g[4]", "call-script @SMALL", "div g[1], 1, l[0]"));
    return age_buffer_take_text(&writer.text);
}

static AgeBytes bytes_of(const AgeBlock *block)
{
    return block ? (AgeBytes){block->data, block->size} : (AgeBytes){0};
}

/* A snapshot takes only the pages that are marked as written, so this checks the marks as well. */
static bool states_match(Scene *a, Scene *b)
{
    AgeState first = age_snapshot_capture(a->machine);
    AgeState second = age_snapshot_capture(b->machine);
    bool equal = age_bytes_equal(age_buffer_bytes(&first.bytes), age_buffer_bytes(&second.bytes)) &&
                 first.blocks.count == second.blocks.count;
    for (size_t i = 0; equal && i < first.blocks.count; i++)
        equal = age_bytes_equal(bytes_of(first.blocks.items[i]), bytes_of(second.blocks.items[i]));
    age_state_free(&first);
    age_state_free(&second);
    return equal;
}

static bool traces_match(const AgeTraceRecording *a, const AgeTraceRecording *b)
{
    bool equal = a->events.count == b->events.count;
    for (size_t i = 0; equal && i < a->events.count; i++) {
        const AgeTraceEvent *first = &a->events.items[i];
        const AgeTraceEvent *second = &b->events.items[i];
        equal = first->kind == second->kind && first->pc == second->pc && first->steps == second->steps &&
                first->depth == second->depth &&
                (first->kind != AGE_TRACE_WARNING || strcmp(first->warning.text, second->warning.text) == 0);
    }
    return equal;
}

static void run_to(Scene *scene, uint64_t step)
{
    AgeError error;
    scene->machine->engine->step_limit = MAX_STEPS;
    age_engine_pause_at(scene->machine->engine, step);
    assert_succeeds(scene_run(scene, &error), error);
}

/* What the programs have reached, so that the test cannot pass by missing a part of the fast path. */
typedef struct Coverage {
    bool kinds[AGE_MICRO_KINDS];
    bool phrases[AGE_NO_PHRASE + 1];
    bool quick_call;
} Coverage;

static void note_coverage(const AgeFastPath *fast_path, Coverage *coverage)
{
    AGE_EACH (superblock, &fast_path->superblocks) {
        for (const AgeMicroOp *op = (*superblock)->ops; op < (*superblock)->ops + (*superblock)->op_count;
             op++) {
            AgePhrase phrases[2];
            age_find_phrases(op, phrases);
            coverage->kinds[op->kind] = coverage->phrases[phrases[0]] = true;
            coverage->quick_call |= op->kind == AGE_MICRO_CALL_SCRIPT && op->outer_call;
        }
    }
}

/* Returns whether the fast path had any part in it. */
static bool compare_paths(const char *program, Dice *dice, Coverage *coverage)
{
    Scene *fast = scene_new(program);
    Scene *plain = scene_new(program);
    age_fast_path_free(plain->machine->engine->vm.fast_path);
    plain->machine->engine->vm.fast_path = NULL;
    /* Script calls take their short cut only while they are not traced. */
    fast->machine->engine->vm.setup.sink.warnings_only = plain->machine->engine->vm.setup.sink.warnings_only =
        dice_roll(dice, 3) > 0;

    bool went_fast = false;
    uint64_t step = 0;
    for (int pause = 0; pause <= PAUSES; pause++) {
        step = pause < PAUSES ? step + dice_roll(dice, MAX_STEPS / PAUSES) : UINT64_MAX;
        run_to(fast, step);
        run_to(plain, step);
        if (!states_match(fast, plain) || !traces_match(&fast->trace, &plain->trace))
            fail_msg("the paths part before step %llu of:\n%s", (unsigned long long)step, program);
        went_fast |= fast->machine->engine->vm.fast_path->superblocks.count > 0;
        note_coverage(fast->machine->engine->vm.fast_path, coverage);
    }
    scene_free(fast);
    scene_free(plain);
    return went_fast;
}

TEST(random_programs_run_alike_on_both_paths)
{
    Dice dice = dice_new();
    unsigned long programs = number_from_environment("AGEVM_PROGRAMS", PROGRAMS);
    unsigned long went_fast = 0;
    Coverage coverage = {0};
    for (unsigned long i = 0; i < programs; i++) {
        char *program = random_program(&dice);
        went_fast += compare_paths(program, &dice, &coverage);
        free(program);
    }
    assert_true(went_fast > programs * 3 / 4);
    assert_true(coverage.quick_call);
    for (int kind = 0; kind <= AGE_MICRO_LOOKUP_LOAD; kind++) {
        if (!coverage.kinds[kind])
            fail_msg("no program has a micro-operation of kind %d", kind);
    }
    for (int phrase = 0; phrase < AGE_NO_PHRASE; phrase++) {
        if (!coverage.phrases[phrase])
            fail_msg("no program has phrase %d", phrase);
    }
}

/* The dividends lie around the divisor's highest multiple, where a reciprocal's rounding would show first. */
TEST(dividing_by_a_literal_is_exact)
{
    static const int32_t divisors[] = {1,   2,     3,     7,       100,           251,
                                       641, 65536, 65537, 1 << 30, (1 << 30) + 1, INT32_MAX};
    Dice dice = dice_new();
    for (size_t i = 0; i < AGE_COUNT_OF(divisors); i++) {
        int32_t divisor = divisors[i];
        char *program = age_format("again: add l[0], l[0], 1\n and l[1], l[0], 7\n add l[1], l[1], %d\n"
                                   " div l[2], l[1], %d\n mod l[3], l[1], %d\n mul g[0], g[0], 31\n"
                                   " add g[0], g[0], l[2]\n add g[1], g[1], l[3]\n jmp again\n",
                                   INT32_MAX / divisor * divisor - 4, divisor, divisor);
        assert_true(compare_paths(program, &dice, &(Coverage){0}));
        free(program);
    }
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_programs_run_alike_on_both_paths),
        cmocka_unit_test(dividing_by_a_literal_is_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
