/* The built agevm beside a test, which writes to its standard input bit by bit. */
#pragma once

#include "support/background.h"

typedef struct Conversation {
    pid_t program;
    int input;
} Conversation;

/* `arguments` are words for the shell. The output goes to agevm.out and agevm.err. */
Conversation conversation_start(const char *arguments);

void conversation_say(Conversation conversation, const char *text);

/* Ends the input, and waits for the program's end. */
ProgramResult conversation_finish(Conversation conversation);
