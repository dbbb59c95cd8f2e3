/* The file is a header, an optional preview, a packed body, and a CRC-32 of them all. The body holds the
 * state's bytes, and then for each of its blocks the position of that block's first use, followed by its
 * content if this is that use. */
#include "formats/snapshot_file.h"

#include <zlib.h>
#include <zstd.h>

#include "base/map.h"
#include "formats/fields.h"
#include "formats/file_kind.h"
#include "formats/picture.h"

#define TAG "AGEVMSNP"
#define PREVIEW_TAG "INFO" /* no packed body starts with this letter */

enum {
    HEADER_SIZE = 32,
    CHECKSUM_SIZE = 4,
    MAX_BODY_SIZE = 1 << 28,
    MAX_DEFLATE_RATIO = 1032,
    MAX_BLOCKS = 1 << 22,
    MAX_SPEAKER_SIZE = 256,
    MAX_TEXT_SIZE = 3072,
    MAX_THUMBNAIL_SIZE = 1 << 22,
    FIRST_ZSTD_VERSION = 3, /* earlier bodies are zlib streams */
    ZSTD_LEVEL = 1,
};

bool age_is_snapshot_file(AgeBytes file)
{
    return age_bytes_start_with(file, TAG);
}

static bool read_body(AgeBytes body, AgeState *state)
{
    AgeReader reader = {body};
    AgeBytes bytes = age_read_counted(&reader, 1);
    age_buffer_put(&state->bytes, bytes.data, bytes.size);
    size_t count = age_read_count(&reader, 4);
    for (size_t i = 0; i < count; i++) {
        size_t first_use = age_read_u32(&reader);
        if (first_use > i || i == MAX_BLOCKS || reader.overrun)
            return false;
        AgeBytes content = first_use == i ? age_read_counted(&reader, 1) : (AgeBytes){0};
        AgeBlock *block = first_use == i ? age_block_new(content.data, content.size)
                                         : age_block_retain(state->blocks.items[first_use]);
        age_array_push(&state->blocks, block);
    }
    return !reader.overrun;
}

static bool unpack_body(AgeBytes packed, size_t size, AgeState *state)
{
    bool is_zstd = state->version >= FIRST_ZSTD_VERSION;
    if (is_zstd ? ZSTD_getFrameContentSize(packed.data, packed.size) != size
                : size / MAX_DEFLATE_RATIO > packed.size)
        return false;
    uint8_t *body = age_alloc(size, 1);
    uLongf unpacked_size = size;
    bool ok = (is_zstd ? ZSTD_decompress(body, size, packed.data, packed.size) == size
                       : uncompress(body, &unpacked_size, packed.data, packed.size) == Z_OK) &&
              read_body((AgeBytes){body, unpacked_size}, state);
    free(body);
    return ok;
}

static uint64_t read_u64(AgeReader *reader)
{
    uint64_t low = age_read_u32(reader);
    return low | (uint64_t)age_read_u32(reader) << 32;
}

static bool migrate(AgeState *state)
{
    if (state->version != 1)
        return true;
    AgeBuffer migrated = {0};
    bool ok = age_snapshot_v1_migrate(age_buffer_bytes(&state->bytes), &migrated);
    age_buffer_free(&state->bytes);
    state->bytes = migrated;
    return ok;
}

/* A preview is its tag and two counted parts: the text with its CRC-32, and the thumbnail. */
typedef struct PreviewParts {
    AgeBytes text;
    size_t picture_size;
} PreviewParts;

/* Leaves the reader at the thumbnail, or at the body if there is no preview. */
static PreviewParts read_preview_parts(AgeReader *reader)
{
    age_reader_seek(reader, HEADER_SIZE);
    AgeBytes rest = {reader->bytes.data + reader->position, age_reader_left(reader)};
    if (reader->overrun || !age_bytes_start_with(rest, PREVIEW_TAG))
        return (PreviewParts){0};
    age_read_bytes(reader, strlen(PREVIEW_TAG));
    AgeBytes text = age_read_counted(reader, 1);
    return (PreviewParts){text, age_read_u32(reader)};
}

