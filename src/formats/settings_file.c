#include "formats/settings_file.h"

#include <ini.h>
#include <stdio.h>
#include <strings.h>

#include "base/parse.h"
#include "model/config.h"

#define BLANKS " \t"

/* The revision from which the file has a key: the values of AgeRules.settings_generation. */
typedef enum Generation {
    ALWAYS,
    FROM_422,
    FROM_424,
    FROM_433,
    FROM_438,
    FROM_443,
} Generation;

typedef struct Key {
    const char *section;
    const char *name;
    Generation since;
    size_t field;         /* in AgeSettings, for a key that the engine acts on */
    const char *fallback; /* for any other, unless the catalog has a setting of the same name */
} Key;

#define FIELD(name) .field = offsetof(AgeSettings, name)

/* In the order of the file. */
static const Key keys[] = {
    {"display", "UseDirectDrawEmuration", ALWAYS, .fallback = "0"},
    {"display", "UseWideSurface", ALWAYS, .fallback = "0"},
    {"display", "ScreenMode", ALWAYS, FIELD(screen_mode)},
    {"display", "FullScreenBit", ALWAYS, .fallback = "16"},
    {"display", "UseIVideoWindow", ALWAYS, .fallback = "1"},
    {"display", "DeviceType", ALWAYS, .fallback = "0"},
    {"display", "VertexProcessing", ALWAYS, .fallback = "0"},
    {"display", "PresentInterval", ALWAYS, .fallback = "0"},
    {"display", "TextureBit", ALWAYS, .fallback = "32"},
    {"display", "PixelShader", ALWAYS, .fallback = "-1"},
    {"display", "ForceScreen", FROM_422, FIELD(force_screen)},
    {"display", "VirtualFullScreen", FROM_422, .fallback = "0"},
    {"display", "AspectMode", FROM_422, .fallback = "0"},
    {"display", "FullScreenWidth", FROM_422, .fallback = "0"},
    {"display", "FullScreenHeight", FROM_422, .fallback = "0"},
    {"display", "LimitAero", FROM_422, .fallback = "0"},
    {"display", "VirtualFullScreenType", FROM_424, .fallback = "0"},
    {"display", "MultiSample", FROM_438, .fallback = "0"},
    {"sound", "Sound", ALWAYS, .fallback = "1"},
    {"sound", "Music", ALWAYS, FIELD(music)},
    {"sound", "SE", ALWAYS, FIELD(effects)},
    {"sound", "Voice", ALWAYS, FIELD(voice)},
    {"sound", "Movie", ALWAYS, FIELD(movie)},
    {"sound", "UseDirectSound", ALWAYS, .fallback = "1"},
    {"sound", "UseDirectSoundEmuration", ALWAYS, .fallback = "1"},
    {"sound", "DirectSoundCooperativeLevel", ALWAYS, .fallback = "1"},
    {"sound", "Volume0", ALWAYS, FIELD(volumes[AGE_SOUND_MASTER])},
    {"sound", "Volume1", ALWAYS, FIELD(volumes[AGE_SOUND_MUSIC])},
    {"sound", "Volume2", ALWAYS, FIELD(volumes[AGE_SOUND_EFFECTS])},
    {"sound", "Volume3", ALWAYS, FIELD(volumes[AGE_SOUND_VOICE])},
    {"sound", "Volume4", ALWAYS, FIELD(volumes[AGE_SOUND_MOVIE])},
    {"sound", "MusicFadeOnVoicePlaying", ALWAYS, FIELD(duck_music)},
    {"sound", "MusicFadeOnVoicePlayingVolume", ALWAYS, FIELD(duck_percent)},
    {"message", "Font", ALWAYS, .fallback = ""},
    {"message", "RMouseEvent", ALWAYS, .fallback = "0"},
    {"message", "MessageSpeed", ALWAYS, FIELD(message_speed)},
    {"message", "MessageFade", FROM_443, FIELD(message_fade)},
    {"message", "MesWinAlpha", ALWAYS, FIELD(window_alpha)},
    {"message", "UseAntiFont", ALWAYS, FIELD(antialiasing)},
    {"message", "AntiFontLevel", FROM_433, .fallback = "0"},
    {"message", "AutoMessageTime0", ALWAYS, FIELD(auto_times[0])},
    {"message", "AutoMessageTime1", ALWAYS, FIELD(auto_times[1])},
    {"message", "AutoMessagePitch0", FROM_438, FIELD(auto_pitches[0])},
    {"message", "AutoMessagePitch1", FROM_438, FIELD(auto_pitches[1])},
    {"message", "AutoMessageOption", FROM_438, FIELD(auto_option)},
    {"message", "ReadTextSkip", ALWAYS, FIELD(read_skip)},
    {"message", "AdvanceMesOnWheel", FROM_422, FIELD(advance_on_wheel)},
    {"system", "SaveBMPPath", ALWAYS, .fallback = ""},
    {"system", "UseMMX", ALWAYS, .fallback = "1"},
    {"system", "EffectSkipOnClick", ALWAYS, FIELD(effect_skip_on_click)},
    {"system", "OutErrorLog", ALWAYS, .fallback = "0"},
};

