#include "tools/convert/converter.h"

#include "base/file.h"
#include "formats/file_name.h"
#include "tools/output/folder.h"

typedef struct Conversion {
    char *input;
    char *output;
    const char *clash; /* an input that `output` would replace, or that gives the same output */
    uint64_t size;     /* of the input */
} Conversion;

typedef struct ConversionPlan {
    const AgeConverter *converter;
    AgeOutputGuard *guard;
    char *folder;
    AgeOutputFolder *output; /* NULL if the user named the one file to write */
    AGE_ARRAY(Conversion) conversions;
} ConversionPlan;

static bool goes_into_folder(const char *input, const char *output)
{
    return age_is_folder(input) || age_is_folder(output) || !*age_path_name(output);
}

char *age_converter_folder(const char *input, const char *output)
{
    return goes_into_folder(input, output) ? age_strdup(output) : age_path_folder(output);
}

static bool convert_file(void *context, size_t index, AgeError *error)
{
    const ConversionPlan *plan = context;
    const Conversion *conversion = &plan->conversions.items[index];
    if (conversion->clash)
        return age_fail(error, "%s: not converted, because its result would clash with %s", conversion->input,
                        conversion->clash);
    if (plan->output && age_output_folder_has_failed(plan->output))
        return true;
    const AgeConverter *converter = plan->converter;
    AgeBuffer result = {0};
    bool ok = converter->convert(converter->context, conversion->input, conversion->output, &result, error);
    if (ok && plan->output)
        age_output_folder_put(plan->output, age_path_name(conversion->output), age_buffer_bytes(&result));
    else if (ok)
        ok = age_output_named_file(plan->guard, conversion->output, converter->maker,
                                   age_buffer_bytes(&result), error);
    age_buffer_free(&result);
    return ok;
}

/* Takes `input`. */
static void add_to_folder(ConversionPlan *plan, char *input)
{
    const char *extension = plan->converter->extension(plan->converter->context, input);
    char *name = age_file_name_with_extension(age_path_name(input), extension);
    age_array_push(&plan->conversions, (Conversion){input, age_path_join(plan->folder, name)});
    free(name);
}

static void find_clashes(ConversionPlan *plan, bool in_place)
{
    AgeNameMap owners = {0};
    for (uint32_t i = 0; in_place && i < plan->conversions.count; i++)
        age_file_names_set(&owners, age_path_name(plan->conversions.items[i].input), i);
    for (uint32_t i = 0; i < plan->conversions.count; i++) {
        Conversion *conversion = &plan->conversions.items[i];
        uint32_t owner;
        if (age_file_names_get(&owners, age_path_name(conversion->output), &owner))
            conversion->clash = plan->conversions.items[owner].input;
        else
            age_file_names_set(&owners, age_path_name(conversion->output), i);
    }
    age_name_map_free(&owners);
}

static bool plan_folder(ConversionPlan *plan, const char *input, AgeError *error)
{
    AgeStringList names = {0};
    if (!age_folder_list(input, &names, error))
        return false;
    AGE_EACH (name, &names)
        if (plan->converter->takes(*name))
            add_to_folder(plan, age_path_join(input, *name));
    age_string_list_free(&names);
    if (plan->conversions.count == 0)
        return age_fail(error, "%s: %s", input, plan->converter->none_found);
    find_clashes(plan, age_is_same_file(input, plan->folder));
    return true;
}

static void plan_file(ConversionPlan *plan, const char *input, const char *output)
{
    if (goes_into_folder(input, output))
        add_to_folder(plan, age_strdup(input));
    else
        age_array_push(&plan->conversions, (Conversion){age_strdup(input), age_strdup(output)});
}

typedef struct Job {
    uint64_t size;
    size_t index;
} Job;

static int compare_jobs(const void *left, const void *right)
{
    const Job *a = left;
    const Job *b = right;
    return a->size != b->size ? (a->size < b->size) - (a->size > b->size)
                              : (a->index > b->index) - (a->index < b->index);
}

/* A few scripts of a game are as large as all the others. One that came last would keep a core at work while
 * the rest had none. Returns a heap array. */
static size_t *largest_first(const ConversionPlan *plan)
{
    size_t count = plan->conversions.count;
    Job *jobs = age_alloc(count, sizeof *jobs);
    for (size_t i = 0; i < count; i++)
        jobs[i] = (Job){plan->conversions.items[i].size, i};
    qsort(jobs, count, sizeof *jobs, compare_jobs);
    size_t *order = age_alloc(count, sizeof *order);
    for (size_t i = 0; i < count; i++)
        order[i] = jobs[i].index;
    free(jobs);
    return order;
}

static bool convert_into_folder(ConversionPlan *plan, AgeBatch *batch, AgeError *error)
{
    AGE_EACH (conversion, &plan->conversions)
        conversion->size = age_guard_add_input(plan->guard, conversion->input);
    plan->output = age_output_folder_open(plan->guard, plan->folder, plan->converter->maker, error);
    if (!plan->output)
        return false;
    size_t *order = largest_first(plan);
    age_batch_run_in_order(batch, order, plan->conversions.count, convert_file, plan);
    free(order);
    bool ok = age_output_folder_commit(plan->output, error);
    age_output_folder_free(plan->output);
    return ok;
}

bool age_converter_run(const AgeConverter *converter, AgeOutputGuard *guard, const char *input,
                       const char *output, AgeBatch *batch, AgeError *error)
{
    ConversionPlan plan = {converter, guard, age_converter_folder(input, output)};
    bool ok = true;
    if (age_is_folder(input))
        ok = plan_folder(&plan, input, error);
    else
        plan_file(&plan, input, output);
    if (goes_into_folder(input, output))
        ok = ok && convert_into_folder(&plan, batch, error);
    else
        age_batch_run(batch, 1, convert_file, &plan);
    AGE_EACH (conversion, &plan.conversions) {
        free(conversion->input);
        free(conversion->output);
    }
    age_array_free(&plan.conversions);
    free(plan.folder);
    return ok;
}
