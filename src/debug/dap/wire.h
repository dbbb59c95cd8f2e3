/* The protocol's messages, on their way through the standard streams. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "debug/inlet.h"

enum {
    AGE_MAX_DAP_HEADER = 1 << 10,
    AGE_MAX_DAP_MESSAGE = 1 << 22,
};

typedef struct AgeWire {
    AgeInlet inlet;
    FILE *outlet;
    int standard_error; /* as it was */
    int printed;        /* a file in memory that stands in for standard output and standard error */
    int32_t sent;
    bool has_failed;
    AgeError failure;
} AgeWire;

/* Takes standard output for itself, so that no trace or warning can get between two messages. */
bool age_wire_open(AgeWire *wire, AgeError *error);

/* Gives the streams back. Fails if a message could not be read or written. */
bool age_wire_close(AgeWire *wire, AgeError *error);

/* The next request, for the caller to release, or NULL if none is complete within that time. */
json_t *age_wire_receive(AgeWire *wire, int timeout_ms);

/* These take over `body`, which may be NULL. */
void age_wire_respond(AgeWire *wire, const json_t *request, json_t *body);
void age_wire_notify(AgeWire *wire, const char *event, json_t *body);

/* `code` is one of the protocol's, or NULL. */
void age_wire_refuse(AgeWire *wire, const json_t *request, const char *code, const char *message);

/* What has been printed since the last call, as a heap string. */
char *age_wire_take_printed(AgeWire *wire);

/* Any text as a JSON string, with its control characters but for line ends escaped. */
json_t *age_wire_text(const char *text);

/* The same, and frees the buffer. */
json_t *age_wire_take_text(AgeBuffer *text);
