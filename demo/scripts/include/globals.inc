; Every global of the game. Scripts have no arguments or results, so these carry those too.
; This is also a symbol file: agevm disasm --symbols globals.inc

; A save keeps the first 256 integers and 16 strings (see "saved" in game.json).
.global int mode at 0                   ; what the root script runs next
.global int scene_number                ; the digits of the next scene's name; -1 takes scene_id as it stands
.global int scene_id                    ; the resource id of the scene being played
.global int has_candy at 0x10           ; the story flag: Akari took the star candy, not the oil
.global int sparks                      ; how many she has picked up in the cave, 0 to 3
.global int hero_cell, cave_visited[117]
.global string place at 0               ; the caption of a save made now

; The message window, as WINDOW draws it.
.global int window_shown at 0xf0, controls_shown, speaker

; Above the saved part: arguments, and what the root script builds anew at every start and load.
.global int hovered_control at 0x100    ; counted from 1
.global int choice, choice_count, choice_top, choice_may_cancel
.global int saving                      ; SAVE saves if this is set, and loads otherwise
.global int scene_script[128], cave_map[117]
.global int append_mask, extra_scene[8] ; the hook: an append pack writes a scene number at its own index
.global string choice_title at 0x10, choice_caption[8], speaker_name[4]

; Kept in the shared profile, outside any save.
.global int configured at 0x400, endings_seen, scene_seen[128], slot_appends[6]
.global string slot_place[6] at 0x40