typedef struct Reading {
    AgeSettings settings;
    char *texts[AGE_COUNT_OF(keys)]; /* of the keys that have no field */
    char *unread;                    /* the lines to come, which are cut apart in place */
    const char *line;
} Reading;

/* inih would take an indented line as more of the value above it, a lone CR as no end of line, and the end of
 * a long line as another line. */
static char *give_line(char *buffer, int size, void *context)
{
    Reading *reading = context;
    char *line = reading->unread;
    if (!*line)
        return NULL;
    char *end = line + strcspn(line, "\r\n");
    reading->unread = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');
    while (end > line && strchr(BLANKS, end[-1]))
        end--;
    *end = '\0';
    reading->line = line + strspn(line, BLANKS);
    snprintf(buffer, (size_t)size, "%.*s\n", size - 2, reading->line);
    return buffer;
}

/* A path may be longer than what inih has seen of its line, or hold what it takes for a comment. */
static const char *whole_value(const char *line)
{
    const char *value = strpbrk(line, "=:") + 1;
    return value + strspn(value, BLANKS);
}

static int take_pair(void *context, const char *section, const char *name, const char *value)
{
    Reading *reading = context;
    for (size_t i = 0; i < AGE_COUNT_OF(keys); i++) {
        if (strcasecmp(section, keys[i].section) != 0 || strcasecmp(name, keys[i].name) != 0)
            continue;
        if (!keys[i].fallback)
            return age_parse_word(value, (int32_t *)((char *)&reading->settings + keys[i].field));
        bool is_number = *keys[i].fallback != '\0';
        int32_t unused;
        if (is_number && !age_parse_word(value, &unused))
            return false;
        free(reading->texts[i]);
        reading->texts[i] = age_strdup(is_number ? value : whole_value(reading->line));
    }
    return true;
}

/* Gives the number of the first bad line, or 0. */
static int parse(AgeBytes file, Reading *reading)
{
    char *text = age_strndup((const char *)file.data, file.size);
    reading->unread = text;
    int bad_line = ini_parse_stream(give_line, reading, take_pair, reading);
    free(text);
    return bad_line;
}

static void reading_free(Reading *reading)
{
    for (size_t i = 0; i < AGE_COUNT_OF(keys); i++)
        free(reading->texts[i]);
}

bool age_settings_file_read(AgeBytes file, AgeSettings *settings, AgeError *error)
{
    if (file.size > 0 && memchr(file.data, '\0', file.size))
        return age_fail(error, "it holds NUL bytes; if it is UTF-16, save it as Shift JIS or UTF-8");
    Reading reading = {*settings};
    int bad_line = parse(file, &reading);
    *settings = reading.settings;
    reading_free(&reading);
    return bad_line == 0 || age_fail(error, "line %d: expected [section] or Key=number", bad_line);
}

void age_settings_file_write(const AgeSettings *settings, const AgeGameInfo *info, AgeBytes previous,
                             AgeBuffer *file)
{
    AgeRules rules = age_rules_for(info->revision);
    bool antialiased_fonts = age_config_from(info, &rules).antialiased_fonts;
    Reading old = {0};
    parse(previous, &old);

    const char *section = "";
    for (size_t i = 0; i < AGE_COUNT_OF(keys); i++) {
        const Key *key = &keys[i];
        if ((int)key->since > rules.settings_generation ||
            (strstr(key->name, "AntiFont") && !antialiased_fonts))
            continue;
        if (strcmp(key->section, section) != 0)
            age_buffer_printf(file, "[%s]\r\n", key->section);
        section = key->section;
        if (!key->fallback)
            age_buffer_printf(file, "%s=%d\r\n", key->name,
                              *(const int32_t *)((const char *)settings + key->field));
        else
            age_buffer_printf(file, "%s=%s\r\n", key->name,
                              old.texts[i] ? old.texts[i]
                                           : age_game_info_text(info, key->name, key->fallback));
    }
    reading_free(&old);
}
