/* Save states: the cards of one kind, which is the menu's `number`, and what can be done with one. */
#include "app/menus/menus.h"
#include "base/map.h"

static void release(void *state)
{
    age_state_list_free(state);
    free(state);
}

static uint64_t picture_number(const AgeStateInfo *state)
{
    return (age_hash(age_bytes_of_text(state->name)) + 2 * (uint64_t)state->date) | 1;
}

static const char *name_of(AgeApp *app, const AgeStateInfo *state)
{
    const char *date = age_say_date(app, state->date);
    if (state->kind == AGE_STATE_NUMBERED)
        return age_app_keep(
            app, age_format("%s · %s", age_tr_number(app, AGE_LABEL_STATE_NUMBER, state->number), date));
    return *date ? date : state->name;
}

static const char *last_line_of(AgeApp *app, const AgeStateInfo *state)
{
    return age_app_keep(app, age_format("%s%s%s", state->speaker, *state->speaker ? ": " : "", state->text));
}

static void change(AgeApp *app, AgeMenuCommand command, int32_t number)
{
    AgeError error;
    if (age_play_view(app).plays_input_file)
        return;
    if (!age_session_act(app->play.session, &(AgeAction){AGE_ACTION_MENU, command, number}, &error)) {
        age_tell(app, AGE_LABEL_CANNOT_SAVE, age_tr_message(app, error.message), NULL);
        return;
    }
    app->play.changed_state = number;
    if (command == AGE_MENU_SAVE_STATE)
        age_app_notify(app, age_tr_number(app, AGE_LABEL_STATE_SAVED, number));
}

/* ---- One state: the menu's `number` is its index in the list below ---- */

static const AgeStateInfo *chosen_state(const AgeApp *app, const AgeOpenMenu *menu)
{
    const AgeOpenMenu *list = app->menus.open.items[app->menus.open.count - 2];
    return &((AgeStateList *)list->state)->items[menu->number];
}

static void load(const AgeMenuEvent *event)
{
    AgeApp *app = event->app;
    AgeAction action = age_state_load_action(chosen_state(app, event->menu));
    AgeError error;
    if (age_play_view(app).plays_input_file)
        return;
    /* Automatic states are made by the real clock, so a replay would not have this one. */
    bool ends_recording = app->play.recording && action.which == AGE_MENU_AUTO_LOAD;
    if (ends_recording)
        age_recording_end(app);
    if (age_session_act(app->play.session, &action, &error)) {
        age_menu_close_all(app);
        age_app_notify(app,
                       age_tr(app, ends_recording ? AGE_LABEL_RECORDING_CUT_SHORT : AGE_LABEL_STATE_LOADED));
    } else {
        age_tell(app, AGE_LABEL_CANNOT_LOAD, age_tr_message(app, error.message), NULL);
    }
}

static void change_chosen(const AgeMenuEvent *event)
{
    int32_t number = chosen_state(event->app, event->menu)->number;
    age_menu_close(event->app);
    change(event->app, (AgeMenuCommand)event->argument, number);
}

static bool read_chosen_picture(const AgeMenuEvent *event, AgeImage *picture)
{
    return age_state_thumbnail(event->app->play.session, chosen_state(event->app, event->menu), picture);
}

static void fill_one(AgeApp *app, AgeOpenMenu *menu)
{
    const AgeStateInfo *state = chosen_state(app, menu);
    age_menu_set_title(app, name_of(app, state));
    AGE_ADD_ITEM(app, AGE_ITEM_PICTURE, state->speaker, .detail = state->text,
                 .picture = picture_number(state));
    if (state->problem)
        AGE_ADD_ITEM(app, AGE_ITEM_PARAGRAPH, age_tr(app, AGE_LABEL_CANNOT_LOAD), .detail = state->problem,
                     .is_warning = true);
    AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_LOAD), load, .is_primary = true);
    if (state->kind == AGE_STATE_NUMBERED) {
        AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_OVERWRITE), change_chosen,
                     AGE_MENU_SAVE_STATE, .is_beside = true);
        AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_DELETE), change_chosen,
                     AGE_MENU_DELETE_STATE, .is_beside = true);
    }
    AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_CANCEL), age_menu_dismiss, .is_beside = true);
    if (state->kind == AGE_STATE_NUMBERED && age_state_can_undo_save(app->play.session, state->number))
        AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_EARLIER_VERSION), change_chosen,
                     AGE_MENU_UNDO_SAVE);
}

