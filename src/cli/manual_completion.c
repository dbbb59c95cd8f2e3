/* Completion for Bash: commands, each command's options, and otherwise file names. */
#include "cli/commands.h"
#include "cli/manual.h"

static void put_case(AgeBuffer *out, const CliCommand *command)
{
    age_buffer_printf(out, "        %s) options='", command->name);
    CliOptionList options = cli_options_of(command);
    AGE_EACH (option, &options)
        age_buffer_printf(out, "%s--%s", option == options.items ? "" : " ", (*option)->name);
    age_array_free(&options);
    age_buffer_put_text(out, "'; break ;;\n");
}

void cli_write_bash_completion(AgeBuffer *out)
{
    age_buffer_put_text(out, "# Generated: agevm manual bash\n"
                             "_agevm() {\n"
                             "    local word options current=${COMP_WORDS[COMP_CWORD]}\n"
                             "    for word in \"${COMP_WORDS[@]:1:COMP_CWORD-1}\"; do\n"
                             "        case $word in\n");
    for (const CliCommand *const *command = cli_commands; *command; command++)
        put_case(out, *command);
    age_buffer_put_text(out,
                        "        esac\n"
                        "    done\n"
                        "    COMPREPLY=()\n"
                        "    if [[ $current == -* ]]; then\n"
                        "        COMPREPLY=($(compgen -W \"${options:---help --version}\" -- \"$current\"))\n"
                        "    elif ((COMP_CWORD == 1)); then\n"
                        "        COMPREPLY=($(compgen -W '");
    for (const CliCommand *const *command = cli_commands; *command; command++)
        age_buffer_printf(out, "%s%s", command == cli_commands ? "" : " ", (*command)->name);
    age_buffer_put_text(out, "' -- \"$current\"))\n"
                             "    fi\n"
                             "}\n"
                             "complete -o default -F _agevm agevm\n");
}
