/* Quick saves of every version, through the migration and into a machine. An input is a file's header and
 * then its body unpacked, because a change to a packed body would only ever fail the checksum. */
#include <zlib.h>
#include <zstd.h>

#include "arena.h"
#include "engine/dispatch.h"
#include "formats/fields.h"
#include "formats/snapshot_file.h"
#include "machine/snapshot.h"
#include "seeds.h"

enum {
    HEADER_SIZE = 32,
    VERSION_AT = 8,
    BODY_SIZE_AT = 12,
    FIRST_ZSTD_VERSION = 3,
    MAX_INPUT_SIZE = 1 << 18,
    MAX_KEPT_BLOCK = 1 << 14,
};

/* The arena is not the game that the seeds are from, so their scripts and pictures are not found there. Each
 * of the engine's parts is therefore restored by itself, and a failure of one does not hide the next. */
static void restore_parts(const AgeState *state)
{
    AgeError error;
    AgeMachine *machine = age_machine_new(arena_game(), &(AgeMachineOptions){0}, &error);
    REQUIRE(machine);
    for (const AgeSubsystem *const *part = age_engine_subsystems; *part; part++) {
        if (!(*part)->transfer)
            continue;
        AgeStateStream stream = age_state_restore_from(state);
        age_state_begin_section(&stream, (*part)->section);
        (*part)->transfer(machine->engine, &stream);
        age_state_end_section(&stream);
    }
    age_snapshot_try_restore(machine, state, AGE_RESTORE_EXACT);
    age_machine_free(machine);
}

static bool read_file(AgeBytes file)
{
    AgeSnapshotContext context;
    AgeState state = {0};
    AgeError error;
    if (!age_snapshot_file_read(file, &context, &state, &error))
        return fuzz_refused(&error);
    restore_parts(&state);
    age_state_free(&state);
    return true;
}

static bool uses_zstd(const uint8_t *header)
{
    return age_load_u32(header + VERSION_AT) >= FIRST_ZSTD_VERSION;
}

static bool run_snapshot_file(AgeBytes input)
{
    if (input.size < HEADER_SIZE)
        return read_file(input);
    AgeBuffer file = {0};
    age_buffer_put(&file, input.data, HEADER_SIZE);
    AgeBytes body = {input.data + HEADER_SIZE, input.size - HEADER_SIZE};
    uLongf size = AGE_MAX(compressBound(body.size), ZSTD_compressBound(body.size));
    age_buffer_reserve(&file, size);
    if (uses_zstd(file.data)) {
        age_store_u32(file.data + BODY_SIZE_AT, (uint32_t)body.size); /* it must be exact */
        size = ZSTD_compress(file.data + file.size, size, body.data, body.size, 1);
        REQUIRE(!ZSTD_isError(size));
    } else {
        REQUIRE(compress2(file.data + file.size, &size, body.data, body.size, Z_NO_COMPRESSION) == Z_OK);
    }
    file.size += size;
    age_buffer_put_u32(&file, (uint32_t)crc32_z(0, file.data, file.size));
    bool read = read_file(age_buffer_bytes(&file));
    age_buffer_free(&file);
    return read;
}

/* Pixels are nine tenths of a body and mean nothing to a parser, so the large blocks are emptied. */
static void put_without_pixels(AgeBytes body, AgeBuffer *seed)
{
    AgeReader reader = {body};
    age_read_counted(&reader, 1);
    uint32_t blocks = age_read_u32(&reader);
    age_buffer_put(seed, body.data, reader.position);
    for (uint32_t i = 0; i < blocks; i++) {
        uint32_t first_use = age_read_u32(&reader);
        age_buffer_put_u32(seed, first_use);
        if (first_use != i)
            continue;
        AgeBytes content = age_read_counted(&reader, 1);
        size_t kept = content.size <= MAX_KEPT_BLOCK ? content.size : 0;
        age_buffer_put_u32(seed, (uint32_t)kept);
        age_buffer_put(seed, content.data, kept);
    }
}

static void make_snapshot_file_seeds(Seeds *seeds)
{
    Seeds files = {0};
    seeds_add_files(&files, "tests/saves/snapshots/version-*.ags");
    AGE_EACH (file, &files) {
        AgeBuffer seed = {0};
        age_buffer_put(&seed, file->data, HEADER_SIZE);
        uLongf size = age_load_u32(file->data + BODY_SIZE_AT);
        uint8_t *body = age_alloc(size, 1);
        AgeBytes packed = {file->data + HEADER_SIZE, file->size - HEADER_SIZE - sizeof(uint32_t)};
        REQUIRE(uses_zstd(file->data) ? ZSTD_decompress(body, size, packed.data, packed.size) == size
                                      : uncompress(body, &size, packed.data, packed.size) == Z_OK);
        put_without_pixels((AgeBytes){body, size}, &seed);
        free(body);
        REQUIRE(seed.size <= MAX_INPUT_SIZE);
        seeds_add(seeds, &seed);
    }
    seeds_free(&files);
}

const FuzzTarget snapshot_file_target = {"snapshot-file", MAX_INPUT_SIZE, run_snapshot_file,
                                         make_snapshot_file_seeds};
