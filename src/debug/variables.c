#include "debug/variables.h"

#include <inttypes.h>

#include "base/printable.h"

void age_variables_free(AgeVariables *variables)
{
    AGE_EACH (variable, variables) {
        free(variable->name);
        free(variable->value);
    }
    age_array_free(variables);
}

/* Both texts are heap strings, which the list takes over. */
static void add(AgeVariables *variables, char *name, char *value)
{
    age_array_push(variables, (AgeDebugVariable){name, value});
}

static void add_cells(const AgeDebugScope *scope, char *name, AgeCells cells, AgeVariables *variables)
{
    AgeBuffer value = {0};
    age_put_cells(&scope->engine->vm, cells, scope->symbols, &value);
    age_array_push(variables, (AgeDebugVariable){name, age_buffer_take_text(&value), cells});
}

static void add_cell(const AgeDebugScope *scope, AgeRef cell, AgeVariables *variables)
{
    AgeBuffer name = {0};
    age_put_cell_name(&scope->engine->vm, cell, scope->symbols, &name);
    add_cells(scope, age_buffer_take_text(&name), (AgeCells){cell, 1}, variables);
}

void age_list_elements(const AgeDebugScope *scope, AgeCells cells, AgeVariables *variables)
{
    for (uint32_t i = 0; i < cells.count; i++)
        add_cell(scope, age_ref_plus(cells.first, (int32_t)i), variables);
}

static bool is_empty(const AgeBank *bank, uint32_t index)
{
    if (bank->kind == AGE_BANK_STRING)
        return bank->strings[index].length == 0;
    return bank->kind >= AGE_BANK_INT_REF ? bank->refs[index].serial == 0 : bank->ints[index] == 0;
}

static void list_named(const AgeDebugScope *scope, const AgeBank *bank, uint32_t type,
                       AgeVariables *variables)
{
    const AgeVm *vm = &scope->engine->vm;
    uint32_t extent = age_bank_extent(vm, bank);
    AGE_EACH (symbol, scope->symbols) {
        if (symbol->type != type || symbol->index >= extent)
            continue;
        AgeCells cells = {age_ref_to(bank, (int32_t)symbol->index),
                          AGE_MIN(symbol->length, extent - symbol->index), symbol->length > 1};
        add_cells(scope, age_strdup(symbol->name), cells, variables);
    }
}

static void list_unnamed(const AgeDebugScope *scope, const AgeBank *bank, uint32_t type,
                         AgeVariables *variables)
{
    uint32_t count = 0;
    for (uint32_t index = 0; index < bank->count; index++) {
        if (!age_bank_page_in_use(bank, index >> AGE_PAGE_SHIFT))
            index |= AGE_PAGE_CELLS - 1;
        else if (!is_empty(bank, index) && !age_symbols_at(scope->symbols, type, index) &&
                 ++count <= AGE_MAX_UNNAMED_LISTED)
            add_cell(scope, age_ref_to(bank, (int32_t)index), variables);
    }
    if (count > AGE_MAX_UNNAMED_LISTED)
        add(variables, age_format("%s[...]", age_bank_prefix(type)),
            age_format("%" PRIu32 " more cells are in use", count - AGE_MAX_UNNAMED_LISTED));
}

static void list_banks(const AgeDebugScope *scope, const AgeBank *banks, uint32_t first_type,
                       AgeVariables *variables)
{
    for (uint32_t kind = 0; kind < AGE_BANK_KINDS; kind++)
        list_named(scope, &banks[kind], first_type + kind, variables);
    for (uint32_t kind = 0; kind < AGE_BANK_KINDS; kind++)
        list_unnamed(scope, &banks[kind], first_type + kind, variables);
}

void age_list_globals(const AgeDebugScope *scope, AgeVariables *variables)
{
    AgeDebugScope whole_game = {scope->engine, -1, scope->globals, scope->globals};
    list_banks(&whole_game, scope->engine->vm.globals, AGE_OPERAND_GLOBAL_INT, variables);
}

void age_list_locals(const AgeDebugScope *scope, AgeVariables *variables)
{
    if (scope->frame >= 0)
        list_banks(scope, scope->engine->vm.frames[scope->frame].locals, AGE_OPERAND_LOCAL_INT, variables);
}

