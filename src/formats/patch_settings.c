#include "formats/patch_settings.h"

#include "formats/json.h"

enum {
    FORMAT = 1
};

static bool read_interface(json_t *interface, AgePatchSettings *settings, AgeError *error)
{
    if (interface && !json_is_object(interface))
        return age_fail(error, "\"interface\" must be an object of labels and their translations");
    const char *label;
    json_t *translation;
    json_object_foreach (interface, label, translation) {
        if (!json_is_string(translation))
            return age_fail(error, "the translation of \"%s\" must be a string", label);
        age_array_push(&settings->interface,
                       (AgeLabelTranslation){age_strdup(label), age_strdup(json_string_value(translation))});
    }
    return true;
}

static bool read_text(json_t *root, const char *key, char **text, AgeError *error)
{
    json_t *value = json_object_get(root, key);
    *text = json_is_string(value) ? age_strdup(json_string_value(value)) : NULL;
    return !value || *text || age_fail(error, "\"%s\" must be text in quotes", key);
}

/* One name needs no brackets. */
static bool read_names(json_t *root, const char *key, AgeStringList *names, AgeError *error)
{
    json_t *value = json_object_get(root, key);
    size_t count = json_is_array(value) ? json_array_size(value) : value != NULL;
    for (size_t i = 0; i < count; i++) {
        const char *name = json_string_value(json_is_array(value) ? json_array_get(value, i) : value);
        if (!name)
            return age_fail(error, "\"%s\" must be a list of names in quotes", key);
        age_array_push(names, age_strdup(name));
    }
    return true;
}

bool age_patch_settings_read(AgeBytes file, AgePatchSettings *settings, AgeError *error)
{
    *settings = (AgePatchSettings){0};
    json_t *root = age_json_parse_document(file, FORMAT, error);
    if (!root)
        return false;
    int proportional_text = false;
    json_t *interface = NULL;
    bool ok = age_json_unpack(root, error, "{s?b s?o}", "proportional_text", &proportional_text, "interface",
                              &interface) &&
              read_interface(interface, settings, error) && read_text(root, "name", &settings->name, error) &&
              read_text(root, "version", &settings->version, error) &&
              read_text(root, "game", &settings->game, error) &&
              read_text(root, "encoding", &settings->encoding, error) &&
              read_names(root, "needs", &settings->needs, error) &&
              read_names(root, "after", &settings->after, error);
    settings->proportional_text = proportional_text;
    settings->states_pitch = json_object_get(root, "proportional_text") != NULL;
    settings->is_imported = json_is_true(json_object_get(root, "imported"));
    json_decref(root);
    if (!ok)
        age_patch_settings_free(settings);
    return ok;
}

static json_t *as_json(const AgePatchSettings *settings)
{
    json_t *interface = json_object();
    AGE_EACH (entry, &settings->interface)
        json_object_set_new(interface, entry->label, json_string(entry->translation));
    return json_pack("{si sb so}", "format", FORMAT, "proportional_text", settings->proportional_text,
                     "interface", interface);
}

void age_patch_settings_write(const AgePatchSettings *settings, AgeBuffer *file)
{
    age_json_put(file, as_json(settings));
}

void age_patch_settings_write_imported(const AgePatchSettings *settings, AgeBytes earlier, AgeBuffer *file)
{
    json_t *root = as_json(settings);
    json_object_set_new(root, "imported", json_true());
    AgeError ignored; /* a file that does not parse has no keys to keep */
    json_t *old = earlier.size > 0 ? age_json_parse_document(earlier, FORMAT, &ignored) : NULL;
    if (old)
        json_object_update_missing(root, old);
    if (json_equal(root, old))
        age_buffer_put(file, earlier.data, earlier.size);
    else
        age_json_put(file, json_incref(root));
    json_decref(old);
    json_decref(root);
}

void age_patch_settings_free(AgePatchSettings *settings)
{
    AGE_EACH (entry, &settings->interface) {
        free(entry->label);
        free(entry->translation);
    }
    age_array_free(&settings->interface);
    free(settings->name);
    free(settings->version);
    free(settings->game);
    free(settings->encoding);
    age_string_list_free(&settings->needs);
    age_string_list_free(&settings->after);
    *settings = (AgePatchSettings){0};
}

void age_patch_settings_translate(AgePatchSettings *settings, const char *label, const char *translation)
{
    if (!*translation)
        return;
    AGE_EACH (entry, &settings->interface) {
        if (strcmp(entry->label, label) == 0) {
            free(entry->translation);
            entry->translation = age_strdup(translation);
            return;
        }
    }
    age_array_push(&settings->interface, (AgeLabelTranslation){age_strdup(label), age_strdup(translation)});
}
