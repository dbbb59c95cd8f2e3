#include "tools/output/guard.h"

#include <string.h>

#include "base/file.h"
#include "formats/catalog.h"
#include "formats/file_kind.h"
#include "formats/file_name.h"
#include "game/patches/patches.h"
#include "platform/libc.h"

/* Lists of shell patterns, closed by NULL. */
static const char *const installed_names[] = {"SYS?INI.BIN", "*.AAI", "*.ALF", NULL};
static const char *const save_names[] = {"*.AGS", "SYS?REG.INI", "SAVE*.DAT", "SAVE*.STH", "RT.DAT", NULL};
static const char *const program_names[] = {"*.exe", "*.dll", "*.fanpatch", "SYS?AB.BIN", "SYS?RK.BIN", NULL};
static const char *const override_names[] = {"*.BIN", "agevm-patch.json", NULL};

static bool matches_any(const char *const *patterns, const char *name)
{
    while (*patterns && fnmatch(*patterns, name, FNM_CASEFOLD) != 0)
        patterns++;
    return *patterns;
}

static AgeBytes key_of(const AgeFileStamp *stamp)
{
    return (AgeBytes){(const uint8_t *)&stamp->identity, sizeof stamp->identity};
}

static AgeProtection look_up(const AgeOutputGuard *guard, const AgeFileStamp *stamp)
{
    uint32_t protection = AGE_UNPROTECTED;
    return age_name_map_get(&guard->known, key_of(stamp), &protection) ? protection : AGE_UNPROTECTED;
}

static AgeFileStamp protect(AgeOutputGuard *guard, const char *path, AgePathKind kind,
                            AgeProtection protection)
{
    AgeFileStamp stamp;
    if (age_path_examine(path, &stamp) == kind && look_up(guard, &stamp) < protection)
        age_name_map_set(&guard->known, key_of(&stamp), protection);
    return stamp;
}

uint64_t age_guard_add_input(AgeOutputGuard *guard, const char *path)
{
    return protect(guard, path, AGE_PATH_FILE, AGE_PROTECTED_INPUT).size;
}

void age_guard_add_source(AgeOutputGuard *guard, const char *path, AgeGame *game)
{
    AgeSourceMap map = {0};
    AgeAssemblerOptions options = age_game_assembler_options(game);
    options.source_map = &map;
    AgeBuffer script = {0};
    AgeError ignored; /* the command reports it */
    age_assemble_file(path, &options, &script, &ignored);
    age_guard_add_input(guard, path);
    AGE_EACH (file, &map.files)
        age_guard_add_input(guard, *file);
    age_buffer_free(&script);
    age_source_map_free(&map);
}

void age_guard_add_scripts_in(AgeOutputGuard *guard, const char *folder)
{
    AgeStringList names = {0};
    AgeError ignored; /* the command reports it */
    age_folder_list(folder, &names, &ignored);
    AGE_EACH (name, &names) {
        char *path = age_path_join(folder, *name);
        if (age_is_script_name(*name) || age_path_has_extension(*name, ".age") ||
            age_file_kind_at(path) == AGE_FILE_LISTING)
            age_guard_add_input(guard, path);
        free(path);
    }
    age_string_list_free(&names);
}

static bool is_archive_of(const AgeGame *game, const char *name)
{
    for (uint32_t selector = 0; selector < AGE_SELECTORS; selector++) {
        const AgeCatalog *catalog = age_game_catalog(game, selector);
        for (size_t i = 0; catalog && i < catalog->archives.count; i++)
            if (strcasecmp(catalog->archives.items[i], name) == 0)
                return true;
    }
    return false;
}

static AgeProtection protection_in_game(AgeGame *game, const char *name)
{
    int32_t id;
    if (matches_any(installed_names, name) || matches_any(program_names, name) || is_archive_of(game, name))
        return AGE_PROTECTED_GAME;
    return age_game_find(game, name, &id) || matches_any(override_names, name) ? AGE_PROTECTED_OVERRIDE
                                                                               : AGE_UNPROTECTED;
}

static void add_game_folder(AgeOutputGuard *guard, AgeGame *game, const char *folder)
{
    protect(guard, folder, AGE_PATH_FOLDER, AGE_PROTECTED_GAME);
    AgeStringList names = {0};
    AgeError ignored; /* a .fanpatch, or no patch at all */
    age_folder_list(folder, &names, &ignored);
    AGE_EACH (name, &names) {
        char *path = age_path_join(folder, *name);
        protect(guard, path, AGE_PATH_FILE, protection_in_game(game, *name));
        free(path);
    }
    age_string_list_free(&names);
}