static const AgeMenuType one_type = {"state", AGE_LAYOUT_DIALOG, fill_one, .picture = read_chosen_picture};

/* ---- The list ---- */

static void show_kind(const AgeMenuEvent *event)
{
    event->menu->number = event->value;
}

static void open_one(const AgeMenuEvent *event)
{
    age_menu_open(event->app, &one_type)->number = event->argument;
}

/* After the highest, so that the newest is always first; once that is the last, in the first gap. */
static int32_t unused_number(const AgeStateList *states)
{
    int32_t number = states->count > 0 ? age_array_last(states)->number + 1 : 1;
    if (number <= AGE_MAX_STATE_NUMBER)
        return number;
    number = 1;
    AGE_EACH (state, states)
        number += state->number == number;
    return number;
}

static void save_new(const AgeMenuEvent *event)
{
    AgeStateList states = age_states_list(event->app->play.session, AGE_STATE_NUMBERED);
    event->menu->number = AGE_STATE_NUMBERED;
    change(event->app, AGE_MENU_SAVE_STATE, unused_number(&states));
    age_state_list_free(&states);
}

static void undo_save(const AgeMenuEvent *event)
{
    change(event->app, AGE_MENU_UNDO_SAVE, event->app->play.changed_state);
}

static void undo_load(const AgeMenuEvent *event)
{
    if (age_play_command(event->app, AGE_MENU_UNDO_LOAD, 0))
        age_menu_close_all(event->app);
}

static bool read_picture(const AgeMenuEvent *event, AgeImage *picture)
{
    const AgeStateList *states = event->menu->state;
    return age_state_thumbnail(event->app->play.session, &states->items[event->argument], picture);
}

static void fill_list(AgeApp *app, AgeOpenMenu *menu)
{
    static const AgeLabel kinds[] = {AGE_LABEL_NUMBERED_STATES, AGE_LABEL_QUICK_SAVES,
                                     AGE_LABEL_AUTOMATIC_STATES};
    const AgeSession *session = app->play.session;
    int32_t changed = app->play.changed_state;
    age_menu_set_title(app, age_tr(app, AGE_LABEL_STATES));
    AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_SAVE_NEW_STATE), save_new, .is_primary = true);
    AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_UNDO_LOAD), undo_load, .is_beside = true,
                 .is_disabled = !age_session_menu_allows(session, AGE_MENU_UNDO_LOAD));
    AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_UNDO_SAVE), undo_save, .is_beside = true,
                 .is_disabled = !changed || !age_state_can_undo_save(session, changed));
    AGE_ADD_ITEM(app, AGE_ITEM_CHOICE, age_tr(app, AGE_LABEL_SHOW), show_kind, .value = menu->number);
    for (size_t i = 0; i < AGE_COUNT_OF(kinds); i++)
        age_menu_add_choice(app, age_tr(app, kinds[i]));

    AgeStateList *states = menu->state;
    age_state_list_free(states);
    *states = age_states_list(session, (AgeStateKind)menu->number);
    for (size_t i = 0; i < states->count; i++) {
        size_t index = menu->number == AGE_STATE_NUMBERED ? states->count - 1 - i : i;
        const AgeStateInfo *state = &states->items[index];
        AGE_ADD_ITEM(app, AGE_ITEM_CARD, name_of(app, state), open_one, (int32_t)index,
                     state->problem ? age_tr(app, AGE_LABEL_CANNOT_LOAD) : last_line_of(app, state),
                     .picture = picture_number(state), .is_warning = state->problem);
    }
    if (states->count == 0)
        AGE_ADD_ITEM(app, AGE_ITEM_PARAGRAPH, age_tr(app, AGE_LABEL_NO_STATES),
                     .detail = age_tr(app, AGE_LABEL_STATES_HELP));
}

static const AgeMenuType list_type = {
    "states", AGE_LAYOUT_PAGE, fill_list, .is_wide = true, .picture = read_picture, .release = release,
};

void age_open_states(AgeApp *app)
{
    age_menu_open(app, &list_type)->state = AGE_NEW(AgeStateList);
}
