/* The window on SDL's dummy drivers, worked by events that the tests make up. */
#pragma once

#include "machine/machine.h"
#include "player/internal.h"
#include "support/sandbox.h"
#include "support/test.h"

enum {
    PATIENCE_MS = 20000,
    BORDER_RGB = 0x336699,
};

typedef struct Rig {
    AgeGame *game;
    AgeSession *session;
    AgeMachine *machine;
    AgeEngine *engine;
    AgePlayer *player;
    AgeSessionStatus status;
} Rig;

/* Plays one script, in a game that also has the cursor HAND.CUR and BORDER.AGF, a picture of BORDER_RGB. */
Rig *open_rig(const char *source);
Rig *open_rig_of_revision(int revision, const char *source);

/* For a rig that has only its game so far. */
void start_rig(Rig *rig, int32_t script);
void close_rig(Rig *rig);

#define run_until(rig, condition)                                           \
    for (uint64_t deadline = SDL_GetTicks64() + PATIENCE_MS; !(condition);) \
    rig_step(rig, deadline, __LINE__)
void rig_step(Rig *rig, uint64_t deadline, int line);

int32_t global(const Rig *rig, uint32_t index);
AgeAppView view(const Rig *rig);
bool shows(const Rig *rig, const char *menu);

/* Waits for the menu, and gives a pixel `percent` of the way across one of its items. */
AgePoint place_of(Rig *rig, const char *menu, const char *label, int percent);

/* These queue events, which the window takes in run_until(). Fingers are placed in fractions of it. */
void push(SDL_Event event);
void strike(SDL_Scancode key, uint16_t modifiers);
void type_text(uint32_t type, const char *text);
void click(int32_t x, int32_t y);
void click_item(Rig *rig, const char *menu, const char *label);
void tap_pad(uint8_t button);
void tilt(uint8_t axis, int16_t value);
void finger(uint32_t type, int number, float x, float y);
void tap_fingers(int count, float x, float y);