static char *describe_surface(const AgeEngine *engine, int32_t slot)
{
    const AgeCatalogHost *catalog = &engine->host.catalog;
    const AgeSurface *surface = age_surface(&engine->gfx, slot);
    int32_t resource = surface ? engine->gfx.records[slot].resource : AGE_NO_RESOURCE;
    const char *name = resource == AGE_NO_RESOURCE ? NULL : catalog->name(catalog->context, resource);
    AgeBuffer text = {0};
    age_buffer_printf(&text, "%" PRId32 " (", slot);
    if (surface && !name)
        age_buffer_printf(&text, "%" PRId32 "x%" PRId32, surface->width, surface->height);
    else
        age_buffer_put_printable(&text, name ? name : "empty");
    age_buffer_put_u8(&text, ')');
    return age_buffer_take_text(&text);
}

static char *summarize(const AgeEngine *engine, const AgeGfxNode *node)
{
    const AgeObject *object = node->object;
    if (!object || !(object->flags & AGE_OBJECT_BOUND))
        return age_strdup(node->polygon ? "a polygon" : "not drawn");
    char *surface = describe_surface(engine, object->surface);
    char *summary = age_format("%" PRId32 "x%" PRId32 " of surface %s at %g, %g, colour 0x%08" PRIx32,
                               age_rect_width(object->source), age_rect_height(object->source), surface,
                               (double)object->position.x, (double)object->position.y, object->pose.color);
    free(surface);
    return summary;
}

void age_list_objects(const AgeEngine *engine, AgeVariables *variables)
{
    AGE_EACH (node, &engine->gfx.nodes)
        age_array_push(variables, (AgeDebugVariable){age_format("%" PRId32, node->handle),
                                                     summarize(engine, node), .handle = node->handle});
}

static void add_vector(AgeVariables *variables, const char *name, AgeVector vector)
{
    add(variables, age_strdup(name),
        age_format("%g, %g, %g", (double)vector.x, (double)vector.y, (double)vector.z));
}

static void add_paint(const AgeEngine *engine, int32_t surface, uint32_t color, int32_t blend_mode,
                      AgeVariables *variables)
{
    add(variables, age_strdup("surface"), describe_surface(engine, surface));
    add(variables, age_strdup("colour"), age_format("0x%08" PRIx32, color));
    add(variables, age_strdup("blend mode"), age_format("%" PRId32, blend_mode));
}

static void list_object(const AgeEngine *engine, const AgeObject *object, AgeVariables *variables)
{
    static const char *const animations[] = {"none", "one-shot", "cyclic", "one-shot and cyclic"};
    AgeRect source = object->source;
    add(variables, age_strdup("drawn"), age_strdup(object->flags & AGE_OBJECT_BOUND ? "yes" : "no"));
    add_paint(engine, object->surface, object->pose.color, object->blend_mode, variables);
    add(variables, age_strdup("source"),
        age_format("%" PRId32 "x%" PRId32 " at %" PRId32 ", %" PRId32, age_rect_width(source),
                   age_rect_height(source), source.left, source.top));
    add_vector(variables, "position", object->position);
    add_vector(variables, "anchor", object->anchor);
    add_vector(variables, "translation", object->pose.translation);
    add_vector(variables, "scale", object->pose.scale);
    add_vector(variables, "axis", object->pose.rotation.axis);
    add(variables, age_strdup("degrees"), age_format("%g", (double)object->pose.rotation.degrees));
    add(variables, age_strdup("animation"),
        age_strdup(
            animations[(object->flags & (AGE_OBJECT_ONE_SHOT | AGE_OBJECT_CYCLIC)) / AGE_OBJECT_ONE_SHOT]));
}

void age_list_object_fields(const AgeEngine *engine, int32_t handle, AgeVariables *variables)
{
    AGE_EACH (node, &engine->gfx.nodes) {
        const AgePolygon *polygon = node->handle == handle ? node->polygon : NULL;
        if (node->handle == handle && node->object)
            list_object(engine, node->object, variables);
        if (polygon)
            add(variables, age_strdup("polygon"),
                age_format("a %s of %zu vertices", polygon->fan ? "fan" : "strip", polygon->vertices.count));
        if (polygon && !node->object)
            add_paint(engine, polygon->surfaces[0], polygon->color, polygon->blend_mode, variables);
    }
}