static bool fail_on_checksum(AgeError *error)
{
    return age_fail(error, "it is cut short or damaged: its checksum does not match");
}

static bool ends_in_checksum(AgeBytes bytes, size_t least)
{
    size_t size = bytes.size - CHECKSUM_SIZE;
    return bytes.size >= least + CHECKSUM_SIZE &&
           crc32_z(0, bytes.data, size) == age_load_u32(bytes.data + size);
}

typedef struct Header {
    uint32_t version;
    uint32_t body_size;
} Header;

static bool read_header(AgeReader *reader, Header *header, AgeSnapshotContext *context, AgeError *error)
{
    age_reader_seek(reader, strlen(TAG));
    header->version = age_read_u32(reader);
    header->body_size = age_read_u32(reader);
    context->game = read_u64(reader);
    context->scripts = read_u64(reader);
    if (header->version > AGE_STATE_VERSION)
        return age_fail(error, "it has version %u, which needs a newer agevm", header->version);
    return header->body_size <= MAX_BODY_SIZE ||
           age_fail(error, "it unpacks to more than the limit of %d MB", MAX_BODY_SIZE >> 20);
}

bool age_snapshot_file_read(AgeBytes file, AgeSnapshotContext *context, AgeState *state, AgeError *error)
{
    if (!age_is_snapshot_file(file))
        return age_fail_wrong_kind(error, file, "a quick save");
    if (!ends_in_checksum(file, HEADER_SIZE))
        return fail_on_checksum(error);
    AgeReader reader = {{file.data, file.size - CHECKSUM_SIZE}};
    Header header;
    if (!read_header(&reader, &header, context, error))
        return false;
    age_read_bytes(&reader, read_preview_parts(&reader).picture_size);
    state->version = header.version;
    if (header.version > 0 && !reader.overrun &&
        unpack_body(age_read_bytes(&reader, age_reader_left(&reader)), header.body_size, state) &&
        migrate(state))
        return true;
    age_state_free(state);
    return age_fail(error, "it is damaged: its parts do not fit its size");
}

bool age_snapshot_file_read_preview(AgeBytes start, AgeSnapshotContext *context, AgeSnapshotPreview *preview,
                                    AgeError *error)
{
    *preview = (AgeSnapshotPreview){.page = {"", "", AGE_NO_VOICE}};
    if (!age_is_snapshot_file(start))
        return age_fail_wrong_kind(error, start, "a quick save");
    AgeReader reader = {start};
    Header header;
    if (!read_header(&reader, &header, context, error))
        return false;
    PreviewParts parts = read_preview_parts(&reader);
    if (reader.overrun || (parts.text.size > 0 && !ends_in_checksum(parts.text, 0)))
        return fail_on_checksum(error);
    if (parts.text.size == 0)
        return true;
    AgeReader text = {parts.text};
    preview->date = (AgeDate)read_u64(&text);
    preview->page.voice = (int32_t)age_read_u32(&text);
    preview->page.shows_speaker = age_read_u8(&text) != 0;
    preview->page.speaker = age_read_text(&text);
    preview->page.text = age_read_text(&text);
    preview->picture_end = reader.position + AGE_MIN(parts.picture_size, MAX_THUMBNAIL_SIZE);
    return true;
}

/* The thumbnail is the size of a BMP file, and that file as a zlib stream. */
bool age_snapshot_file_read_thumbnail(AgeBytes start, AgeImage *thumbnail)
{
    AgeReader reader = {start};
    AgeReader picture = {age_read_bytes(&reader, read_preview_parts(&reader).picture_size)};
    uLongf size = age_read_u32(&picture);
    AgeBytes packed = age_read_bytes(&picture, age_reader_left(&picture));
    if (packed.size == 0 || size > MAX_THUMBNAIL_SIZE)
        return false;
    uint8_t *bmp = age_alloc(size, 1);
    bool ok = uncompress(bmp, &size, packed.data, packed.size) == Z_OK &&
              age_bmp_decode((AgeBytes){bmp, size}, thumbnail, &(AgeError){0});
    free(bmp);
    return ok;
}

