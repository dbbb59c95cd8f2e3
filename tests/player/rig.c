#include "player/rig.h"

#include "formats/cursor.h"
#include "formats/picture.h"

static void add_border_picture(AgeGame *game)
{
    uint32_t pixel = 0xff000000 | BORDER_RGB;
    AgeBuffer file = {0};
    age_agf_encode(&(AgeImage){1, 1, &pixel}, &file);
    age_game_add(game, "BORDER.AGF", age_buffer_bytes(&file));
    age_buffer_free(&file);
}

void start_rig(Rig *rig, int32_t script)
{
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    AgeError error;
    AgeMachineOptions options = {.pixels = true, .samples = true};
    assert_succeeds(rig->session = age_session_new(rig->game, &options, &error), error);
    rig->machine = age_session_machine(rig->session);
    rig->engine = rig->machine->engine;
    /* Whole-number scaling leaves bars on the dummy screen. */
    AgePlayerOptions window = {
        {.language = "en", .overrides_scaling = true, AGE_SCALE_WHOLE}, rig->session, AGE_ATTACH_TRIAL};
    assert_succeeds(rig->player = age_player_open(&window, &error), error);
    age_engine_start(rig->engine, script, 0);
}

Rig *open_rig_of_revision(int revision, const char *source)
{
    sandbox_write("scene.age", source);
    Rig *rig = AGE_NEW(Rig);
    AgeError error;
    int32_t script = 0;
    assert_succeeds(rig->game = age_game_new_bare(revision, NULL, &error), error);
    AgeCursorPicture cursor = {age_image_new(8, 8)};
    AgeBuffer file = {0};
    assert_succeeds(age_cursor_encode(&cursor, &file, &error), error);
    age_game_add(rig->game, "HAND.CUR", age_buffer_bytes(&file));
    age_buffer_free(&file);
    age_image_free(&cursor.image);
    add_border_picture(rig->game);
    assert_succeeds(age_game_resolve_script(rig->game, "scene.age", &script, &error), error);

    start_rig(rig, script);
    return rig;
}

Rig *open_rig(const char *source)
{
    return open_rig_of_revision(AGE_DEFAULT_REVISION, source);
}

void close_rig(Rig *rig)
{
    age_player_close(rig->player);
    age_session_free(rig->session);
    age_game_free(rig->game);
    free(rig);
}

void rig_step(Rig *rig, uint64_t deadline, int line)
{
    AgeError error;
    if (SDL_GetTicks64() >= deadline)
        fail_msg("the wait at line %d ran out", line);
    assert_int_equal(rig->status, AGE_SESSION_RUNNING);
    rig->status = age_player_step(rig->player, &error);
}

int32_t global(const Rig *rig, uint32_t index)
{
    const AgeBank *bank = &rig->engine->vm.globals[AGE_BANK_INT];
    return index < bank->count ? bank->ints[index] : 0;
}

void push(SDL_Event event)
{
    assert_int_equal(SDL_PushEvent(&event), 1);
}

void strike(SDL_Scancode key, uint16_t modifiers)
{
    SDL_Keysym keysym = {key, SDL_GetKeyFromScancode(key), modifiers};
    push((SDL_Event){.key = {.type = SDL_KEYDOWN, .state = SDL_PRESSED, .keysym = keysym}});
    push((SDL_Event){.key = {.type = SDL_KEYUP, .keysym = keysym}});
}

void click(int32_t x, int32_t y)
{
    SDL_MouseButtonEvent event = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = x, .y = y};
    event.state = SDL_PRESSED;
    push((SDL_Event){.button = event});
    event.type = SDL_MOUSEBUTTONUP;
    event.state = SDL_RELEASED;
    push((SDL_Event){.button = event});
}

void tap_pad(uint8_t button)
{
    push((SDL_Event){.cbutton = {.type = SDL_CONTROLLERBUTTONDOWN, .button = button}});
    push((SDL_Event){.cbutton = {.type = SDL_CONTROLLERBUTTONUP, .button = button}});
}

void tilt(uint8_t axis, int16_t value)
{
    push((SDL_Event){.caxis = {.type = SDL_CONTROLLERAXISMOTION, .axis = axis, .value = value}});
}

void finger(uint32_t type, int number, float x, float y)
{
    push((SDL_Event){.tfinger = {.type = type, .fingerId = number, .x = x, .y = y}});
}

void tap_fingers(int count, float x, float y)
{
    for (int i = 0; i < 2 * count; i++)
        finger(i < count ? SDL_FINGERDOWN : SDL_FINGERUP, i % count, x, y);
}

void type_text(uint32_t type, const char *text)
{
    SDL_Event event = {.type = type};
    SDL_strlcpy(type == SDL_TEXTINPUT ? event.text.text : event.edit.text, text, sizeof event.text.text);
    push(event);
}

AgeAppView view(const Rig *rig)
{
    return age_app_view(rig->player->app);
}

bool shows(const Rig *rig, const char *menu)
{
    return view(rig).menu && strcmp(view(rig).menu->name, menu) == 0;
}

AgePoint place_of(Rig *rig, const char *menu, const char *label, int percent)
{
    run_until(rig, shows(rig, menu));
    const AgeMenuItem *items = view(rig).menu->items.items;
    size_t index = 0;
    while (strcmp(items[index].label, label) != 0)
        assert_true(++index < view(rig).menu->items.count);
    SDL_Rect box = age_menu_view_box(&rig->player->menus, index);
    if (items[index].kind == AGE_ITEM_SLIDER)
        box = age_item_control(&rig->player->menus.painter, box);
    return (AgePoint){box.x + box.w * percent / 100, box.y + box.h / 2};
}

void click_item(Rig *rig, const char *menu, const char *label)
{
    AgePoint place = place_of(rig, menu, label, 50);
    click(place.x, place.y);
}
