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
              read_interface(interface, settings, error);
    settings->proportional_text = proportional_text;
    json_decref(root);
    if (!ok)
        age_patch_settings_free(settings);
    return ok;
}

void age_patch_settings_write(const AgePatchSettings *settings, AgeBuffer *file)
{
    json_t *interface = json_object();
    AGE_EACH (entry, &settings->interface)
        json_object_set_new(interface, entry->label, json_string(entry->translation));
    age_json_put(file, json_pack("{si sb so}", "format", FORMAT, "proportional_text",
                                 settings->proportional_text, "interface", interface));
}

void age_patch_settings_free(AgePatchSettings *settings)
{
    AGE_EACH (entry, &settings->interface) {
        free(entry->label);
        free(entry->translation);
    }
    age_array_free(&settings->interface);
}