void age_guard_add_game(AgeOutputGuard *guard, AgeGame *game, const AgeGameOptions *options)
{
    if (!age_game_is_bare(game)) {
        char *own_patch = age_file_name_in_folder(age_game_folder(game), "patch");
        add_game_folder(guard, game, age_game_folder(game));
        add_game_folder(guard, game, own_patch);
        free(own_patch);
    }
    for (size_t i = 0; i < options->patch_folder_count; i++) {
        age_guard_add_input(guard, options->patch_folders[i]);
        add_game_folder(guard, game, options->patch_folders[i]);
    }
    AgePatchPaths sources = {0};
    age_game_list_patch_sources(game, &sources);
    AGE_EACH (path, &sources)
        protect(guard, *path, AGE_PATH_FILE, AGE_PROTECTED_OVERRIDE);
    age_array_free(&sources);
}

bool age_guard_is_game_folder(const AgeOutputGuard *guard, const char *folder)
{
    AgeFileStamp stamp;
    return age_path_examine(folder, &stamp) == AGE_PATH_FOLDER && look_up(guard, &stamp) != AGE_UNPROTECTED;
}

/* Names count as well as content, since an archive has no signature and a catalog may be damaged. */
static AgeProtection protection_by_kind(const char *path)
{
    char *target = age_link_target(path);
    const char *name = age_path_name(path);
    const char *real_name = target ? age_path_name(target) : name;
    AgeFileKind kind = age_file_kind_at(path);
    bool is_installed = kind == AGE_FILE_BASE_CATALOG || kind == AGE_FILE_APPEND_CATALOG ||
                        matches_any(installed_names, name) || matches_any(installed_names, real_name);
    bool is_save = kind == AGE_FILE_SAVE || matches_any(save_names, real_name);
    free(target);
    return is_installed ? AGE_PROTECTED_INSTALLED : is_save ? AGE_PROTECTED_SAVE : AGE_UNPROTECTED;
}

AgeProtection age_guard_protection(const AgeOutputGuard *guard, const char *path)
{
    AgeFileStamp stamp;
    if (age_path_examine(path, &stamp) != AGE_PATH_FILE)
        return AGE_UNPROTECTED;
    AgeProtection known = look_up(guard, &stamp);
    AgeProtection by_kind = protection_by_kind(path);
    return AGE_MAX(known, by_kind);
}

const char *age_protection_reason(AgeProtection protection)
{
    static const char *const reasons[] = {
        [AGE_PROTECTED_OVERRIDE] = "the output would overwrite this file of the game",
        [AGE_PROTECTED_INSTALLED] = "the output would overwrite this catalog or archive of an installed game",
        [AGE_PROTECTED_SAVE] = "the output would overwrite this save",
        [AGE_PROTECTED_GAME] = "the output would overwrite this file of the game",
        [AGE_PROTECTED_INPUT] = "the output would overwrite this input",
    };
    return reasons[protection];
}

bool age_guard_check_path(const AgeOutputGuard *guard, const char *path, AgeError *error)
{
    AgeProtection protection = age_guard_protection(guard, path);
    return protection == AGE_UNPROTECTED ||
           age_fail(error, "%s: %s; give it another name", path, age_protection_reason(protection));
}

static bool check_in_any_case(const AgeOutputGuard *guard, const char *path, AgeError *error)
{
    char *folder = age_path_folder(path);
    char *namesake = age_file_name_in_folder(folder, age_path_name(path));
    bool ok = age_guard_check_path(guard, path, error) && age_guard_check_path(guard, namesake, error);
    free(namesake);
    free(folder);
    return ok;
}

bool age_guard_check_file(const AgeOutputGuard *guard, const char *path, AgeError *error)
{
    if (strcmp(path, "-") == 0 || age_path_examine(path, NULL) == AGE_PATH_DEVICE)
        return true;
    char *target = age_link_target(path);
    bool ok = check_in_any_case(guard, path, error) && (!target || check_in_any_case(guard, target, error));
    free(target);
    return ok;
}

void age_guard_free(AgeOutputGuard *guard)
{
    age_name_map_free(&guard->known);
}
