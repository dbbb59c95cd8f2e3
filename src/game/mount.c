/* Finding and reading the catalogs of a game folder. */
#include "base/file.h"
#include "base/folder_index.h"
#include "formats/file_kind.h"
#include "formats/file_name.h"
#include "game/internal.h"

/* A heap string, or NULL. */
static char *find_base_catalog(const char *folder)
{
    static const char *const catalog_names[] = {"SYS4INI.BIN", "SYS3INI.BIN", "SYS5INI.BIN"};
    AgeFolderIndex index = {0};
    char *found = NULL;
    for (size_t i = 0; i < AGE_COUNT_OF(catalog_names) && !found; i++) {
        char *path = age_folder_index_path(&index, folder, catalog_names[i]);
        if (age_is_file(path))
            found = path;
        else
            free(path);
    }
    age_folder_index_free(&index);
    return found;
}

bool age_is_game(const char *path)
{
    if (!age_is_folder(path))
        return age_file_kind_at(path) == AGE_FILE_BASE_CATALOG;
    char *catalog = find_base_catalog(path);
    bool found = catalog;
    free(catalog);
    return found;
}

/* An archive or an append catalog means nothing without the base catalog beside it. */
static bool stands_for_its_folder(const char *path)
{
    return age_is_file(path) &&
           (age_path_has_extension(path, ".alf") || age_file_kind_at(path) == AGE_FILE_APPEND_CATALOG);
}

static bool mount_base(AgeGame *game, const char *path, AgeError *error)
{
    bool is_folder = age_is_folder(path);
    game->folder = is_folder ? age_strdup(path) : age_path_folder(path);
    char *file =
        is_folder || stands_for_its_folder(path) ? find_base_catalog(game->folder) : age_strdup(path);
    if (!file && is_folder)
        return age_fail(error, "%s: no game here: the folder has no SYS4INI.BIN, SYS3INI.BIN or SYS5INI.BIN",
                        path);
    if (!file)
        return age_fail(error,
                        "%s: its game's catalog is missing; put SYS4INI.BIN (or SYS3INI.BIN, SYS5INI.BIN) "
                        "in the same folder",
                        path);

    AgeCatalog *base = game->catalogs[0];
    bool ok =
        age_catalog_read_file(file, game->cp932, base, error) &&
        (!base->kind.is_append || age_fail(error, "%s: this is an append catalog, not a game's own", file));
    base->info.codepage = game->codepage;
    /* A tool that knows only the directory leaves the header empty, and no script runs without integers. */
    base->info.banks_grow = base->info.bank_sizes[AGE_BANK_INT] == 0;
    free(file);
    return ok;
}

/* As in the original, an append that cannot be used is skipped, and of two with one number the later wins. */
static void mount_append(AgeGame *game, const char *path)
{
    AgeCatalog append;
    AgeError error;
    if (!age_catalog_read_file(path, game->cp932, &append, &error)) {
        age_array_push(&game->warnings, age_format("%s; skipped", error.message));
        return;
    }
    if (!append.kind.is_append || strcmp(append.title, age_game_title(game)) != 0) {
        age_array_push(&game->warnings, age_format("%s: this is %s \"%s\"; skipped", path,
                                                   append.kind.is_append ? "an append for another game,"
                                                                         : "the base catalog of",
                                                   append.title));
        age_catalog_free(&append);
        return;
    }
    AgeCatalog **slot = &game->catalogs[append.selector];
    if (*slot) {
        age_array_push(&game->warnings,
                       age_format("%s: replaces another append with the number %u", path, append.selector));
        age_catalog_free(*slot);
    } else {
        *slot = AGE_NEW(AgeCatalog);
    }
    **slot = append;
}

bool age_game_mount(AgeGame *game, const char *path, AgeError *error)
{
    if (!mount_base(game, path, error) || !age_file_set_add_game_folder(&game->files, game->folder, error))
        return false;
    AGE_EACH (file, &game->files.files)
        if (age_path_has_extension(file->path, ".aai"))
            mount_append(game, file->path);
    for (uint32_t selector = 0; selector < AGE_SELECTORS; selector++) {
        const AgeCatalog *catalog = game->catalogs[selector];
        age_game_edit_info(game)->record_counts[selector] = catalog ? (uint32_t)catalog->records.count : 0;
    }
    return true;
}
