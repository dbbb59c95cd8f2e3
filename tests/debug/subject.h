/* A small game for the debugger's tests. They name its lines by number. */
#pragma once

/* Writes its sources to src/ in the sandbox, and packs them as game/. */
void subject_pack(void);