/* ---- Writing ---- */

struct AgeSnapshotWriter {
    AgeBuffer file;      /* as far as it is made */
    AgeBuffer thumbnail; /* as a BMP file, until it is packed */

    /* The body is these blocks in a row: the state's own, and small ones that are made to go between them. */
    AGE_ARRAY(AgeBlock *) pieces;
    size_t pieces_packed;
    uint64_t body_size;
    ZSTD_CCtx *packer;
    uint32_t checksum; /* of the bytes that have been taken */
    bool failed;
};

static void put_u64(AgeBuffer *file, uint64_t value)
{
    age_buffer_put_u32(file, (uint32_t)value);
    age_buffer_put_u32(file, (uint32_t)(value >> 32));
}

static void put_checksum(AgeBuffer *file, size_t start)
{
    age_buffer_put_u32(file, (uint32_t)crc32_z(0, file->data + start, file->size - start));
}

/* Cuts between two characters of UTF-8. */
static void put_cut_text(AgeBuffer *file, const char *text, size_t limit)
{
    size_t size = strnlen(text, limit);
    while (size > 0 && ((uint8_t)text[size] & 0xc0) == 0x80)
        size--;
    age_buffer_put(file, text, size);
    age_buffer_put_u8(file, 0);
}

static void put_preview_text(AgeBuffer *file, const AgeSnapshotPreview *preview)
{
    age_buffer_put_text(file, PREVIEW_TAG);
    age_buffer_put_u32(file, 0);
    size_t start = file->size;
    put_u64(file, (uint64_t)preview->date);
    age_buffer_put_u32(file, (uint32_t)preview->page.voice);
    age_buffer_put_u8(file, preview->page.shows_speaker);
    put_cut_text(file, preview->page.speaker, MAX_SPEAKER_SIZE);
    put_cut_text(file, preview->page.text, MAX_TEXT_SIZE);
    put_checksum(file, start);
    age_store_u32(file->data + start - 4, (uint32_t)(file->size - start));
}

static void pack_thumbnail(AgeSnapshotWriter *writer)
{
    AgeBuffer *file = &writer->file, *bmp = &writer->thumbnail;
    uLongf size = compressBound(bmp->size);
    age_buffer_reserve(file, 8 + size);
    writer->failed |=
        compress2(file->data + file->size + 8, &size, bmp->data, bmp->size, Z_BEST_SPEED) != Z_OK;
    age_buffer_put_u32(file, (uint32_t)(4 + size));
    age_buffer_put_u32(file, (uint32_t)bmp->size);
    file->size += size;
    age_buffer_free(bmp);
}

static void add_piece(AgeSnapshotWriter *writer, AgeBlock *piece)
{
    age_array_push(&writer->pieces, piece);
    writer->body_size += piece->size;
}

static void list_pieces(AgeSnapshotWriter *writer, const AgeState *state)
{
    AgeBuffer between = {0};
    age_buffer_put_u32(&between, (uint32_t)state->bytes.size);
    age_buffer_put(&between, state->bytes.data, state->bytes.size);
    age_buffer_put_u32(&between, (uint32_t)state->blocks.count);
    AgeIntMap first_uses = {0};
    for (uint32_t i = 0; i < state->blocks.count; i++) {
        AgeBlock *block = state->blocks.items[i];
        uint32_t first_use = i;
        bool is_repeated = age_int_map_get(&first_uses, (uintptr_t)block, &first_use);
        age_buffer_put_u32(&between, is_repeated ? first_use : i);
        if (is_repeated)
            continue;
        age_int_map_set(&first_uses, (uintptr_t)block, i);
        age_buffer_put_u32(&between, (uint32_t)block->size);
        add_piece(writer, age_block_new(between.data, between.size));
        add_piece(writer, age_block_retain(block));
        between.size = 0;
    }
    add_piece(writer, age_block_new(between.data, between.size));
    age_int_map_free(&first_uses);
    age_buffer_free(&between);
}

