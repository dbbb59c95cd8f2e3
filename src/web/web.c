/* The app's life in the worker: what it asks of the browser, and its steps. */
#include "web/internal.h"

#include "platform/system.h"
#include "platform/web/worker.h"
#include "trace/json_text.h"

enum {
    REWIND_BUDGET = 64 << 20 /* bytes; a phone closes a tab that takes much more than 300 MB in all */
};

void age_web_post(json_t *message)
{
    char *text = json_dumps(message, JSON_COMPACT);
    age_worker_post(text);
    free(text);
    json_decref(message);
}

json_t *age_web_text(const char *text)
{
    json_t *valid = json_string(text ? text : "");
    return valid ? valid : age_json_text(text);
}

static void post_text(const char *kind, const char *text)
{
    age_web_post(json_pack("{ss so}", "kind", kind, "text", age_web_text(text)));
}

static int64_t clock_ms(void *context)
{
    (void)context;
    return (int64_t)age_worker_clock_ms();
}

static void play_sound(void *context, const int16_t *samples, size_t frames)
{
    (void)context;
    age_worker_play(samples, frames);
}

static void navigate(void *context, AgeNavigation navigation)
{
    (void)context;
    age_web_post(json_pack("{ss si}", "kind", "navigate", "navigation", (int)navigation));
}

static void copy_text(void *context, const char *text)
{
    (void)context;
    post_text("copy", text);
}

static void pick(void *context, AgePickKind kind)
{
    static const char *const names[] = {[AGE_PICK_GAME] = "game",
                                        [AGE_PICK_PATCH] = "patch",
                                        [AGE_PICK_FONT] = "font",
                                        [AGE_PICK_SAVES] = "saves",
                                        [AGE_PICK_RECORDING] = "recording"};
    (void)context;
    post_text("pick", names[kind]);
}

static bool prepare_game(void *context, const char *path)
{
    (void)context;
    post_text("prepare", path);
    return false;
}

static void file_written(void *context, const char *path)
{
    (void)context;
    post_text("written", path);
}

static void report(void *context, const char *message)
{
    (void)context;
    post_text("log", message);
}

AgeWeb *age_web_new(const char *language)
{
    setenv("XDG_DATA_HOME", "/data", true); /* web/src/worker/store.ts keeps /data/agevm */
    AgeError unused;
    char *data_folder = age_user_data_folder(&unused);
    AgeAppOptions options = {
        .data_folder = data_folder,
        .demo = "/demo",
        .demo_picture = "/demo.png",
        .replay_folder = "/replay",
        .language = language,
        .version = AGEVM_VERSION,
        .makes_covers = true,
        .rewind_budget = REWIND_BUDGET,
    };
    AgeAppHost host = {
        .clock_ms = clock_ms,
        .play_sound = play_sound,
        .navigate = navigate,
        .copy_text = copy_text,
        .pick = pick,
        .prepare_game = prepare_game,
        .file_written = file_written,
        .report = report,
    };
    AgeWeb *web = AGE_NEW(AgeWeb);
    web->app = age_app_new(&options, &host);
    age_web_forget_shown(web);
    free(data_folder);
    return web;
}

AgeApp *age_web_app(const AgeWeb *web)
{
    return web->app;
}

/* Only an attached session or a window's close button ends an app, and a page has neither. */
void age_web_step(AgeWeb *web)
{
    age_app_step(web->app, &(AgeError){0});
}

uint32_t age_web_menu_id(AgeWeb *web)
{
    const AgeMenu *menu = age_app_view(web->app).menu;
    return menu ? menu->id : 0;
}

void age_web_key(AgeWeb *web, const char *code, int32_t modifiers, bool down)
{
    AgeTrigger trigger = age_trigger_of_key_code(code);
    if (trigger != AGE_NO_TRIGGER)
        age_app_press(web->app, trigger | modifiers, down);
}

void age_web_point(AgeWeb *web, int32_t x, int32_t y)
{
    age_app_point(web->app, (AgePoint){x, y});
}

void age_web_touch(AgeWeb *web, AgeTouchPhase phase, int32_t finger, int32_t x, int32_t y)
{
    age_app_touch(web->app, phase, finger, (AgePoint){x, y});
}

void age_web_command(AgeWeb *web, const char *name)
{
    static const char *const names[AGE_COMMANDS] = {
        [AGE_COMMAND_MENU] = "menu",
        [AGE_COMMAND_STATES] = "states",
        [AGE_COMMAND_REWIND] = "rewind",
        [AGE_COMMAND_TURBO] = "turbo",
        [AGE_COMMAND_SKIP] = "skip",
        [AGE_COMMAND_AUTO] = "auto",
        [AGE_COMMAND_FULLSCREEN] = "fullscreen",
    };
    for (AgeCommand command = 0; command < AGE_COMMANDS; command++) {
        if (names[command] && strcmp(names[command], name) == 0)
            age_app_command(web->app, command);
    }
}

void age_web_resize(AgeWeb *web, int32_t width, int32_t height)
{
    web->output = (AgePoint){width, height};
}
