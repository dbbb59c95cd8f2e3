#include "cli/run_messages.h"

#include "cli/output.h"

void cli_show_dialog(void *unused, const AgeDialog *dialog)
{
    (void)unused;
    if (dialog->kind == AGE_DIALOG_EDIT_TEXT)
        cli_report(CLI_OK, "dialog: %s [%s]", *dialog->message ? dialog->message : "enter a line of text",
                   dialog->text);
    else
        cli_report(CLI_OK, "dialog: %s", dialog->message);
}

void cli_report_problems(AgeMachine *machine)
{
    for (const char *problem; (problem = age_machine_next_problem(machine));)
        cli_report(CLI_OK, "warning: %s", problem);
}

CliStatus cli_status_of_halt(const AgeVm *vm)
{
    return age_halt_is_success(vm->halt) ? CLI_OK : cli_report(CLI_FAILED, "%s", vm->problem.message);
}
