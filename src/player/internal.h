/* What the files of the window share with each other. */
#pragma once

#include "player/display.h"
#include "player/menu_view.h"
#include "player/player.h"
#include "player/speaker.h"

/* How the current call of age_player_step() is going. */
typedef struct AgePlayerRound {
    AgeSessionStatus status;
    AgeError *error;
} AgePlayerRound;

struct AgePlayer {
    AgeApp *app;
    void (*report)(const char *message);
    AgeDisplay display;
    AgeSpeaker speaker;
    AgeMenuView menus;
    SDL_GameController *gamepad;
    bool pad_triggers[2]; /* whether each is pulled far enough to count as a button */

    AgePlayerRound *round; /* NULL between two, when the game must not run */
    uint64_t stepped_at;   /* in SDL's milliseconds */
    AgePoint warp_target; /* in the window's units; the move that comes back from there is not the player's */
    bool is_destroyed;    /* by another program */
    uint32_t border_color;
    bool needs_drawing; /* more than the frame has changed */

    /* What the display has of the app's view and the session's. */
    uint64_t view_serial, frame_serial;
    uint32_t game_serial, size_serial;
    int32_t cursor, border_picture;
};

/* events.c and gamepad.c */
void age_player_handle_event(AgePlayer *player, const SDL_Event *event);
void age_gamepad_handle(AgePlayer *player, const SDL_Event *event);

/* view.c: brings the window into line with the app, and draws if anything has changed. */
void age_player_update_view(AgePlayer *player);

/* view.c: lets go of every texture, and has the next update make anew those that it needs. */
void age_player_renew_textures(AgePlayer *player);

/* Runs the game and draws it, while the system keeps SDL_PollEvent() from returning. */
void age_player_play_on(AgePlayer *player);

/* A notice that also goes to the log. */
void age_player_report(AgePlayer *player, const char *message);
