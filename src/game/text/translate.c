#include "game/text/translate.h"

#include "base/file.h"

/* Counts a message's text, and appends the context of its entry. */
static void put_context(const AgeScriptMessages *list, const AgeScriptMessage *message, AgeNameMap *counts,
                        AgeBuffer *context)
{
    const char *name = list->script->name;
    AgeBytes markup = age_bytes_of_text(message->markup);
    uint32_t count = 0;
    age_name_map_get(counts, markup, &count);
    age_name_map_set(counts, markup, ++count);
    age_buffer_put(context, name, (size_t)(age_path_extension(name) - name));
    if (count > 1)
        age_buffer_printf(context, " #%u", count);
}

void age_entries_of_messages(const AgeScriptMessages *list, AgeTextEntries *entries)
{
    AgeNameMap counts = {0};
    AGE_EACH (message, &list->messages) {
        AgeBuffer context = {0};
        put_context(list, message, &counts, &context);
        age_array_push(entries, (AgeTextEntry){
                                    .context = age_buffer_take_text(&context),
                                    .source = age_strdup(message->markup),
                                    .offset = message->code.start,
                                    .has_offset = true,
                                    .is_name = message->is_name,
                                    .is_shown_text = message->kind == AGE_MESSAGE_SHOWN,
                                });
    }
    age_name_map_free(&counts);
}

/* Joins a source to the context in `key`, as gettext does. */
static AgeBytes finish_key(AgeBuffer *key, const char *source)
{
    age_buffer_put_u8(key, '\x04');
    char *composed = age_compose_letters(source);
    age_buffer_put_text(key, composed);
    free(composed);
    return age_buffer_bytes(key);
}

AgeNameMap age_messages_index(const AgeScriptMessages *list)
{
    AgeNameMap counts = {0};
    AgeNameMap index = {0};
    AgeBuffer key = {0};
    age_int_map_reserve(&counts.table, list->messages.count);
    age_int_map_reserve(&index.table, list->messages.count);
    for (uint32_t i = 0; i < list->messages.count; i++) {
        key.size = 0;
        put_context(list, &list->messages.items[i], &counts, &key);
        age_name_map_set(&index, finish_key(&key, list->messages.items[i].markup), i);
    }
    age_buffer_free(&key);
    age_name_map_free(&counts);
    return index;
}

bool age_messages_find(const AgeNameMap *index, const AgeTextEntry *entry, uint32_t *position)
{
    AgeBuffer key = {0};
    age_buffer_put_text(&key, entry->context);
    bool found = age_name_map_get(index, finish_key(&key, entry->source), position);
    age_buffer_free(&key);
    return found;
}

static bool make_encodable(AgeScriptEncoding encoding, const char *utf8, AgeError *error)
{
    return !utf8 || encoding.family == AGE_FAMILY_SYS5 ||
           age_codepage_extend_tunnel(encoding.codepage, age_bytes_of_text(utf8), error);
}

static bool check_placeholder(const AgeScriptMessage *message, const AgePieces *pieces, const AgePiece *piece,
                              AgeError *error)
{
    if (piece->placeholder == 0 || piece->placeholder > message->placeholders.count)
        return age_fail(error, "the original has no {%zu}; for a plain brace, write \\u007b",
                        piece->placeholder);
    for (const AgePiece *earlier = pieces->items; earlier < piece; earlier++)
        if (earlier->placeholder == piece->placeholder)
            return age_fail(error, "{%zu} can be used only once", piece->placeholder);
    return true;
}

/* Editors on Windows put CR LF between the lines of a translation. */
static char *unify_line_ends(const char *text)
{
    AgeBuffer unified = {0};
    for (; *text; text++)
        if (text[0] != '\r' || text[1] != '\n')
            age_buffer_put_u8(&unified, *text == '\r' ? '\n' : *text);
    return age_buffer_take_text(&unified);
}

bool age_message_translate(const AgeScriptMessages *list, AgeScriptMessage *message, const char *translation,
                           AgeError *error)
{
    if (strlen(translation) > AGE_MAX_TRANSLATION_LENGTH)
        return age_fail(error, "the translation is longer than the limit of %d bytes",
                        AGE_MAX_TRANSLATION_LENGTH);
    char *with_line_feeds = strchr(translation, '\r') ? unify_line_ends(translation) : NULL;
    char *composed = age_compose_letters(with_line_feeds ? with_line_feeds : translation);
    AgePieces pieces = age_markup_parse(composed, age_message_context(message));
    free(composed);
    free(with_line_feeds);
    bool ok = true;
    AGE_EACH (piece, &pieces)
        ok = ok && make_encodable(list->encoding, piece->text, error) &&
             make_encodable(list->encoding, piece->reading, error) &&
             (piece->kind != AGE_PIECE_PLACEHOLDER || check_placeholder(message, &pieces, piece, error));
    if (!ok) {
        age_pieces_free(&pieces);
        return false;
    }
    if (message->kind != AGE_MESSAGE_SHOWN && !strchr(message->markup, '\n'))
        for (char *line_end = pieces.items[0].text; (line_end = strchr(line_end, '\n'));)
            *line_end = ' ';
    age_pieces_free(&message->replacement);
    message->replacement = pieces;
    message->is_replaced = strcmp(translation, message->markup) != 0;
    return true;
}