AgeSnapshotWriter *age_snapshot_writer_new(const AgeState *state, AgeSnapshotContext context,
                                           const AgeSnapshotPreview *preview, const AgeImage *thumbnail)
{
    AgeSnapshotWriter *writer = AGE_NEW(AgeSnapshotWriter);
    list_pieces(writer, state);
    writer->packer = ZSTD_createCCtx();
    writer->failed =
        !writer->packer || writer->body_size > MAX_BODY_SIZE ||
        ZSTD_isError(ZSTD_CCtx_setParameter(writer->packer, ZSTD_c_compressionLevel, ZSTD_LEVEL)) ||
        ZSTD_isError(ZSTD_CCtx_setPledgedSrcSize(writer->packer, writer->body_size));
    age_buffer_put_text(&writer->file, TAG);
    age_buffer_put_u32(&writer->file, AGE_STATE_VERSION);
    age_buffer_put_u32(&writer->file, (uint32_t)writer->body_size);
    put_u64(&writer->file, context.game);
    put_u64(&writer->file, context.scripts);
    if (preview) {
        put_preview_text(&writer->file, preview);
        age_bmp_encode(thumbnail, &writer->thumbnail);
    }
    return writer;
}

static void pack_piece(AgeSnapshotWriter *writer, const AgeBlock *piece, bool is_last)
{
    AgeBuffer *file = &writer->file;
    ZSTD_inBuffer input = {piece->data, piece->size};
    for (bool has_more = true; has_more && !writer->failed;) {
        age_buffer_reserve(file, ZSTD_CStreamOutSize());
        ZSTD_outBuffer output = {file->data + file->size, ZSTD_CStreamOutSize()};
        size_t unflushed =
            ZSTD_compressStream2(writer->packer, &output, &input, is_last ? ZSTD_e_end : ZSTD_e_continue);
        writer->failed = ZSTD_isError(unflushed);
        file->size += output.pos;
        has_more = is_last ? unflushed > 0 : input.pos < input.size;
    }
}

bool age_snapshot_writer_step(AgeSnapshotWriter *writer, size_t size)
{
    size_t packed = writer->thumbnail.size;
    if (packed > 0)
        pack_thumbnail(writer);
    while (!writer->failed && packed < size && writer->pieces_packed < writer->pieces.count) {
        const AgeBlock *piece = writer->pieces.items[writer->pieces_packed++];
        pack_piece(writer, piece, writer->pieces_packed == writer->pieces.count);
        packed += piece->size;
    }
    return writer->failed || writer->pieces_packed == writer->pieces.count;
}

void age_snapshot_writer_take(AgeSnapshotWriter *writer, AgeBuffer *file)
{
    writer->checksum = (uint32_t)crc32_z(writer->checksum, writer->file.data, writer->file.size);
    age_buffer_put(file, writer->file.data, writer->file.size);
    writer->file.size = 0;
}

bool age_snapshot_writer_finish(AgeSnapshotWriter *writer, AgeBuffer *file, AgeError *error)
{
    age_snapshot_writer_step(writer, SIZE_MAX);
    age_snapshot_writer_take(writer, file);
    age_buffer_put_u32(file, writer->checksum);
    bool failed = writer->failed;
    age_snapshot_writer_free(writer);
    return !failed || age_fail(error, "the game's state is too large for a quick save");
}

void age_snapshot_writer_free(AgeSnapshotWriter *writer)
{
    if (!writer)
        return;
    ZSTD_freeCCtx(writer->packer);
    AGE_EACH (piece, &writer->pieces)
        age_block_release(*piece);
    age_array_free(&writer->pieces);
    age_buffer_free(&writer->thumbnail);
    age_buffer_free(&writer->file);
    free(writer);
}

bool age_snapshot_file_write(const AgeState *state, AgeSnapshotContext context, AgeBuffer *file,
                             AgeError *error)
{
    return age_snapshot_writer_finish(age_snapshot_writer_new(state, context, NULL, NULL), file, error);
}
